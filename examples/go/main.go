// Ingests a message, waits for its facts, recalls them and watches the log, over gRPC.
//
//	whilom protos protos && buf generate && go run .
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"

	pb "example/gen/whilom/v1"
)

func main() {
	space := cmp.Or(os.Getenv("WHILOM_SPACE"), "go-example")
	address := cmp.Or(os.Getenv("WHILOM_ADDRESS"), "127.0.0.1:7420")
	connection := must(grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials())))
	defer connection.Close()
	whilom := pb.NewWhilomServiceClient(connection)

	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	if token := os.Getenv("WHILOM_TOKEN"); token != "" {
		ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+token)
	}

	episode := &pb.Episode{Id: "m1", Speaker: "Mira", Time: "2025-03-04", Text: "I joined Halden yesterday."}
	must(whilom.AddEpisodes(ctx, &pb.AddEpisodesRequest{Space: space, Episodes: []*pb.Episode{episode}}))

	var waited *pb.WaitIngestionResponse
	for !waited.GetSettled() {
		waited = must(whilom.WaitIngestion(ctx, &pb.WaitIngestionRequest{Space: space}))
	}

	for _, fact := range must(whilom.Recall(ctx, &pb.RecallRequest{Space: space, Question: "Where does Mira work?"})).Facts {
		fmt.Printf("%s (%s)\n", fact.Text, fact.Valid.Text)
	}

	// A watch never ends. This one is left once it has caught up.
	watch := must(whilom.WatchRevisions(ctx, &pb.WatchRevisionsRequest{Space: space}))
	for seen := int64(0); seen < waited.Revision; {
		revision := must(watch.Recv()).Revision
		fmt.Printf("r%d %s\n", revision.Number, revision.Action)
		seen = revision.Number
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
