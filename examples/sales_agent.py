"""A sales agent follows a script that it cannot change, and learns from one customer without telling the next of them.

    uv run examples/sales_agent.py    # with `whilom serve` running

What the agent says is written out here. A real one would give each context to its LLM.
"""

import sys
import uuid
from pathlib import Path

from whilom.client import Client, WhilomError

prefix = sys.argv[1] if len(sys.argv) > 1 else f"sales-{uuid.uuid4().hex[:6]}-"
SCRIPT, LESSONS = f"{prefix}script", f"{prefix}lessons"
SHARED = [SCRIPT, LESSONS]

with Client() as client:
    script, lessons = client.space(SCRIPT), client.space(LESSONS)
    script.set_procedure(Path(__file__).with_name("sales_call.yaml").read_text(encoding="utf-8"))
    script.update(frozen=True)
    lessons.set_rule("honesty", "Promise nothing that the plan does not have.")

    def call_up_to_the_objection(name: str, need: str, objection: str) -> None:
        """Each customer has a space of their own."""
        memory = client.space(prefix + name.lower())
        memory.advance("call", start="sales-call", also=SHARED)
        for words, step in ((need, "pitch"), (objection, "objection")):
            memory.remember(words, thread="call", role="user", speaker=name)
            memory.advance("call", step, also=SHARED)
        memory.wait()
        print(f"\n=== What the agent is told in its call with {name}")
        print(memory.context(thread="call", budget=500, also=SHARED).text)

    call_up_to_the_objection("Mira", "I keep bees in Ghent. I prefer email.", "That is too expensive for me.")
    for rebuttal, worked in (("Say that rivals cost more.", False), ("Offer a month's trial for nothing.", True)):
        lessons.record_outcome("sales-call", "objection", rebuttal, worked=worked, situation="price", also=[SCRIPT])
    client.space(f"{prefix}mira").advance("call", "close", also=SHARED)

    call_up_to_the_objection("Oren", "I run a shipyard. I dislike subscriptions.", "It costs too much.")
    try:
        client.space(f"{prefix}oren").advance("call", "close", also=SHARED)
    except WhilomError as error:
        print(f"\nRefused: {error}")
