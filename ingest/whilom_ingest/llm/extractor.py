"""Asks the model about a window, and about parts of it if the prompt or the answer does not fit."""

from dataclasses import dataclass, replace

from whilom.domain.episodes import Window
from whilom.domain.identifiers import digest
from whilom.domain.ontology import Ontology
from whilom.providers.completions import json_schema
from whilom.providers.failures import ModelError, TooLongError, TruncatedError, Usage
from whilom.providers.llm import Model
from whilom_ingest.drafts import Draft, Reading
from whilom_ingest.llm.prompt import instructions, transcript
from whilom_ingest.llm.reply import MOST_FACTS, Fact, Facts, whole_facts
from whilom_ingest.windows import CONTEXT_PASSAGES


@dataclass(frozen=True, slots=True)
class _Answer:
    drafts: list[Draft]
    passages: int
    """How many of the window's passages it deals with."""
    usage: Usage
    is_cut_short: bool = False


class LlmExtractor:
    def __init__(self, llm: Model) -> None:
        self._llm = llm

    @property
    def name(self) -> str:
        return f"LLM {self._llm.model}"

    def cache_key(self, window: Window, ontology: Ontology) -> str:
        return digest(self._llm.fingerprint, instructions(ontology), json_schema(Facts), transcript(window))

    def read(self, window: Window, ontology: Ontology) -> Reading:
        prompt, usage, done, cut_short = instructions(ontology), Usage(), 0, 0
        drafts: list[Draft] = []
        most = len(window.passages)
        part = window
        while part.passages:
            try:
                answer = self._ask(prompt, part)
            except ModelError as error:
                usage += error.usage
                if not (smaller := _smaller(part, error)):
                    error.usage = usage
                    raise
                part, most = smaller, len(smaller.passages)
                continue
            drafts += [replace(draft, passage=draft.passage + done) for draft in answer.drafts]
            usage, done, cut_short = usage + answer.usage, done + answer.passages, cut_short + answer.is_cut_short
            part = _part(window, done, most)
        return Reading(tuple(dict.fromkeys(drafts)), usage.input_tokens, usage.output_tokens, cut_short)

    def _ask(self, prompt: str, window: Window) -> _Answer:
        try:
            reply, usage = self._llm.ask(prompt, transcript(window), Facts)
        except TruncatedError as error:
            if facts := whole_facts(error.partial):
                return _unfinished(facts, window, error.usage)
            raise
        if len(reply.facts) >= MOST_FACTS:
            return _unfinished(reply.facts, window, usage)
        return _Answer([fact.to_draft() for fact in reply.facts], len(window.passages), usage)


def _smaller(window: Window, error: ModelError) -> Window | None:
    """What to ask about instead, if less text might mend the error. Context is the last to go, oldest first."""
    if isinstance(error, TruncatedError | TooLongError) and len(window.passages) > 1:
        return replace(window, passages=window.passages[: len(window.passages) // 2])
    if isinstance(error, TooLongError) and window.context:
        return replace(window, context=window.context[1:])
    return None


def _unfinished(facts: list[Fact], window: Window, usage: Usage) -> _Answer:
    """Keep what has been paid for. The passage that the reply had reached is read again, unless it was the first."""
    drafts = [fact.to_draft() for fact in facts]
    # A malformed fact, or one of a passage that is not there, says nothing of how far the reply had come.
    placed = [draft for draft in drafts if draft.quote and draft.passage < len(window.passages)]
    reached = max((draft.passage for draft in placed), default=0)
    if not reached:
        return _Answer(drafts, 1, usage, is_cut_short=True)
    return _Answer([draft for draft in drafts if draft.passage < reached or draft not in placed], reached, usage)


def _part(window: Window, done: int, most: int) -> Window:
    context = (*window.context, *window.passages[:done])[-CONTEXT_PASSAGES:]
    return replace(window, passages=window.passages[done : done + most], context=context)
