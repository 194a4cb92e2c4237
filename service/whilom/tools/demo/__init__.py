"""A small story, sent through the real pipeline. Every answer is computed, by whichever extractor is in use."""

import json
from collections.abc import Callable, Iterable
from importlib.resources import files
from textwrap import indent

from whilom.client import Space
from whilom.domain.errors import Reason, WhilomError
from whilom.tools import wording
from whilom.v1.knowledge_pb2 import Fact

Say = Callable[[str], None]
QUESTION = "Where does the person that Noor reports to live?"


def run_demo(memory: Space, extractor: str, say: Say) -> None:
    story, correction = _messages("story.jsonl"), _messages("correction.jsonl")
    say(f"Reading {len(story)} messages from a boatyard's team chat, with the extractor: {extractor}.")
    before = _ingest(memory, story)

    say("\n1. A fact joins any number of participants.")
    _show(
        say,
        [fact for fact in memory.facts(about="Tessaly Marine", all_time=True) if len(fact.participants) > 2],
    )

    say(f"\n2. A question can take several hops: {QUESTION}")
    _show(say, memory.recall(QUESTION, limit=2, depth=2).facts)

    say("\n3. What was true then?")
    for year in ("2021", "2024"):
        say(f"  Where Ines lived and worked in June {year}:")
        held = memory.facts(about="Ines", valid_at=f"{year}-06")
        _show(say, [fact for fact in held if fact.predicate in ("lives_in", "works_at")])

    say("\n4. What did we believe then? A correction arrives late:")
    for message in correction:
        say(f'  {message["speaker"]}, {message["time"][:10]}: "{message["text"]}"')
    after = _ingest(memory, correction)
    for label, revision in (("before", before), ("after", after)):
        say(f"  Where Tomas lived in October 2023, as believed {label} it (r{revision}):")
        _show(say, memory.facts(about="Tomas", predicate="lives_in", valid_at="2023-10", known_at=revision))

    say("\nTo go on: `whilom serve`, and beside it `whilom ingest FILE` and `whilom recall QUESTION`.")


def _messages(name: str) -> list[dict[str, str]]:
    return [json.loads(line) for line in files(__package__).joinpath(name).read_bytes().splitlines()]


def _ingest(memory: Space, messages: list[dict[str, str]]) -> int:
    memory.add_episodes(messages)
    waited = memory.wait()
    if waited.ingestion.failed:
        raise WhilomError(Reason.MISCONFIGURED, f"extraction failed: {waited.ingestion.examples[0].reason}")
    return waited.revision


def _show(say: Say, facts: Iterable[Fact]) -> None:
    lines = "\n".join(wording.fact(each, with_id=False) for each in facts)
    say(indent(lines or "(the extractor found no such fact)", "    "))
