"""What every command that runs a part of the service does first."""

import os
import signal


def prepare_process() -> None:
    """Log to standard error, and let SIGTERM unwind as Ctrl-C does."""
    from whilom.telemetry.logs import start_logging

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # The settings are read later, and refuse any other value than the two.
    start_logging(as_json=os.environ.get("WHILOM_LOG_FORMAT") == "json")
