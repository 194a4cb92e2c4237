"""LongMemEval's files: one JSON array, in which each question has a history of its own. They run to gigabytes."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, BinaryIO, Self

from pydantic import AfterValidator, JsonValue, model_validator

from whilom.domain.errors import WhilomError, invalid
from whilom.domain.forms import Filled, Form, Phrases, Text
from whilom.domain.identifiers import normal_label
from whilom.domain.inputs import EpisodeInput
from whilom.domain.limits import Limits
from whilom.domain.moments import parse_moment
from whilom.tools.evaluation.sets import QUESTIONS, Haystack, Question, QuestionLine, Untrimmed
from whilom_ingest.mappings.times import read_time
from whilom_ingest.readers.chats.json_stream import JsonStream
from whilom_ingest.readers.files import File, Options


def _iso(text: str) -> str:
    """From "2023/05/20 (Sat) 02:21"."""
    try:
        return str(parse_moment(read_time(re.sub(r"\s*\(\w+\)", "", text), "")))
    except WhilomError as error:
        raise ValueError(str(error)) from None


_Date = Annotated[Filled, AfterValidator(_iso)]


class _Foreign(Form):
    @model_validator(mode="before")
    @classmethod
    def _known_fields(cls, given: Any) -> Any:
        """The format is not ours, and its own tools add fields."""
        if not isinstance(given, Mapping):
            return given
        return {name: value for name, value in given.items() if normal_label(name) in cls.model_fields}


class _Turn(_Foreign):
    role: Filled
    content: str = ""
    has_answer: bool = False


class _Instance(_Foreign):
    question_id: Filled
    question: Untrimmed
    question_type: Text = ""
    question_date: _Date
    answer: JsonValue = None
    haystack_session_ids: Phrases
    haystack_dates: tuple[_Date, ...]
    haystack_sessions: tuple[tuple[_Turn, ...], ...]
    answer_session_ids: Phrases = ()

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if not len(self.haystack_session_ids) == len(self.haystack_dates) == len(self.haystack_sessions):
            raise ValueError("haystack_session_ids, haystack_dates and haystack_sessions must be equally long")
        if not any(turn.content.strip() for turns in self.haystack_sessions for turn in turns):
            raise ValueError("haystack_sessions: no turn has any content")
        return self


def read_haystacks(name: str, stream: BinaryIO, encoding: str = "") -> Iterator[Haystack | WhilomError]:
    """One bad question costs only itself. Damaged JSON ends the file."""
    try:
        document = JsonStream(File(name, stream, Options(encoding=encoding, limits=Limits.of_environment())))
        if not document.is_array:
            raise invalid(f"it is not LongMemEval's JSON array; give such a file, or a folder with a {QUESTIONS}")
        for number, fields in enumerate(document.elements(), start=1):
            try:
                yield _haystack(f"{name}: question {number}", _Instance.of(fields))
            except WhilomError as error:
                yield error.at(f"question {number}")
        document.finish()
    except WhilomError as error:
        yield error


def _haystack(place: str, instance: _Instance) -> Haystack:
    episodes, evidence, threads = list[EpisodeInput](), list[str](), list[str]()
    sessions = zip(instance.haystack_dates, instance.haystack_session_ids, instance.haystack_sessions, strict=True)
    for number, (time, session, turns) in sorted(enumerate(sessions, start=1), key=lambda each: each[1][0]):
        # The file's own ids may repeat, and those of the evidence start with "answer", which a model must not see.
        thread = f"s{number}"
        threads += [thread] if session in instance.answer_session_ids else []
        for position, turn in enumerate(turns, start=1):
            if turn.content.strip():
                fields = {"id": f"{thread}:{position}", "thread": thread, "role": turn.role, "time": time}
                episodes.append(EpisodeInput.of({**fields, "text": turn.content}))
                evidence += [episodes[-1].id] if turn.has_answer else []
    asked = {"id": instance.question_id, "question": instance.question, "asked_at": instance.question_date}
    if instance.question_id.endswith("_abs"):
        # Its `answer` only explains why there is none, and its marked turns are near misses.
        question = Question(place, QuestionLine.of({**asked, "kind": "abstention"}))
    else:
        labels = {"kind": instance.question_type, "answer": instance.answer, "evidence": evidence}
        question = Question(place, QuestionLine.of({**asked, **labels}), tuple(threads))
    return Haystack(instance.question_id, [question], episodes)
