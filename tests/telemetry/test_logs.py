"""Every way in which an exception's message can reach standard error, in a process of its own."""

import json
import os
import subprocess
import sys

from support.watching import PATIENCE

PROGRAM = """
import logging, sys, threading, warnings
from concurrent.futures import ThreadPoolExecutor
import grpc
from whilom.cli.process import prepare_process
from whilom.domain.errors import invalid
from whilom.telemetry.logs import fields

logging.basicConfig()
prepare_process()
secret, log = sys.argv[1], logging.getLogger("whilom.test")

def broken(*_):
    try:
        open(f"/no/such/{secret}")
    except OSError as error:
        error.add_note(secret)
        raise KeyError(secret) from None

try:
    broken()
except KeyError as error:
    log.exception("Caught")
    log.error(error)
log.warning("Refused: %s", invalid(secret))
log.info("Called by %s", "eve\\nERROR", extra=fields(principal="eve\\nERROR forged", reason="", seconds=0.5))
log.info("Too few values for %s and %s", secret)

server = grpc.server(ThreadPoolExecutor(1))
methods = {"Broken": grpc.unary_unary_rpc_method_handler(broken)}
server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler("test", methods)])
port = server.add_insecure_port("127.0.0.1:0")
server.start()
with grpc.insecure_channel(f"127.0.0.1:{port}") as channel:
    channel.unary_unary("/test/Broken").future(b"").exception()
server.stop(0).wait()

chatty = logging.getLogger("chatty")
chatty.setLevel(logging.DEBUG)
chatty.debug("sending %s", secret)
loud = logging.getLogger("loud")
loud.addHandler(logging.StreamHandler(sys.stdout))
loud.error("cannot parse %s", secret, exc_info=ValueError(secret), extra=fields(text=secret))
warnings.warn(secret)

thread = threading.Thread(target=broken)
thread.start()
thread.join()
type("Doomed", (), {"__del__": broken})()
raise ExceptionGroup(secret, [ValueError(secret)])
"""


def run(log_format):
    environment = os.environ | {"WHILOM_LOG_FORMAT": log_format, "GRPC_VERBOSITY": "NONE"}
    command = [sys.executable, "-c", PROGRAM, "canary"]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=2 * PATIENCE)
    assert (ran.returncode, "canary" in ran.stdout + ran.stderr) == (1, False), ran.stderr
    assert ran.stdout.startswith("loud logged a message at <string>:")
    return ran.stderr


def test_each_line_of_json_names_types_and_frames_and_nothing_else():
    lines = [json.loads(line) for line in run("json").splitlines()]
    caught, bare, refused, called, from_grpc, loud, *uncaught = lines
    assert set(caught) == {"time", "level", "logger", "message", "exception"}
    kinds = [line for line in caught["exception"].splitlines() if not line.startswith("  File")]
    assert kinds == ["KeyError", "caused by FileNotFoundError(ENOENT)"]
    assert (bare["message"], refused["message"]) == ("KeyError", "Refused: WhilomError(INVALID_INPUT)")
    assert (called["principal"], called["seconds"], "reason" in called) == ("eve\nERROR forged", 0.5, False)
    assert (from_grpc["logger"], loud["logger"]) == ("grpc._server", "loud")
    assert ", in broken" in from_grpc["exception"]
    assert [each["exception"].split()[0] for each in uncaught] == ["KeyError", "KeyError", "ExceptionGroup"]


def test_text_is_the_default_and_a_field_cannot_forge_a_line():
    text = run("")
    assert ' INFO Called by eve ERROR principal="eve\\nERROR forged" seconds=0.5\n' in text
    assert ' ERROR Caught\nKeyError\n  File "<string>", line ' in text
