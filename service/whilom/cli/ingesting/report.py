"""What became of a run's files: each failure as it is met, and the whole at the end."""

import json
from collections import Counter
from collections.abc import Collection, Iterator

from whilom.cli.output import json_fields, report
from whilom.loading.loader import Stored
from whilom.tools import wording
from whilom.v1.files_pb2 import REMARK_KIND_FAILURE, REMARK_KIND_NOTICE, REMARK_KIND_SKIPPED, Remark, UploadFileResponse
from whilom.v1.operations_pb2 import WaitIngestionResponse
from whilom.v1.writes_pb2 import Effect
from whilom.wire.batches import add_effect

_COUNTS = ("stored", "replaced", "unchanged", "deleted", "erased", "skipped", "failed")
_HEADINGS: dict[int, str] = {REMARK_KIND_NOTICE: "Noted", REMARK_KIND_SKIPPED: "Skipped", REMARK_KIND_FAILURE: "Failed"}
_MOST_REASONS = 12
_MOST_PLACES = 3


class Report:
    def __init__(self, as_json: bool, is_dry_run: bool, piped: Collection[str]) -> None:
        """`piped` are the names that were made up for standard input."""
        self.totals = UploadFileResponse()
        self._as_json, self._is_dry_run, self._piped = as_json, is_dry_run, piped
        self._counts: Counter[int] = Counter()
        self._reasons: dict[int, dict[str, tuple[int, tuple[str, ...]]]] = {kind: {} for kind in _HEADINGS}
        """For each kind and message, its count and first places."""
        self._effect = Effect()
        self._batches: set[str] = set()
        self._waited: WaitIngestionResponse | None = None
        self._failed_jobs: Counter[str] = Counter()

    @property
    def has_failures(self) -> bool:
        return bool(self.totals.failed or self._failed_jobs)

    def remark(self, remark: Remark) -> None:
        place = next((remark.place.replace(name, "-") for name in self._piped if name in remark.place), remark.place)
        self._counts[remark.kind] += 1
        is_early_notice = remark.kind == REMARK_KIND_NOTICE and self._counts[remark.kind] <= _MOST_REASONS
        if remark.kind == REMARK_KIND_FAILURE or is_early_notice:
            report(f"{place}: {remark.message}")
        reasons = self._reasons[remark.kind]
        if remark.message in reasons or len(reasons) < _MOST_REASONS:
            count, first = reasons.get(remark.message, (0, ()))
            reasons[remark.message] = count + 1, (*first, place)[:_MOST_PLACES]

    def stored(self, response: Stored) -> None:
        add_effect(self._effect, response.effect)
        self._batches.update(_batch_of(job_id) for receipt in response.receipts for job_id in receipt.job_ids)

    def owns(self, job_id: str) -> bool:
        return _batch_of(job_id) in self._batches

    def waited(self, response: WaitIngestionResponse, failed_jobs: Counter[str]) -> None:
        self._waited, self._failed_jobs = response, failed_jobs
        self.totals.revision = response.revision

    def show(self) -> None:
        if self._as_json:
            preview = {"effect": json_fields(self._effect)} if self._is_dry_run else {}
            print(json.dumps({**json_fields(self.totals), **preview}, ensure_ascii=False), flush=True)
        else:
            print("\n".join(self._lines()), flush=True)
        for reason, count in self._failed_jobs.most_common():
            report(f"jobs failed ({count:,}): {reason}. The text is stored, and `whilom retry` reads it again")

    def _lines(self) -> list[str]:
        totals = self.totals
        told = ", ".join(
            f"{count:,} {name}" for name in _COUNTS if (count := getattr(totals, name)) or name == "stored"
        )
        revision = f" Revision r{totals.revision}." if totals.revision else ""
        lines = [f"Would be: {told}." if self._is_dry_run else f"{told}.{revision}"]
        lines += (wording.printable(line) for kind in _HEADINGS for line in self._reasons_of(kind))
        if self._is_dry_run:
            effect = self._effect
            lines += (wording.printable(f"  - {fact.text}") for fact in effect.removed)
            lines.append(
                f"Facts, before any is extracted: {effect.added_count:,} added, {effect.removed_count:,} removed."
            )
            lines.append(
                f"An LLM would be sent about {totals.estimated_tokens:,} tokens. This dry run changed nothing."
            )
        return lines + ([f"In all of the space: {wording.queue(self._waited.ingestion)}"] if self._waited else [])

    def _reasons_of(self, kind: int) -> Iterator[str]:
        for message, (count, places) in self._reasons[kind].items():
            others = f" and {count - len(places):,} more" if count > len(places) else ""
            yield f"  {_HEADINGS[kind]} {', '.join(places)}{others}: {message}"
        if unlisted := self._counts[kind] - sum(count for count, _ in self._reasons[kind].values()):
            yield f"  {_HEADINGS[kind]} {unlisted:,} more, for other reasons"


def _batch_of(job_id: str) -> str:
    """The jobs of one request share the start of their ids, and a set of all ids would grow with the run."""
    return job_id.partition("-")[0]
