"""Measure how many summaries 1% more episodes redo, and how many tokens a context really has.

    uv run scripts/measure_agent_memory.py FOLDER... [--tokenizer NAME]...

Each folder has an episodes.jsonl and a questions.jsonl. It needs a running service, and deletes its own spaces.
"""

import argparse
import json
import time
import uuid
from collections import defaultdict
from collections.abc import Iterator
from math import ceil
from pathlib import Path
from statistics import mean, median
from typing import Any

from tokenizers import Tokenizer

from whilom.client import Client, Space
from whilom.v1.knowledge_pb2 import LAYER_TRACE

_QUESTIONS = 25
_STEPS = 10


def lines_of(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def summaries(space: Space, node: str = "") -> Iterator[tuple[str, str, int]]:
    """One that is written again differs in its size, even if its words do not."""
    for each in space.unfold(node).children:
        yield each.id, each.text, each.size
        if each.layer != LAYER_TRACE:
            yield from summaries(space, each.id)


def shares_redone(space: Space, episodes: list[dict[str, Any]]) -> Iterator[float]:
    """Several steps, since a summary waits until its group has grown, and one step may redo none by luck.

    The summaries of new groups count as redone.
    """
    step = ceil(len(episodes) / (100 + _STEPS))
    early = len(episodes) - _STEPS * step
    space.update(consolidate=True)
    space.add_episodes(episodes[:early])
    space.wait()
    before = set(summaries(space))
    for first in range(early, len(episodes), step):
        space.add_episodes(episodes[first : first + step])
        space.wait()
        after = set(summaries(space))
        yield len(after - before) / len(before)
        before = after


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--tokenizer", action="append", default=[], help="A name on Hugging Face.")
    given = parser.parse_args()
    tokenizers = {name: Tokenizer.from_pretrained(name) for name in given.tokenizer}
    counts, times, shares = defaultdict[str, list[int]](list), list[float](), list[float]()
    with Client() as client:
        for folder in given.folders:
            space = client.space(f"measure-{uuid.uuid4().hex[:8]}")
            shares += (steps := list(shares_redone(space, lines_of(folder / "episodes.jsonl"))))
            print(f"{folder.name}: redone at each step: {', '.join(f'{each:.1%}' for each in steps)}", flush=True)
            for question in lines_of(folder / "questions.jsonl")[:_QUESTIONS]:
                started, context = time.perf_counter(), space.context(question["question"], budget=1_500)
                times.append(time.perf_counter() - started)
                counts["the estimate"].append(context.tokens)
                for name, tokenizer in tokenizers.items():
                    counts[name].append(len(tokenizer.encode(context.text, add_special_tokens=False)))
            space.delete()
    print(f"Summaries redone by 1% more episodes: {mean(shares):.1%} on average, {max(shares):.1%} at most")
    for name, own in counts.items():
        print(f"Tokens of a context of 1,500, by {name}: {mean(own):,.0f} on average, {max(own):,} at most")
    print(f"A context takes {1000 * median(times):.0f} ms (median of {len(times)})")


if __name__ == "__main__":
    main()
