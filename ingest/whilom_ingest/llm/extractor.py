"""Asks the model about a window, and about each half of it if the answer does not fit."""

from dataclasses import replace

from whilom.domain.episodes import Window
from whilom.domain.identifiers import digest
from whilom.domain.ontology import Ontology
from whilom.providers.failures import ModelError, TruncatedError, Usage
from whilom.providers.llm import Llm
from whilom_ingest.drafts import Draft, Reading
from whilom_ingest.llm.prompt import instructions, transcript
from whilom_ingest.llm.reply import MOST_FACTS, Facts
from whilom_ingest.windows import halves


class LlmExtractor:
    def __init__(self, llm: Llm) -> None:
        self._llm = llm

    @property
    def name(self) -> str:
        return f"LLM {self._llm.model}"

    def cache_key(self, window: Window, ontology: Ontology) -> str:
        return digest(self._llm.fingerprint, instructions(ontology), Facts.model_json_schema(), transcript(window))

    def read(self, window: Window, ontology: Ontology) -> Reading:
        costs: list[Usage] = []
        try:
            drafts = self._drafts(window, instructions(ontology), costs)
        except ModelError as error:
            error.usage = sum(costs, error.usage)
            raise
        total = sum(costs, Usage())
        return Reading(tuple(drafts), total.input_tokens, total.output_tokens)

    def _drafts(self, window: Window, prompt: str, costs: list[Usage]) -> list[Draft]:
        can_split = len(window.passages) > 1
        try:
            reply, usage = self._llm.ask(prompt, transcript(window), Facts)
        except TruncatedError as error:
            if not can_split:
                raise
            costs.append(error.usage)
        else:
            costs.append(usage)
            drafts = list(dict.fromkeys(fact.to_draft() for fact in reply.facts))
            if len(drafts) < MOST_FACTS or not can_split:
                return drafts
        first, second = halves(window)
        return self._drafts(first, prompt, costs) + [
            replace(draft, passage=draft.passage + len(first.passages)) for draft in self._drafts(second, prompt, costs)
        ]
