// Ingests a message, waits for its facts, recalls them and watches the log, over HTTP.
//
//   whilom protos protos && npm install && buf generate && npm start

import { createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { WhilomService } from "./gen/whilom/v1/service_pb.js";

const { WHILOM_URL = "http://127.0.0.1:7422", WHILOM_SPACE: space = "typescript-example", WHILOM_TOKEN } = process.env;
const whilom = createClient(WhilomService, createConnectTransport({ baseUrl: WHILOM_URL }));
const options = { headers: new Headers(WHILOM_TOKEN ? { authorization: `Bearer ${WHILOM_TOKEN}` } : {}) };

const episode = { id: "m1", speaker: "Mira", time: "2025-03-04", text: "I joined Halden yesterday." };
await whilom.addEpisodes({ space, episodes: [episode] }, options);

let waited;
do waited = await whilom.waitIngestion({ space }, options);
while (!waited.settled);

const { facts } = await whilom.recall({ space, question: "Where does Mira work?" }, options);
for (const fact of facts) console.log(`${fact.text} (${fact.valid?.text})`);

// A watch never ends. This one is left once it has caught up.
const stop = new AbortController();
for await (const { revision } of whilom.watchRevisions({ space }, { ...options, signal: stop.signal })) {
  console.log(`r${revision?.number} ${revision?.action}`);
  if (revision?.number === waited.revision) break;
}
stop.abort();
