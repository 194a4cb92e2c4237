"""An agent's memory: blocks, hierarchies, rules and runs."""

from collections.abc import Callable, Iterable

from whilom.tools.wording.text import block as headed
from whilom.tools.wording.text import instant, printable
from whilom.v1 import blocks_pb2, context_pb2, hierarchy_pb2, knowledge_pb2, procedures_pb2

_TRUTHS = {procedures_pb2.TRUTH_TRUE: "true", procedures_pb2.TRUTH_FALSE: "false"}
_LONGEST_EXCERPT = 240

Fence = Callable[[Iterable[str]], list[str]]
"""For the lines that are data among instructions."""


def lines(text: str) -> str:
    """Text of several lines, with nothing in it that a terminal would obey."""
    return "\n".join(map(printable, text.expandtabs().splitlines()))


def omission(source: context_pb2.Omission) -> str:
    part = context_pb2.ContextPart.Name(source.part).removeprefix("CONTEXT_PART_").lower()
    return f"left out of {part}: {f'{source.count:,}, ' if source.count else ''}{source.reason}"


def block(source: blocks_pb2.Block, fence: Fence = list) -> str:
    size = len(source.text) + sum(len(each.text) for each in source.pages)
    notes = [
        source.description,
        f"in thread {source.thread}" if source.thread else "",
        f"version {source.version}",
        f"{size:,} of {source.limit:,} characters",
        f"expires {instant(source.expire_time)}" if source.HasField("expire_time") else "",
    ]
    pages = (f"paged in from {each.episode_id}: {each.text}" for each in source.pages)
    return headed(f"{source.name} ({'; '.join(filter(None, notes))})", *source.text.splitlines(), *fence(pages))


def node(source: knowledge_pb2.Node) -> str:
    notes = [each.text for each in source.notes]
    if source.layer == knowledge_pb2.LAYER_ENTITY:
        return headed(source.title + (f" (parts: {source.size:,})" if source.size else ""), *notes)
    if source.layer == knowledge_pb2.LAYER_EPISODE:
        cut = source.text if len(source.text) <= _LONGEST_EXCERPT else f"{source.text[:_LONGEST_EXCERPT]} ..."
        return printable(f"{source.id} ({', '.join(filter(None, (source.title, source.time[:10])))}): {cut}")
    if not source.text:
        return f"{source.id}  (its summary is being written)"
    return headed(f"{source.id}  {source.title} (episodes: {source.size:,})", source.text)


def unfolded(response: hierarchy_pb2.UnfoldResponse) -> str:
    own = [node(response.node)] if response.HasField("node") else []
    return "\n".join([*own, *(f"- {node(each)}" for each in response.children)])


def rule(source: procedures_pb2.Rule) -> str:
    when = [f"when {source.when}: {_TRUTHS.get(source.applies, 'unknown')}"] if source.when else []
    return headed(f"{source.name}: {source.text}", *when)


def procedure(source: procedures_pb2.Procedure) -> str:
    return printable(f"{source.name}  version {source.version} in {source.space}  {source.description}".strip())


def proposal(source: procedures_pb2.Proposal) -> str:
    return headed(f"{source.id}  {source.procedure}, step {source.step} (from {source.space})", f"+ {source.lesson}")


def run(source: procedures_pb2.Run, fence: Fence = list) -> str:
    details = [*source.instruction.splitlines(), *(f"know: {each}" for each in source.knowledge)]
    details += fence(map(_trial, source.trials))
    for each in source.next:
        label = "not possible" if each.possible == procedures_pb2.TRUTH_FALSE else "next"
        when = f", if {each.when} ({_TRUTHS.get(each.possible, 'unknown')})" if each.when else ""
        details.append(f"{label}: {each.step}{when}")
    return headed(f"{source.procedure}, step {source.step}" + ("" if source.next else " (the last)"), *details)


def _trial(source: procedures_pb2.Trial) -> str:
    situations = f" ({'; '.join(source.situations)})" if source.situations else ""
    return f"worked {source.worked:,}, failed {source.failed:,}{situations}: {source.action}"
