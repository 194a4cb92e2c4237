"""Generated people, with hubs and long histories among them. The same number always gives the same person."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import count, islice, product
from random import Random
from typing import NamedTuple, TypeVar

from whilom.tools.bench.statements import COLLECTS, LIVES, REPORTS, WORKS, Message, Statement

T = TypeVar("T")

FACTS_IN_A_MESSAGE = 2
_FIRST_DAY = datetime(2005, 1, 1, tzinfo=UTC)
_SYLLABLES = "ba del fi gor ha jun ka lo mi nor pe ra sol tu ven wi".split()
_THINGS = "stamps coins maps records clocks shells prints cameras teapots postcards fossils radios".split()
_AT_THE_HUB = 0.2
_RESTLESS_EVERY, _MOVES_OF_THE_RESTLESS = 500, 100
_PEOPLE_IN_A_THREAD = 20
_FIRST_NEWCOMER = 300_100


def _words(syllables: int, ending: str) -> list[str]:
    words = ["".join(each).capitalize() + ending for each in product(_SYLLABLES, repeat=syllables)]
    return Random(ending).sample(words, len(words))


_FIRST_NAMES, _SURNAMES, _PLACES, _FIRMS = _words(2, "na"), _words(3, "sen"), _words(2, "burg"), _words(3, "tek")
HUB = _FIRMS[0]


class Question(NamedTuple):
    text: str
    evidence: tuple[str, ...]
    """The sentences of the facts that answer it."""


def name(person: int) -> str:
    """Distinct for a million people, of whom many share a first name or a surname."""
    lap, surname = divmod(person, len(_SURNAMES))
    return f"{_FIRST_NAMES[(lap + surname) % len(_FIRST_NAMES)]} {_SURNAMES[surname]}"


def life(person: int) -> list[Statement]:
    """It ends with their present home, employer, manager and pastime."""
    chance, who = Random(person), name(person)
    moves = _MOVES_OF_THE_RESTLESS if person % _RESTLESS_EVERY == _RESTLESS_EVERY // 10 else 2
    *days, settled = [_FIRST_DAY + timedelta(day) for day in sorted(chance.sample(range(7_000), moves + 1))]
    homes = zip(chance.sample(_PLACES, moves), days, [*days[1:], None], strict=True)
    employer = HUB if chance.random() < _AT_THE_HUB else _FIRMS[chance.randint(1, min(9 + person // 20, 4_000))]
    return [
        *(Statement(who, LIVES, *home) for home in homes),
        Statement(who, WORKS, employer, settled),
        Statement(who, REPORTS, name(_manager(person)), settled),
        Statement(who, COLLECTS, chance.choice(_THINGS), settled),
    ]


def messages(first_person: int = 0) -> Iterator[Message]:
    """With no end."""
    told = ((person, statement) for person in count(first_person) for statement in life(person))
    for number, pair in enumerate(in_batches(told, FACTS_IN_A_MESSAGE)):
        statements, thread = tuple(each for _, each in pair), f"thread-{pair[0][0] // _PEOPLE_IN_A_THREAD}"
        yield Message(f"message-{first_person}-{number}", thread, max(each.start for each in statements), statements)


def news() -> Iterator[Message]:
    """Of people whom no store has heard of."""
    return messages(_FIRST_NEWCOMER)


def people_within(facts: int) -> int:
    """How many people's lives the first so many facts hold whole."""
    for person in count():
        if (facts := facts - len(life(person))) < 0:
            break
    return person


def questions(people: int, seed: int) -> Iterator[Question]:
    """With no end. Every third takes two hops."""
    chance = Random(seed)
    while True:
        home, *_ = life(chance.randrange(people))[-4:]
        yield Question(f"Where does {home.person} live?", (home.sentence,))
        _, job, *_ = life(chance.randrange(people))[-4:]
        yield Question(f"Who is the employer of {job.person}?", (job.sentence,))
        person = chance.randrange(1, people)
        line, home = life(person)[-2], life(_manager(person))[-4]
        yield Question(f"Where does the person that {line.person} reports to live?", (line.sentence, home.sentence))


def questions_at_the_hub(people: int, seed: int) -> Iterator[Question]:
    chance = Random(seed)
    while True:
        if (job := life(chance.randrange(people))[-3]).object == HUB:
            yield Question(f"Does {job.person} work at {HUB}?", (job.sentence,))


def tiny_space(number: int) -> tuple[list[Message], Question]:
    """Ten facts, of two people."""
    person = next(each for each in count(2 * number) if len(life(each)) + len(life(each + 1)) == 10)
    home = life(person)[-4]
    return list(islice(messages(person), 5)), Question(f"Where does {home.person} live?", (home.sentence,))


def in_batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def _manager(person: int) -> int:
    return person // 8 if person else 1
