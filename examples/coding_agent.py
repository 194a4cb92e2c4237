"""A coding agent unfolds a pack of Whilom's own modules, and reaches the file on a topic in three calls.

    uv run examples/coding_agent.py [TOPIC]    # with `whilom serve` running

At each level it takes the part whose name or notes speak of the topic. A real one would let its LLM choose.
"""

import ast
import sys
import uuid
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from whilom.client import Client

ROOT = Path(__file__).parents[1]
SOURCES = {"service": ROOT / "service/whilom", "ingest": ROOT / "ingest/whilom_ingest"}


def purpose(file: Path) -> str:
    return (ast.get_docstring(ast.parse(file.read_bytes())) or "").split("\n")[0]


def names_of(paths: Iterable[Path]) -> str:
    return "Has " + ", ".join(dict.fromkeys(each.stem for each in paths))


def facts_of(part: str, whole: str, notes: str) -> Iterator[dict[str, Any]]:
    yield {"predicate": "part_of", "roles": {"part": part, "whole": whole}}
    yield {"predicate": "is_for", "roles": {"code": part}, "text": notes}


def pack_of_modules() -> dict[str, Any]:
    """Subsystems, their packages, and those packages' files. The note on each names what is in it."""
    facts: list[dict[str, Any]] = []
    for subsystem, root in SOURCES.items():
        packages = {each: sorted(each.rglob("[!_]*.py")) for each in sorted(root.glob("[!_]*/")) if each.name != "v1"}
        facts += facts_of(subsystem, "Whilom", names_of(chain(packages, *packages.values())))
        for package, files in packages.items():
            notes = f"{purpose(package / '__init__.py')} {names_of(files)}"
            facts += facts_of(f"{root.name}.{package.name}", subsystem, notes)
            for file in files:
                facts += facts_of(str(file.relative_to(ROOT)), f"{root.name}.{package.name}", purpose(file))
    return {"facts": facts}


topic = sys.argv[1] if len(sys.argv) > 1 else "mbox"
with Client() as client:
    code = client.space(sys.argv[2] if len(sys.argv) > 2 else f"code-{uuid.uuid4().hex[:6]}")
    code.load_pack(pack_of_modules())
    node = ""
    for call in (1, 2, 3):
        parts = code.unfold(node).children
        said = {each.title: " ".join([each.title, *(note.text for note in each.notes)]).lower() for each in parts}
        node = max(said, key=lambda title: (topic in title, said[title].count(topic)))
        print(f"Call {call}: of {len(parts)} parts, {node}")
