"""Reads a window, passage by passage."""

import threading
from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc

from whilom.domain.claims import Mention
from whilom.domain.episodes import Episode, Passage, Window
from whilom.domain.identifiers import normal_name
from whilom.domain.ontology import Ontology
from whilom_ingest.drafts import SILENT_ROLES, Draft, Reading, Tense
from whilom_ingest.local.amendments import Amendments
from whilom_ingest.local.antecedents import Antecedents
from whilom_ingest.local.cancellations import called_off
from whilom_ingest.local.dictionary import Dictionary
from whilom_ingest.local.drafting import drafts_of
from whilom_ingest.local.interests import Interests
from whilom_ingest.local.model import MODEL, load_model
from whilom_ingest.local.parsing import Parser
from whilom_ingest.local.phrases import Types
from whilom_ingest.local.places import Places
from whilom_ingest.local.references import References
from whilom_ingest.windows import CONTEXT_PASSAGES

_Speaker = tuple[tuple[str, str], Mention | None]


class LocalExtractor:
    def __init__(self, cache_dir: Path) -> None:
        self._language = load_model(cache_dir)
        self._dictionary = Dictionary(self._language)
        self._parser = Parser(self._language, self._dictionary)
        # Taken now, because the vocabulary grows with what is read.
        self._familiar = frozenset(word for word in self._language.vocab.strings if word[:1].isupper())
        self._lock = threading.Lock()

    @property
    def name(self) -> str:
        return f"local rules (spaCy {MODEL} {self._language.meta['version']})"

    def cache_key(self, window: Window, ontology: Ontology) -> str | None:
        return None

    def read(self, window: Window, ontology: Ontology) -> Reading:
        """Drafts are in the source's own words, so the ontology only says which verbs are of interest."""
        # Without the zone spaCy keeps every word that it ever read, and a zone serves one thread at a time.
        with self._lock, self._language.memory_zone():
            return Reading(tuple(self._drafts(window, Interests(ontology))))

    def _drafts(self, window: Window, interests: Interests) -> Iterator[Draft]:
        shown = (*window.context, *window.passages)
        speakers = frozenset(normal_name(author.name) for p in shown if (author := p.episode.author))
        places = Places(self._language, self._dictionary, self._familiar)
        types = Types(speakers, self._familiar, places)
        threads: dict[tuple[str, str], list[Doc]] = {}
        last_said: dict[_Speaker, list[Draft]] = {}
        planned: dict[_Speaker, list[Draft]] = {}
        context = window.context[-CONTEXT_PASSAGES:]
        for number, passage in enumerate((*context, *window.passages), start=-len(context)):
            earlier = threads.setdefault(_thread(passage.episode), [])
            listener, drafts = _listener(passage.episode, shown), list[Draft]()
            speaker = _thread(passage.episode), passage.episode.author
            plans = planned.setdefault(speaker, [])
            for sentence in self._sentences(passage):
                references = References(types, Antecedents(types, tuple(earlier)), listener)
                dropped = list(called_off(sentence, number, plans, references))
                told = drafts_of(sentence, number, passage.episode.said, references, interests)
                # "Not moving any more" ends nothing, since nothing had begun.
                drafts += [*dropped, *(each for each in told if not (dropped and each.ended))]
                earlier.append(sentence)
            drafts += Amendments(passage, number, places).of(last_said.get(speaker, ()), drafts)
            if number >= 0:
                yield from drafts
            last_said[speaker] = [each for each in drafts if not each.mistaken]
            plans += [each for each in last_said[speaker] if each.tense is Tense.FUTURE]

    def _sentences(self, passage: Passage) -> list[Doc]:
        if passage.episode.role in SILENT_ROLES:
            return []
        return self._parser.sentences(passage)


def _thread(episode: Episode) -> tuple[str, str]:
    return (episode.thread, "") if episode.thread else ("", episode.id)


def _listener(episode: Episode, shown: tuple[Passage, ...]) -> str:
    """The one other speaker of the thread. What an assistant tells its user about them is hearsay."""
    if episode.role == "assistant" or episode.author is None:
        return ""
    peers = [p.episode for p in shown if _thread(p.episode) == _thread(episode)]
    others = {peer.author for peer in peers if peer.role not in SILENT_ROLES} - {episode.author}
    other = others.pop() if len(others) == 1 else None
    return other.name if other else ""
