"""Made-up messages, claims and questions, for the scripts that measure a service."""

from random import Random
from typing import Any

PEOPLE = [f"{a} {b}" for a in "Mira Oren Ada Noor Ines Remo Lu Sam".split() for b in "Sand Lee Bell Okoro Vik".split()]
_PLACES = "Porto Lisbon Oslo Ghent Turku Braga Leeds Cork Graz Lyon".split()
_FIRMS = "Halden Norvik Atlas Corvo Ember Fjord".split()


def message(chance: Random) -> dict[str, str]:
    person, other = chance.sample(PEOPLE, 2)
    place, firm, year = chance.choice(_PLACES), chance.choice(_FIRMS), chance.randint(2010, 2024)
    texts = (
        f"I moved to {place} in {year}, and the new flat on street {chance.randint(1, 999)} is close to the river.",
        f"{other} has worked at {firm} since March {year}. We talked for {chance.randint(5, 90)} minutes about it.",
        f"Last week I met {other} in {place}, and we agreed to review order {chance.randint(1, 9999)} on Friday.",
    )
    return {"text": chance.choice(texts), "speaker": person, "thread": f"chat-{chance.randrange(3)}"}


def claim(chance: Random, person: str = "") -> dict[str, Any]:
    predicate, role, names = chance.choice((("lives_in", "place", _PLACES), ("works_at", "employer", _FIRMS)))
    mentions = [
        {"role": "person", "name": person or chance.choice(PEOPLE)},
        {"role": role, "name": chance.choice(names)},
    ]
    since = f"{chance.randint(2010, 2024)}-{chance.randint(1, 12):02}"
    return {"predicate": predicate, "mentions": mentions, "valid_from": since}


def question(chance: Random) -> str:
    return chance.choice(("Where does {} live?", "Who met {} last year?", "Where has {} worked?")).format(
        chance.choice(PEOPLE)
    )
