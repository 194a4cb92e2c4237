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


@pytest.mark.parametrize(("has_jars", "message"), [(True, "pinned SHA-256"), (False, "cannot fetch")])
def test_a_wrong_or_missing_jar_is_refused_and_not_kept(tmp_path, has_jars, message):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Mirror, has_jars)) as mirror:
        threading.Thread(target=mirror.serve_forever, daemon=True).start()
        with pytest.raises(WhilomError, match=message):
            fetch_jars(tmp_path, f"http://127.0.0.1:{mirror.server_port}")
        mirror.shutdown()
    assert not list(tmp_path.rglob("*.jar"))
