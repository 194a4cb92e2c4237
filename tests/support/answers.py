"""What the scripted model replies to an Ask, and what comes of it."""

import json
from types import SimpleNamespace

from support.scripted_model import content


def items(call):
    return [line for line in call.lines if "ref" in line]


def cite(call, words, kind=""):
    """The first item that shows these words, with them as its quote."""
    ref = next(each["ref"] for each in items(call) if words in each.get("text", "") and each["ref"].startswith(kind))
    return {"ref": ref, "quote": words}


def replies(*sentences, **state):
    """A sentence is its text, then its evidence. Keywords make the state of a further step."""
    drafts = [{"evidence": evidence, "text": text} for text, *evidence in sentences]
    return content(json.dumps({"sentences": drafts, "next": state or None}))


def says(text, *quotes):
    return lambda call: replies((text, *(cite(call, each) for each in quotes)))


def goes_on(question, *keep, **state):
    return lambda call: replies(question=question, keep=[cite(call, each)["ref"] for each in keep], **state)


def gives_up(_call):
    return replies()


def play(model, *scripts):
    """One script for each call. The last is repeated."""
    model.calls.clear()
    model.script = lambda call: scripts[min(len(model.calls), len(scripts)) - 1](call)


def gathered(events):
    *earlier, last = events
    kinds = [each.WhichOneof("event") for each in (*earlier, last)]
    assert kinds == [*["step"] * kinds.count("step"), *["sentence"] * kinds.count("sentence"), "outcome"]
    sentences = [each.sentence for each in earlier if each.HasField("sentence")]
    return SimpleNamespace(
        steps=[each.step for each in earlier if each.HasField("step")],
        sentences=sentences,
        texts=[each.text for each in sentences],
        outcome=last.outcome,
    )


def source_ids(citations):
    return sorted({each.source_id for each in citations})
