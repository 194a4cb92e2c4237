"""The scripted model as Whilom meets it: an OpenAI-compatible endpoint on loopback that answers at once."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from whilom.tools.bench.statements import Statement, statements_in
from whilom.tools.bench.system import ModelUse


@contextmanager
def scripted_endpoint(use: ModelUse) -> Iterator[str]:
    """Gives its base URL."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            texts = [each["content"] for each in request["messages"]]
            use.count("".join(texts) + json.dumps(request.get("response_format", "")))
            reply = json.dumps(_completion(texts[-1])).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

        def log_message(self, *_: Any, **__: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()


def _completion(transcript: str) -> dict[str, Any]:
    lines = (line for line in map(json.loads, transcript.splitlines()) if isinstance(line, list))
    facts = [_fact(number, each) for number, _, text in lines if number for each in statements_in(text)]
    message = {"role": "assistant", "content": json.dumps({"facts": facts})}
    choice = {"index": 0, "finish_reason": "stop", "message": message}
    return {"id": "bench", "object": "chat.completion", "created": 0, "model": "scripted", "choices": [choice]}


def _fact(number: int, statement: Statement) -> dict[str, Any]:
    relation = statement.relation
    parts = [
        {"role": "subject", "type": "person", "text": statement.person},
        {"role": relation.role, "type": relation.type, "text": statement.object},
    ]
    told = {"message": number, "quote": statement.sentence, "status": "began", "start": str(statement.start.date())}
    return told | {"predicate": relation.predicate, "parts": parts}
