"""Compare the time and peak memory of a generated mailbox of 100,000 messages with those of one of 10,000.

    uv run scripts/benchmark_mbox.py            # the readers alone
    uv run scripts/benchmark_mbox.py --store    # `whilom ingest --no-wait`, twice, on a running service

Each size runs in a process of its own. To time the storing and not the extraction, give the service a
WHILOM_MAX_QUEUED_JOBS above 110,000.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
import uuid
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from pathlib import Path

SIZES = (10_000, 100_000)
THREAD_LENGTH = 4
WORDS = "the crane rope order ships on Friday from our yard and we will need a new quote for it soon".split()
READ = """
import json, sys
from whilom_ingest.readers.dispatch import Reader
from whilom_ingest.readers.items import Found
found = sum(isinstance(item, Found) for item in Reader().read("mail.mbox", open(sys.argv[1], "rb")))
print(json.dumps({"read": found}))
"""


def write_mailbox(path: Path, count: int) -> None:
    draw, earlier = random.Random(0), ""
    with path.open("w") as file:
        for number in range(count):
            sender, recipient = (f"Person {n} <p{n}@example.org>" for n in draw.sample(range(500), 2))
            sent, text = (
                datetime(2020, 1, 1, tzinfo=UTC) + timedelta(minutes=number),
                " ".join(draw.choices(WORDS, k=25)),
            )
            is_reply = number % THREAD_LENGTH
            file.write(
                f"From - {sent:%a %b %d %H:%M:%S %Y}\nMessage-ID: <{number}@example.org>\n"
                f"From: {sender}\nTo: {recipient}\n"
                f"Date: {format_datetime(sent)}\nSubject: Order {number // THREAD_LENGTH}\n"
                + (f"In-Reply-To: <{number - 1}@example.org>\n" if is_reply else "")
                + f"\n{text}.\n\n"
                + (f"{recipient} wrote:\n> {earlier}.\n\n" if is_reply else "")
            )
            earlier = text


def measure(*arguments: object) -> tuple[float, float, str]:
    """Seconds, peak megabytes and what was printed."""
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE, text=True)
    printed = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"the run failed: {printed}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024, printed.strip()


def main() -> None:
    firsts = []
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            write_mailbox(path := Path(folder, f"{size}.mbox"), size)
            ingest = ("-m", "whilom", "ingest", path, "--no-wait", "--json", "--space", f"benchmark-{uuid.uuid4().hex}")
            runs = [measure(*ingest), measure(*ingest)] if "--store" in sys.argv else [measure("-c", READ, path)]
            for seconds, megabytes, printed in runs:
                counts = {name: count for name, count in json.loads(printed).items() if count}
                print(f"{size:,}: {seconds:.1f} s, {megabytes:.0f} MB, {counts}", flush=True)
            firsts.append(runs[0])
    (short, small, _), (long, large, _) = firsts
    print(f"ratios: time {long / short:.2f}, memory {large / small:.2f}")


if __name__ == "__main__":
    main()
