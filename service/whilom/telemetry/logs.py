"""The log: lines of text or JSON on standard error, with no exception's message and no dependency's words."""

import json
import logging
import re
import sys
import threading
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from whilom.telemetry import exceptions, traces

log = logging.getLogger(__name__)

_OWN_PACKAGES = ("whilom", "whilom_ingest")
_PLAIN = re.compile(r"[\w.:@/()-]+", re.ASCII)


def fields(**values: str | float) -> dict[str, object]:
    """The `extra` of a log call. Empty values are left out."""
    return {"fields": {name: value for name, value in values.items() if value != ""}}


def start_logging(as_json: bool) -> None:
    """It replaces any handler that a dependency set up as it was imported, as `openai` does under OPENAI_LOG. Only a
    program that runs a command inside itself, with its own standard error and its own handlers, keeps what it has."""
    for package in _OWN_PACKAGES:
        logging.getLogger(package).setLevel(logging.INFO)
    if sys.stderr is not sys.__stderr__ and logging.getLogger().handlers:
        return
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Json() if as_json else _Text())
    handler.addFilter(lambda record: _is_own(record) or record.levelno >= logging.ERROR)
    logging.basicConfig(handlers=[handler], level=logging.ERROR, force=True)
    # Records are cleaned as they are made, since some dependencies have handlers of their own.
    logging.setLogRecordFactory(_CleanRecord)
    # Each of these would otherwise print a message straight to standard error.
    logging.raiseExceptions = False
    logging.captureWarnings(True)
    sys.excepthook = lambda _type, error, _traceback: _uncaught(error)
    threading.excepthook = lambda hooked: _uncaught(hooked.exc_value)
    sys.unraisablehook = lambda hooked: _uncaught(hooked.exc_value)


def _uncaught(error: BaseException | None) -> None:
    if not isinstance(error, SystemExit | KeyboardInterrupt):
        log.error("An error was not caught", exc_info=error)


def _is_own(record: logging.LogRecord) -> bool:
    return (record.name or "").partition(".")[0] in _OWN_PACKAGES


class _CleanRecord(logging.LogRecord):
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        if self.exc_info and self.exc_info[1] is not None:
            self.exc_text = exceptions.stack(self.exc_info[1])
        self.exc_info = None
        if not _is_own(self):
            # Even its template is unsafe: gRPC, for one, puts an exception's message in it.
            self.msg, self.args = f"{self.name} logged a message at {self.filename}:{self.lineno}", ()
        elif isinstance(self.args, tuple):
            self.msg, self.args = _outlined(self.msg), tuple(map(_outlined, self.args))


def _outlined(value: object) -> object:
    return exceptions.outline(value) if isinstance(value, BaseException) else value


def _fields_of(record: logging.LogRecord) -> dict[str, object]:
    """A record is formatted in the thread that logs it, so the span that is open is its own."""
    given: Mapping[str, object] = getattr(record, "fields", {}) if _is_own(record) else {}
    return {**given, **traces.current_ids()}


class _Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # A principal's name comes from outside, and must not be able to forge a line.
        pairs = (
            f"{name}={value if _PLAIN.fullmatch(str(value)) else json.dumps(value)}"
            for name, value in _fields_of(record).items()
        )
        message = "".join(each if each.isprintable() else " " for each in record.getMessage())
        line = " ".join([self.formatTime(record), record.levelname, message, *pairs])
        return f"{line}\n{record.exc_text}" if record.exc_text else line


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
            **_fields_of(record),
        }
        return json.dumps(line | {"exception": record.exc_text} if record.exc_text else line)
