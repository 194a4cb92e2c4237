"""Tells what a sender newly wrote from what they quoted and what they passed on."""

import re
from dataclasses import dataclass, field

from whilom_ingest.readers.mail.attributions import attribution_start, is_unmistakable, may_end_attribution
from whilom_ingest.readers.mail.letters import Heading, Letter, Line
from whilom_ingest.readers.mail.openings import Opening, opening_at
from whilom_ingest.readers.mail.plain import next_filled
from whilom_ingest.readers.mail.vocabulary import END_MARK, FORWARD_SUBJECT, REPLY_SUBJECT

_BREAK = Line(0, "")
_DIGEST_SUBJECT = re.compile(r"\bdigest\b", re.IGNORECASE)
_DIGEST_RULE = "-" * 30  # RFC 1153.


@dataclass(frozen=True, slots=True)
class Shares:
    """Each line that is not blank is in exactly one."""

    own: list[Line] = field(default_factory=list)
    quoted: list[Line] = field(default_factory=list)
    forwards: list[Letter] = field(default_factory=list)


def share_out(lines: list[Line], heading: Heading) -> Shares:
    return _Splitter(lines, heading).split()


class _Splitter:
    def __init__(self, lines: list[Line], heading: Heading) -> None:
        self._lines = lines
        self._shares = Shares()
        self._is_reply = bool(REPLY_SUBJECT.match(heading.subject))
        self._is_digest = not self._is_reply and bool(_DIGEST_SUBJECT.search(heading.subject))
        self._is_forward = bool(FORWARD_SUBJECT.match(heading.subject))
        self._expects_history = self._is_reply or self._is_forward or bool(heading.references)
        self._first_filled = next_filled(lines, 0)
        self._own_since = 0
        """All lines from this one to the present one have been taken as the sender's."""

    def split(self) -> Shares:
        index = 0
        while index < len(self._lines):
            line = self._lines[index]
            end = self._take_quote(index) if line.depth else self._take_history(index) if line.text else None
            if end is None:
                self._shares.own.append(line)
                index += 1
            else:
                self._shares.own.append(_BREAK)
                index = self._own_since = end
        return self._shares

    def _take_quote(self, start: int) -> int:
        """Apple Mail marks a forwarded message as it does a quote."""
        first = next_filled(self._lines, start)
        if not self._is_reply and self._quote_follows(first):
            opening = opening_at(self._lines, first, self._expects_history)
            if opening and self._passes_on(opening):
                return self._take_forward(first, opening)
        return self._quote(start, self._end_of_depth(start, 1))

    def _take_history(self, index: int) -> int | None:
        """Take what this unmarked line opens, if it opens anything."""
        if opening := opening_at(self._lines, index, self._expects_history):
            if self._passes_on(opening):
                return self._take_forward(index, opening)
            return self._take_opened(index, opening)
        return self._take_attributed(index + 1) if may_end_attribution(self._lines[index]) else None

    def _passes_on(self, opening: Opening) -> bool:
        if not opening.heading:
            return False
        return opening.says_forwarded or self._is_digest or (self._is_forward and not self._shares.forwards)

    def _take_opened(self, start: int, opening: Opening) -> int:
        """All that follows is history, unless that has marks of its own, between which the sender may answer."""
        is_top_posted = opening.heading and self._first_filled < start
        if self._lines[opening.end - 1].depth or (self._quote_follows(opening.end) and not is_top_posted):
            return self._quote(start, self._end_of_depth(opening.end, 1))
        return self._quote(start, len(self._lines))

    def _take_attributed(self, end: int) -> int | None:
        start = attribution_start(self._lines, end, self._own_since)
        if start is None:
            return None
        if self._quote_follows(end):
            stop = self._end_of_depth(end, 1)
        elif self._expects_history and is_unmistakable(self._lines[start:end]):
            stop = len(self._lines)
        else:
            return None
        del self._shares.own[len(self._shares.own) - (end - 1 - start) :]
        return self._quote(start, stop)

    def _take_forward(self, start: int, opening: Opening) -> int:
        assert opening.heading
        depth = self._lines[opening.end - 1].depth
        end = self._end_of_depth(opening.end, depth) if depth else self._end_of_unmarked_forward(opening.end)
        body = [Line(max(line.depth - depth, 0), line.text) for line in self._lines[opening.end : end]]
        self._shares.forwards.append(Letter(opening.heading, body, introduction=self._lines[start : opening.end]))
        is_closed = end < len(self._lines) and self._closes_forward(self._lines[end])
        return self._quote(end, end + 1) if is_closed else end

    def _end_of_unmarked_forward(self, start: int) -> int:
        """A forward within it may have a closing mark too, so the last one before the next forward counts."""
        end = len(self._lines)
        for index in range(start, len(self._lines)):
            line = self._lines[index]
            if self._closes_forward(line):
                end = index
                if self._is_digest:
                    break
            elif end < index and line.text and opening_at(self._lines, index, self._expects_history):
                break
        return end

    def _closes_forward(self, line: Line) -> bool:
        return not line.depth and bool(END_MARK.fullmatch(line.text) or (self._is_digest and line.text == _DIGEST_RULE))

    def _quote_follows(self, index: int) -> bool:
        following = next_filled(self._lines, index)
        return following < len(self._lines) and self._lines[following].depth > 0

    def _end_of_depth(self, start: int, depth: int) -> int:
        """The first line that says something and is quoted less often than that."""
        rest = range(start, len(self._lines))
        return next(
            (index for index in rest if self._lines[index].depth < depth and self._lines[index].text), rest.stop
        )

    def _quote(self, start: int, end: int) -> int:
        self._shares.quoted.extend([*self._lines[start:end], _BREAK])
        return end
