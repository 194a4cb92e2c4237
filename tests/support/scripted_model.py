"""An OpenAI-compatible endpoint on loopback, whose replies a test decides."""

import hashlib
import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Call:
    body: dict
    headers: dict
    time: float
    path: str = ""

    @property
    def lines(self):
        return [json.loads(line) for line in self.body["messages"][1]["content"].split("\n")]

    @property
    def texts(self):
        return [line[2] for line in self.lines if isinstance(line, list) and line[0]]


def fact(quote, predicate, *, message=1, status="current", start=None, end=None, **roles):
    """A role is a name, or a (type, text) pair, or a list of either."""
    parts = [
        {"role": role, "type": each[0], "text": each[1]}
        if isinstance(each, tuple)
        else {"role": role, "type": "", "text": each}
        for role, members in roles.items()
        for each in (members if isinstance(members, list) else [members])
    ]
    return {
        "message": message,
        "quote": quote,
        "predicate": predicate,
        "parts": parts,
        "status": status,
        "start": start,
        "end": end,
    }


def content(text, finish_reason="stop"):
    choice = {"index": 0, "finish_reason": finish_reason, "message": {"role": "assistant", "content": text}}
    usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
    return Reply(
        {"id": "x", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice], "usage": usage}
    )


def facts(*found):
    return content(json.dumps({"facts": list(found)}))


def error(status, message="no", **headers):
    return Reply({"error": {"message": message}}, status, {k.replace("_", "-"): v for k, v in headers.items()})


def three_words(call):
    """Reads each message of the form "Subject verb object." as one fact."""
    found = []
    for number, text in enumerate(call.texts, start=1):
        subject, verb, *rest = text.rstrip(".").split()
        found.append(fact(text, verb, message=number, subject=subject, object=" ".join(rest)))
    return facts(*found)


def embeddings(dimensions):
    """A script that gives each text a vector of its own, and the same one each time."""

    def vector(text):
        return [byte - 127.5 for byte in hashlib.shake_128(text.encode()).digest(dimensions)]

    return lambda call: Reply(
        {"data": [{"index": n, "embedding": vector(text)} for n, text in enumerate(call.body["input"])]}
    )


def relevance(score_of):
    """A script that reranks, and lists the best first as servers do."""

    def script(call):
        results = [{"index": n, "relevance_score": score_of(text)} for n, text in enumerate(call.body["documents"])]
        return Reply({"results": sorted(results, key=lambda each: -each["relevance_score"])})

    return script


class ScriptedModel:
    def __init__(self):
        self.script, self.calls = three_words, []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def always(self, reply):
        self.script = lambda call: reply

    def in_turn(self, *replies):
        """Then it goes back to `three_words`."""
        queue = list(replies)
        self.script = lambda call: queue.pop(0) if queue else three_words(call)

    def _handler(model):  # noqa: N805
        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                call = Call(body, {k.lower(): v for k, v in self.headers.items()}, time.monotonic(), self.path)
                model.calls.append(call)
                reply = model.script(call)
                payload = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
                self.send_response(reply.status)
                for name, value in {
                    "Content-Type": "application/json",
                    "Content-Length": len(payload),
                    **reply.headers,
                }.items():
                    self.send_header(name, str(value))
                # Its caller may have timed out, or been killed.
                with suppress(ConnectionError):
                    self.end_headers()
                    self.wfile.write(payload)

            def log_message(self, *_):
                pass

        return Handler
