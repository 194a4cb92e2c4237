import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from whilom.domain.errors import WhilomError
from whilom.graph.managed.jars import fetch_jars


class Mirror(BaseHTTPRequestHandler):
    def __init__(self, has_jars, *args):
        self.has_jars = has_jars
        super().__init__(*args)

    def do_GET(self):
        self.send_response(200 if self.has_jars and self.path.endswith(".jar") else 404)
        self.end_headers()
        self.wfile.write(b"not the real jar")

    def log_message(self, *_):
        pass


def refusal(cache, handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as mirror:
        threading.Thread(target=mirror.serve_forever, daemon=True).start()
        with pytest.raises(WhilomError) as refused:
            fetch_jars(cache, f"http://127.0.0.1:{mirror.server_port}")
        mirror.shutdown()
    return str(refused.value)


@pytest.mark.parametrize(("has_jars", "message"), [(True, "pinned SHA-256"), (False, "cannot fetch")])
def test_a_wrong_or_missing_jar_is_refused_and_not_kept(tmp_path, has_jars, message):
    assert message in refusal(tmp_path, partial(Mirror, has_jars))
    assert not list(tmp_path.rglob("*.jar"))


def test_a_dropped_connection_is_tried_again(tmp_path):
    dropped = set()

    class Flaky(Mirror):
        def do_GET(self):
            if self.path in dropped:
                super().do_GET()
            dropped.add(self.path)

    # Only a jar that arrived can have the wrong sum.
    assert "pinned SHA-256" in refusal(tmp_path, partial(Flaky, True))
