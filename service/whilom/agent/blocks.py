"""Core memory. An edit runs under its space's lock, and so always starts from the latest text."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from whilom.domain.errors import Reason, WhilomError, invalid, quoted
from whilom.domain.inputs import EpisodeInput
from whilom.domain.limits import Limits
from whilom.domain.memos import Block, PagedIn
from whilom.domain.spaces import View
from whilom.domain.writes import Written
from whilom.graph import entries, episodes, memos
from whilom.graph.database import Transaction
from whilom.ledger.batch import Batch
from whilom.ledger.intake import Queueing, add_episodes
from whilom.ledger.memos import drop, keep, masked, not_found
from whilom.ledger.revision import Revision

ARCHIVE_TAG = "archive"


@dataclass(frozen=True, slots=True)
class Shown:
    block: Block
    version: int
    written: datetime
    pages: Sequence[PagedIn] = ()

    @classmethod
    def of(cls, kept: memos.Kept[Block], pages: Sequence[PagedIn] = ()) -> "Shown":
        return cls(kept.memo, kept.version, kept.stored.claim.said.start, pages)

    @property
    def size(self) -> int:
        return len(self.block.text) + sum(len(each.text) for each in self.pages)

    def has_expired(self, now: datetime) -> bool:
        return bool(self.block.expires and self.block.expires <= now)


def blocks_in(tx: Transaction, view: View, thread: str, now: datetime) -> list[Shown]:
    """The space's, and the thread's."""
    return [each for each in _stored(tx, view, {"", thread}) if not each.has_expired(now)]


def _stored(tx: Transaction, view: View, threads: set[str]) -> list[Shown]:
    blocks = memos.at_places(tx, view, Block, threads)
    pages = sorted(memos.at_places(tx, view, PagedIn, threads if blocks else ()), key=lambda each: each.version)
    return [
        Shown.of(each, [p.memo for p in pages if (p.memo.block, p.memo.thread) == (each.memo.name, each.memo.thread)])
        for each in blocks
    ]


@dataclass(frozen=True, slots=True)
class Edit:
    name: str
    thread: str
    action: str
    """A field of the request's `edit`, or empty."""
    text: str = ""
    new_text: str = ""
    fields: Mapping[str, Any] = field(default_factory=dict)
    expected_version: int | None = None
    overwrite: bool = False


class Editor:
    """One edit of one block."""

    def __init__(self, revision: Revision, edit: Edit, limits: Limits, queueing: Queueing) -> None:
        self._revision, self._edit, self._limits, self._queueing = revision, edit, limits, queueing
        stored = _stored(revision.tx, revision.view, {edit.thread})
        self._expired = [each for each in stored if each.has_expired(revision.now)]
        self._current = {each.block.name: each for each in stored if each not in self._expired}
        self._before = self._current.get(edit.name)
        self._block = self._before.block if self._before else Block(name=edit.name, thread=edit.thread)
        self._pages = list(self._before.pages) if self._before else []
        self._archived = ""
        self.result: Shown | None = None

    def run(self) -> Written:
        edit, revision = self._edit, self._revision
        self._require_expected()
        # They would otherwise count towards the limit for ever.
        drop(revision, [memo.id for each in self._expired for memo in (each.block, *each.pages)])
        if not self._before and edit.action not in ("text", "append", "page_in"):
            raise not_found("block", edit.name, "set its text to make it; `whilom blocks list` shows the others")
        if not self._before:
            # A block that was erased, or that an undo or a pack took away, has left them.
            left = memos.at_places(revision.tx, revision.view, PagedIn, [edit.thread])
            drop(revision, [each.memo.id for each in left if each.memo.block == edit.name])
        if edit.action == "delete":
            drop(revision, [each.id for each in (self._block, *self._pages)])
            return Written()
        text = masked(revision, self._edited_text())
        self._block = self._block.model_copy(update={**edit.fields, "text": text})
        is_same = self._before and self._before.block == self._block
        stamp = (self._before.version, self._before.written) if self._before and is_same else None
        self.result = Shown(self._block, *(stamp or (revision.number, revision.now)), self._pages)
        self._require_room(self.result)
        keep(revision, self._block)
        return Written(id=self._archived)

    def _edited_text(self) -> str:
        edit, text = self._edit, self._block.text
        match edit.action:
            case "text":
                return edit.text
            case "append":
                return "\n".join(filter(None, (text, edit.text)))
            case "replace":
                return self._with_replaced(edit.text, edit.new_text)
            case "page_in":
                self._page_in(edit.text.strip())
            case "page_out":
                return self._page_out(edit.text)
        return text

    def _with_replaced(self, old: str, new: str) -> str:
        text = self._block.text
        if not old:
            raise invalid("the text to replace is empty; give it as the block has it")
        if old not in text:
            raise WhilomError(Reason.STALE, f"the block does not have {quoted(old)}; read it again, and copy from it")
        if text.find(old) != text.rfind(old):
            raise invalid(f"the block has {quoted(old)} more than once; give more of the text around it")
        before, _, after = text.partition(old)
        # A whole line that goes leaves no empty one.
        is_line = not new and before[-1:] in ("", "\n") and after[:1] in ("", "\n")
        return (before + after[1:] if after else before[:-1]) if is_line else before + new + after

    def _page_in(self, episode_id: str) -> None:
        revision, edit = self._revision, self._edit
        if not (live := episodes.find_live(revision.tx, revision.space, [episode_id]).get(episode_id)):
            raise WhilomError(
                Reason.SOURCE_NOT_FOUND, f"there is no episode {quoted(episode_id)}; recall shows the ids"
            )
        text = entries.episode_entries(revision.tx, [live.uid])[0].episode.text
        page = PagedIn(block=edit.name, thread=edit.thread, episode=episode_id, text=text)
        if page not in self._pages:
            self._pages.append(page)
            self._limits.require("max_memos", len(self._pages), "the number of the block's pages")
            self._require_room(Shown(self._block.model_copy(update=edit.fields), 0, revision.now, self._pages))
            keep(revision, page, [live.ground])

    def _page_out(self, text: str) -> str:
        if leaving := [each for each in self._pages if not text or each.episode == text.strip()]:
            drop(self._revision, [each.id for each in leaving])
            self._pages = [each for each in self._pages if each not in leaving]
            if text:
                return self._block.text
        rest = self._with_replaced(text, "") if text else ""
        if (archived := text or self._block.text).strip():
            self._archived = f"archive-{secrets.token_hex(6)}"
            episode = EpisodeInput(id=self._archived, text=archived, title=self._edit.name, tags=(ARCHIVE_TAG,))
            add_episodes(self._revision, Batch({0: episode}, "episodes", allow_partial=False), self._queueing)
        return rest

    def _require_expected(self) -> None:
        edit, version = self._edit, self._before.version if self._before else 0
        if edit.expected_version not in (None, version):
            message = f"the block is at version {version}, not {edit.expected_version}; read it again"
            raise WhilomError(Reason.STALE, message)
        is_blind = edit.action == "text" and edit.expected_version is None and not edit.overwrite
        if is_blind and self._block.text not in ("", edit.text):
            message = f"the block has other text, at version {version}; give the version that you read, or overwrite"
            raise WhilomError(Reason.STALE, message)

    def _require_room(self, shown: Shown) -> None:
        if shown.size > shown.block.limit:
            message = f"the block would have {shown.size:,} characters, over its limit of {shown.block.limit:,}"
            raise WhilomError(Reason.BLOCK_FULL, f"{message}; shorten it, page something out, or raise the limit")
        if not self._before:
            self._limits.require("max_memos", len(self._current) + 1, "the number of blocks")
