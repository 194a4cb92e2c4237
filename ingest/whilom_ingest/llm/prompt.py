"""What the model is shown. It never sees the graph, so a prompt does not grow with it."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from whilom.domain.claims import Kind
from whilom.domain.episodes import Window
from whilom.domain.ontology import Ontology, starter_ontology
from whilom.domain.predicates import Predicate, Role
from whilom.providers.completions import json_schema
from whilom_ingest.drafts import ALSO_CALLED
from whilom_ingest.llm.reply import Facts


def instructions(ontology: Ontology) -> str:
    """The same for every window of a space, and up to its types for every space, so that providers can cache it."""
    types = ["Types: person, organisation, place, thing; for literals value or date."]
    types += [f"Also {name}{each.description and ': '}{each.description}" for name, each in ontology.types.items()]
    heading = "Predicates (list no fact that fits none of them):" if ontology.strict else "Predicates:"
    predicates = (_describe(name, predicate) for name, predicate in ontology.offered().items())
    return _preamble() + "\n".join(
        [*types, heading, f"{ALSO_CALLED}(thing, name): a nickname or short name", *predicates]
    )


def transcript(window: Window) -> str:
    """JSON on each line, so that no text can pass itself off as another speaker's."""
    lines, title = [], ""
    for number, passage in (*((0, each) for each in window.context), *enumerate(window.passages, start=1)):
        episode = passage.episode
        if episode.title != title:
            lines.append(_line({"title": (title := episode.title)}))
        lines.append(_line([number, episode.author.name if episode.author else episode.role, passage.text]))
    return "\n".join(lines)


def estimate_tokens(windows: Iterable[Window], ontology: Ontology) -> int:
    """Of the prompts with their schemas, at four bytes a token."""
    fixed = len((instructions(ontology) + _line(json_schema(Facts))).encode())
    return sum(fixed + len(transcript(window).encode()) for window in windows) // 4


def _describe(name: str, predicate: Predicate) -> str:
    """The starter's names say what they mean, so only a space's own predicates are explained."""
    roles = predicate.roles or dict.fromkeys((*predicate.one_per, *predicate.identified_by), Role())
    if predicate == starter_ontology().predicates.get(name):
        return f"{name}({', '.join(roles)})"
    typed = (
        f"{role}: {sort}" if (sort := "|".join(each.choices) or each.type) else role for role, each in roles.items()
    )
    event = " (event)" if predicate.kind is Kind.EVENT else ""
    return f"{name}({', '.join(typed)}){event}{predicate.description and ': '}{predicate.description}"


def _line(fields: object) -> str:
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))


@cache
def _preamble() -> str:
    return files(__package__).joinpath("instructions.txt").read_text(encoding="utf-8")
