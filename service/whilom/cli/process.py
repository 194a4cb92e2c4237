"""What every command that runs a part of the service does first."""

import logging
import signal
import sys


def prepare_process() -> None:
    """Log to standard error, and let SIGTERM unwind as Ctrl-C does."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    logging.basicConfig(stream=sys.stderr, format="%(asctime)s %(levelname)s %(message)s", level=logging.ERROR)
    for package in ("whilom", "whilom_ingest"):
        logging.getLogger(package).setLevel(logging.INFO)
