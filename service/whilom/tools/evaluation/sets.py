"""Labelled questions, and what they are asked of. Each set has a space of its own."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, JsonValue

from whilom.client import Bounds
from whilom.domain.inputs import EpisodeInput, QuestionInput
from whilom_ingest.readers.folders import is_system_file

QUESTIONS = "questions.jsonl"
_CLAIMS = "claims.jsonl"
_ONTOLOGIES = ("ontology.json", "ontology.yaml", "ontology.yml")


def _unless_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("it is blank")
    return text


Untrimmed = Annotated[str, AfterValidator(_unless_blank)]
"""A question as its file has it, so that any other program can tell its part by the same hash."""


class QuestionLine(QuestionInput):
    question: Untrimmed


@dataclass(frozen=True, slots=True)
class Question:
    place: str
    given: QuestionLine
    threads: tuple[str, ...] = ()
    """Those that hold its evidence, if they are labelled too."""
    unknown: tuple[str, ...] = ()
    """The evidence that its space does not have."""
    folder: str = ""

    @property
    def split(self) -> Literal["dev", "test"]:
        """By its words alone, so that it stays in its part whatever is added to the file."""
        return "dev" if hashlib.sha256(self.given.question.encode()).digest()[0] % 3 else "test"

    @property
    def answers(self) -> list[str]:
        """Any one of them is right."""
        answer = self.given.answer
        return [text for each in (answer if isinstance(answer, list) else [answer]) if (text := _spelled(each))]

    @property
    def is_answerable(self) -> bool:
        return bool(self.given.evidence or self.threads or self.answers)

    @property
    def heading(self) -> str:
        given = self.given
        notes = [self.place, given.kind, given.valid_at and f"valid at {given.valid_at}"]
        return f"? {given.question.strip()} ({', '.join(filter(None, notes))})"

    @property
    def bounds(self) -> Bounds:
        return {"valid_at": self.given.valid_at, "known_at": self.given.known_at}


@dataclass(frozen=True, slots=True)
class Folder:
    name: str
    questions: list[Question]
    path: Path

    @property
    def ontologies(self) -> list[Path]:
        return self._present(*_ONTOLOGIES)[:1]

    @property
    def claims(self) -> list[Path]:
        return self._present(_CLAIMS)

    @property
    def episodes(self) -> list[Path]:
        """What is named `episodes`, so that notes can lie beside it. Else, unless there are claims, all the rest."""
        entries = sorted(each for each in self.path.iterdir() if not is_system_file(each.name))
        named = [each for each in entries if each.name.partition(".")[0].lower() == "episodes"]
        if named or self.claims:
            return named
        return [each for each in entries if each.name not in (QUESTIONS, *_ONTOLOGIES)]

    def _present(self, *names: str) -> list[Path]:
        return [self.path / name for name in names if (self.path / name).exists()]


@dataclass(frozen=True, slots=True)
class Haystack:
    """One question that comes with its own history."""

    name: str
    questions: list[Question]
    episodes: list[EpisodeInput]


LabelledSet = Folder | Haystack


def _spelled(answer: JsonValue) -> str:
    if isinstance(answer, list | dict):
        return ", ".join(filter(None, map(_spelled, answer.values() if isinstance(answer, dict) else answer)))
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    return "" if answer is None else str(answer).strip()
