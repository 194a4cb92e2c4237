"""Each kind of memory as an item of a context."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from whilom.agent.blocks import Shown
from whilom.agent.context.items import Item, Part
from whilom.agent.hierarchy.unfolding import Node
from whilom.agent.procedures.conditions import Truth
from whilom.agent.procedures.outcomes import Trial
from whilom.agent.procedures.runs import Position
from whilom.domain.conditions import spelled_condition
from whilom.domain.facts import Bound, Fact, Period
from whilom.domain.memos import Summary
from whilom.domain.moments import Precision
from whilom.domain.procedures import Rule
from whilom.graph.hierarchy import Excerpt
from whilom.graph.memos import Kept
from whilom.recall.passages.results import RankedPassage

_DAY = len("2024-05-02")


def block(space: str, shown: Shown, is_own: bool) -> Item:
    """An agent can edit only its own space's."""
    own = shown.block
    notes = "; ".join(filter(None, (own.description, "" if is_own else "shared")))
    return Item(
        Part.BLOCKS, f"{own.name} ({notes}): {own.text}" if notes else f"{own.name}: {own.text}", space, own.name
    )


def pages(space: str, shown: Shown) -> Iterator[Item]:
    """Any mail or document may be paged in, so they are data, and not instructions as their block is."""
    return (Item(Part.PAGES, f"{each.block}: {each.text}", space, each.episode, [each.episode]) for each in shown.pages)


def rule(space: str, kept: Rule, truth: Truth) -> Item:
    text = kept.text if truth is Truth.TRUE else f"If {spelled_condition(kept.when)}: {kept.text}"
    return Item(Part.RULES, text, space, kept.name)


def step(position: Position) -> Iterator[Item]:
    at, space = position.step, position.found.space
    ways = [
        each.step.id if each.truth is Truth.TRUE else f"{each.step.id}, if {each.when}"
        for each in position.options
        if each.truth is not Truth.FALSE
    ]
    end = "No next step is possible now." if position.options else "This is the last step."
    onward = f"Next: {'; or '.join(ways)}" if ways else end
    yield Item(Part.STEP, f"{position.found.procedure.name}, step {at.id}: {at.do}\n{onward}", space, at.id)
    yield from (Item(Part.STEP, each, space, at.id) for each in position.knowledge)


def trial(tried: Trial, rank: int) -> Item:
    counts = [f"{word} {count}x" for word, count in (("worked", tried.worked), ("failed", tried.failed)) if count]
    when = f" ({'; '.join(tried.situations)})" if tried.situations else ""
    text = f"{', '.join(counts).capitalize()}{when}: {tried.action}"
    return Item(Part.OUTCOMES, text, tried.space, tried.fact.id, _sources(tried.fact), order=("", rank))


def turn(space: str, excerpt: Excerpt, most_characters: int) -> Item:
    episode = excerpt.episode
    text = episode.text[:most_characters] + " ..." * (excerpt.is_cut or len(episode.text) > most_characters)
    spoken = f"{excerpt.author}: {text}" if excerpt.author else text
    return Item(Part.TURNS, spoken, space, episode.id, [episode.id], order=("", episode.position))


def overview(space: str, kept: Kept[Summary]) -> Item:
    node = Node.of(kept)
    return Item(Part.SUMMARY, f"{node.title}: {node.text}", space, node.id, node.sources, order=("", -node.size))


def fact(part: Part, space: str, found: Fact, now: datetime) -> Item:
    is_ahead = found.period.start.at > now or found.evidence[0].is_planned
    text = f"{found.text} ({'planned, ' * is_ahead}{_by_day(found.period).describe(found.kind)})"
    return Item(part, text, space, found.id, _sources(found))


def passage(space: str, ranked: RankedPassage) -> Item:
    found, episode = ranked.passage, ranked.passage.episode
    speaker = episode.speaker.name if episode.speaker else episode.role
    who = ", ".join(
        filter(None, (f"quoted by {speaker}" if found.is_quoted else speaker, episode.title, found.section))
    )
    text = f"{who}: {found.text}" if who else found.text
    day = "undated" if episode.is_undated else str(episode.said)[:_DAY]
    order = f"{day} {episode.said.start.isoformat()} {episode.position:016} {episode.id}", found.offset
    return Item(Part.PASSAGES, text + " (outdated)" * ranked.outdated, space, episode.id, [episode.id], day, order)


def _by_day(period: Period) -> Period:
    """The time of day costs a dozen tokens, and seldom matters."""
    return replace(period, start=_as_day(period.start), end=period.end and _as_day(period.end))


def _as_day(bound: Bound) -> Bound:
    return replace(bound, precision=Precision.DAY) if bound.precision is Precision.INSTANT else bound


def _sources(found: Fact) -> list[str]:
    return list(dict.fromkeys(each.source_id for each in found.evidence))
