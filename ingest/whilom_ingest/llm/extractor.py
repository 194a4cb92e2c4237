"""Asks the model about a window, and again about the rest of it if the answer does not fit."""

from dataclasses import dataclass, replace

from whilom.domain.episodes import Window
from whilom.domain.identifiers import digest
from whilom.domain.ontology import Ontology
from whilom.providers.failures import ModelError, TruncatedError, Usage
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
        return digest(self._llm.fingerprint, instructions(ontology), Facts.model_json_schema(), transcript(window))

    def read(self, window: Window, ontology: Ontology) -> Reading:
        prompt, usage, done, cut_short = instructions(ontology), Usage(), 0, 0
        drafts: list[Draft] = []
        while done < len(window.passages):
            try:
                answer = self._ask(prompt, _part(window, done))
            except ModelError as error:
                error.usage += usage
                raise
            drafts += [replace(draft, passage=draft.passage + done) for draft in answer.drafts]
            usage, done, cut_short = usage + answer.usage, done + answer.passages, cut_short + answer.is_cut_short
        return Reading(tuple(dict.fromkeys(drafts)), usage.input_tokens, usage.output_tokens, cut_short)

    def _ask(self, prompt: str, window: Window) -> _Answer:
        try:
            reply, usage = self._llm.ask(prompt, transcript(window), Facts)
        except TruncatedError as error:
            if facts := whole_facts(error.partial):
                return _unfinished(facts, window, error.usage)
            if len(window.passages) == 1:
                raise
            answer = self._ask(prompt, replace(window, passages=window.passages[: len(window.passages) // 2]))
            return replace(answer, usage=answer.usage + error.usage)
        if len(reply.facts) >= MOST_FACTS:
            return _unfinished(reply.facts, window, usage)
        return _Answer([fact.to_draft() for fact in reply.facts], len(window.passages), usage)


def _unfinished(facts: list[Fact], window: Window, usage: Usage) -> _Answer:
    """Keep what has been paid for. The passage that the reply had reached is read again, unless it was the first."""
    drafts = [fact.to_draft() for fact in facts]
    reached = min(max(draft.passage for draft in drafts), len(window.passages) - 1)
    if not reached:
        return _Answer(drafts, 1, usage, is_cut_short=True)
    return _Answer([draft for draft in drafts if draft.passage < reached], reached, usage)


def _part(window: Window, done: int) -> Window:
    return Window(window.passages[done:], (*window.context, *window.passages[:done])[-CONTEXT_PASSAGES:])
