"""Sends a file of claims to the service, and says what became of them."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from whilom.cli.files import Problems, read_lines
from whilom.cli.options import Intent, Remote
from whilom.cli.output import json_fields
from whilom.cli.progress import Bar, progress_bars
from whilom.domain.inputs import ClaimInput
from whilom.tools import wording
from whilom.v1 import writes_pb2


def assert_file(remote: Remote, intent: Intent, file: Path) -> None:
    problems, places = Problems(), list[str]()

    def claims(bar: Bar) -> Iterator[ClaimInput]:
        for place, claim in read_lines(file, ClaimInput, problems):
            places.append(place)
            bar.show(len(places), None)
            yield claim

    with remote.open() as space, progress_bars() as bars:
        written = space.assert_claims(claims(Bar(bars, "Storing")), allow_partial=True, **intent.change())
    for rejection in written.rejections:
        problems.add(places[rejection.index], rejection.message)
    _summarise(remote, intent, written, problems.count)
    problems.exit_if_any()


def _summarise(remote: Remote, intent: Intent, written: writes_pb2.AssertClaimsResponse, failed: int) -> None:
    outcomes = Counter(writes_pb2.Outcome.Name(receipt.outcome) for receipt in written.receipts)
    names = ("stored", "replaced", "unchanged", "erased")
    counts = {name: outcomes[f"OUTCOME_{name.upper()}"] for name in names} | {"failed": failed}
    told = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count or name == "stored")
    if remote.json:
        preview = {"effect": json_fields(written.effect)} if intent.dry_run else {}
        print(json.dumps({"revision": str(written.revision), **counts, **preview}, ensure_ascii=False))
    elif intent.dry_run:
        print(f"Claims that would be: {told}.\n{wording.preview(written.effect)}")
    else:
        print(f"Claims: {told}. Revision r{written.revision}.")
