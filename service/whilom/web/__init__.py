"""The API over HTTP, and the explorer. Both are clients of the gRPC service, which makes every decision."""
