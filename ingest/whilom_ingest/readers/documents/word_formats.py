"""Word's settings, styles and numbering."""

import re

from whilom_ingest.readers.documents.office import Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_LONGEST_LINEAGE = 10
_ROMAN = list(zip((100, 90, 50, 40, 10, 9, 5, 4, 1), "c xc l xl x ix v iv i".split(), strict=True))


def setting(element: Element | None, *path: str) -> str | None:
    """The value at a path of tags. It is empty for a switch that is simply there."""
    found = None if element is None else element.find("/".join(W + tag for tag in path))
    return None if found is None else str(found.get(f"{W}val", ""))


def is_on(element: Element, *path: str) -> bool:
    return setting(element, *path) not in (None, "0", "false", "off")


def inherited(lineage: list[Element], *path: str) -> str:
    return next(filter(None, (setting(each, *path) for each in lineage)), "")


class Styles:
    def __init__(self, definitions: list[Element]) -> None:
        self._by_id = {style.get(f"{W}styleId"): style for root in definitions for style in root.iter(f"{W}style")}

    def lineage(self, style_id: str | None) -> list[Element]:
        """A style, and then those that it is based on."""
        styles: list[Element] = []
        while style_id and style_id in self._by_id and len(styles) < _LONGEST_LINEAGE:
            styles.append(self._by_id[style_id])
            style_id = setting(styles[-1], "basedOn")
        return styles


class Numbering:
    """The numbers before list items and clauses. They are not in the text, yet the text cites them."""

    def __init__(self, definitions: list[Element]) -> None:
        self._lists = {each.get(f"{W}numId"): each for root in definitions for each in root.iter(f"{W}num")}
        self._levels = {
            (scheme.get(f"{W}abstractNumId"), int(level.get(f"{W}ilvl", 0))): level
            for root in definitions
            for scheme in root.iter(f"{W}abstractNum")
            for level in scheme.iter(f"{W}lvl")
        }
        self._counts: dict[str | None, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def next(self, list_id: str, depth: int) -> str:
        """The mark of the next item, with a space after it. Lists that share a scheme count on from each other."""
        if list_id not in self._lists:
            return ""
        scheme = setting(self._lists[list_id], "abstractNumId")
        level = self._levels.get((scheme, depth))
        if setting(level, "numFmt") == "bullet" or level is None:
            return "- "
        counts = {above: count for above, count in self._counts.get(scheme, {}).items() if above <= depth}
        counts[depth] = counts.get(depth, self._start(scheme, depth) - 1) + 1
        restart = setting(self._lists[list_id], f"lvlOverride[@{W}ilvl='{depth}']", "startOverride")
        if restart and (list_id, depth) not in self._begun:
            counts[depth] = int(restart)
        self._begun.add((list_id, depth))
        self._counts[scheme] = counts
        pattern = (setting(level, "lvlText") or "")[:100]
        mark = re.sub(r"%([1-9])", lambda place: self._spelled(scheme, int(place[1]) - 1), pattern)
        return f"{mark} " if mark else ""

    def _start(self, scheme: str | None, depth: int) -> int:
        return int(setting(self._levels.get((scheme, depth)), "start") or 1)

    def _spelled(self, scheme: str | None, depth: int) -> str:
        count = self._counts[scheme].setdefault(depth, self._start(scheme, depth))
        style = setting(self._levels.get((scheme, depth)), "numFmt") or ""
        if not 0 < count < 400 or not style.endswith(("Letter", "Roman")):
            return str(count)
        letters = _roman(count) if style.endswith("Roman") else chr(ord("a") + (count - 1) % 26) * ((count + 25) // 26)
        return letters.upper() if style.startswith("upper") else letters


def _roman(number: int) -> str:
    spelled = ""
    for value, letters in _ROMAN:
        times, number = divmod(number, value)
        spelled += letters * times
    return spelled
