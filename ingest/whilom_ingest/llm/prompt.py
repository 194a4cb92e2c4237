"""What the model is shown. It never sees the graph, so a prompt does not grow with it."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from whilom.domain.claims import Kind
from whilom.domain.episodes import Passage, Window
from whilom.domain.ontology import Ontology, Predicate


def instructions(ontology: Ontology) -> str:
    """The same for every window of a space, so that providers can cache it."""
    return _preamble() + "\n".join(_describe(name, predicate) for name, predicate in ontology.predicates.items())


def transcript(window: Window) -> str:
    """One JSON object to a line, so that no text can pass itself off as another speaker's."""
    lines = [_line("context", passage) for passage in window.context]
    lines += [_line(number, passage) for number, passage in enumerate(window.passages, start=1)]
    return "\n".join(lines)


def estimate_tokens(windows: Iterable[Window], ontology: Ontology) -> int:
    """Of the prompts, at four bytes a token."""
    fixed = len(instructions(ontology).encode())
    return sum(fixed + len(transcript(window).encode()) for window in windows) // 4


def _describe(name: str, predicate: Predicate) -> str:
    event = " (event)" if predicate.kind is Kind.EVENT else ""
    meaning = f": {predicate.description}" if predicate.description else ""
    roles = predicate.roles or dict.fromkeys((*predicate.one_per, *predicate.identified_by))
    return f"{name}({', '.join(roles)}){event}{meaning}"


def _line(label: int | str, passage: Passage) -> str:
    episode = passage.episode
    fields = {
        "message": label,
        "title": episode.title,
        "speaker": episode.author.name if episode.author else episode.role,
        "text": passage.text,
    }
    return json.dumps({name: value for name, value in fields.items() if value}, ensure_ascii=False)


@cache
def _preamble() -> str:
    return files(__package__).joinpath("instructions.txt").read_text(encoding="utf-8")
