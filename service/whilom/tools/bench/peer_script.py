"""The scripted model as Graphiti meets it: a right answer to each of its prompts, by the name of the reply's type."""

import json
import re
from ast import literal_eval
from collections.abc import Callable
from typing import Any

from whilom.tools.bench.statements import Statement, statements_in

Reply = dict[str, Any]


def answer(reply_type: str, prompt: str) -> Reply:
    return _ANSWERS[reply_type](prompt)


def _section(prompt: str, tag: str) -> str:
    found: list[str] = re.findall(rf"^<{tag}>\n(.*?)\n</{tag}>", prompt, re.DOTALL | re.MULTILINE)
    return found[0]


def _told(prompt: str) -> list[tuple[int, Statement]]:
    """Each with the number of its episode."""
    first, *rest = re.split(r"\[(?:Episode (\d+)|CONTEXT EPISODE)\]", _section(prompt, "CURRENT[ _]MESSAGES?"))
    episodes = [("0", first), *zip(rest[::2], rest[1::2], strict=True)]
    return [(int(number), each) for number, text in episodes if number for each in statements_in(text)]


def _entities(prompt: str) -> Reply:
    episodes: dict[str, set[int]] = {}
    for number, each in _told(prompt):
        for name in (each.person, each.object):
            episodes.setdefault(name, set()).add(number)
    found = [{"name": name, "entity_type_id": 0, "episode_indices": sorted(own)} for name, own in episodes.items()]
    return {"extracted_entities": found}


def _edges(prompt: str) -> Reply:
    def edge(number: int, each: Statement) -> Reply:
        ends = {"source_entity_name": each.person, "target_entity_name": each.object, "episode_indices": [number]}
        return ends | {"relation_type": each.relation.predicate.upper(), "fact": each.sentence, **_times(each)}

    return {"edges": [edge(*each) for each in _told(prompt)]}


def _times(statement: Statement) -> Reply:
    return {"valid_at": statement.start.isoformat(), "invalid_at": None}


def _resolutions(prompt: str) -> Reply:
    known = {each["name"]: each["candidate_id"] for each in json.loads(_section(prompt, "EXISTING ENTITIES"))}
    resolved = [
        {"id": each["id"], "name": each["name"], "duplicate_candidate_id": known.get(each["name"], -1)}
        for each in json.loads(_section(prompt, "ENTITIES"))
    ]
    return {"entity_resolutions": resolved}


def _verdict(prompt: str) -> Reply:
    (new,) = statements_in(_section(prompt, "NEW FACT"))
    offered = (literal_eval(_section(prompt, tag)) for tag in ("EXISTING FACTS", "FACT INVALIDATION CANDIDATES"))
    old = {each["idx"]: statements_in(each["fact"])[0] for facts in offered for each in facts}
    return {
        "duplicate_facts": [index for index, each in old.items() if each == new],
        "contradicted_facts": [index for index, each in old.items() if each.is_rival_of(new)],
    }


def _summaries(prompt: str) -> Reply:
    entities = json.loads(_section(prompt, "ENTITIES"))
    return {"summaries": [{"name": each["name"], "summary": each["summary"][-200:]} for each in entities]}


_ANSWERS: dict[str, Callable[[str], Reply]] = {
    "ExtractedEntities": _entities,
    "ExtractedEdges": _edges,
    "CombinedExtraction": lambda prompt: _entities(prompt) | _edges(prompt),
    "EdgeTimestamps": lambda prompt: _times(statements_in(_section(prompt, "FACT"))[0]),
    "BatchEdgeTimestamps": lambda prompt: {"timestamps": [_times(e) for e in statements_in(_section(prompt, "FACTS"))]},
    "NodeResolutions": _resolutions,
    "EdgeDuplicate": _verdict,
    "SummarizedEntities": _summaries,
}
