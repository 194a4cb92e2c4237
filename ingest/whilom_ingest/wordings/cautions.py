"""Reasons not to read a draft as a predicate that only its words suggest."""

from enum import Enum, auto

import regex

from whilom.domain.claims import Kind
from whilom.domain.predicates import Predicate
from whilom_ingest.drafts import Draft, Tense
from whilom_ingest.wordings.english import is_a_cause, is_habitual
from whilom_ingest.wordings.roles import Parts, core_roles, fills, names_only_the_holder

_BRIEFLY = regex.compile(
    r"(?i)\b(for (the|an?|one|two|three|a few|a couple of|\d) (long )?(hour|day|night|weekend|week|summer)s?"
    r"|(for|on) (an? |my |our )?(\w+ )?(holiday|vacation|trip|visit|drinks?|call|walk|meeting|appointment)"
    r"|(for|at|before|after|during) (an? |my |our )?(\w+ )?(breakfast|lunch(time)?|dinner|coffee)"
    r"|temporarily|briefly|for a (bit|moment)|in (my|a) dreams?)\b"
)
_BY_THE_CLOCK = regex.compile(
    r"(?i)\b((at|around|by|before|after) (about |around )?(noon|midday|midnight|dawn|half past|(a )?quarter (past|to))"
    r"|at (about |around )?(\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)(?! of\b)"
    r"|\d\d?([:.]\d\d)? ?[ap]\.?m|\d\d?:\d\d|o.clock|for( \w+){1,3} (minute|hour)s?"
    r"|tonight|(this|in the) (morning|afternoon|evening))\b"
)
_PUNCTUALITY = regex.compile(
    r"(?i)\b(on time|(earlier|later|sooner) than usual|(?<!\b(an?|the|my|our|his|her|their|in|since) )(early|late)"
    r"(?!-| (in|last|next|this (year|month|spring|summer|autumn|fall|winter)|\d+|(?-i:(?!I\b|\w+day)\p{Lu}))))\b"
)
"""Not the "early" of "early in 2020" or "an early employee"."""
_INDEFINITE = regex.compile(r"(an?|some) ")
_NEXT_CLAUSE = regex.compile(
    r"(?i); |\b(?:because|although|which|where|(?:and|but|so|as|since) (?=(?:i|we|s?he|they)\b))"
)
_IN_A_YEAR = regex.compile(r"(?:\b(?:in|of|the|from|until|\p{Lu}\p{L}+) |\d, |\()(?:1\d|20)\d\d\b")
_FOR_A_DAY = regex.compile(
    r"(?i)(?<!\b(?:as of|from|starting|since) )"
    r"\b(today|tomorrow|this week(end)?|on (mon|tues|wednes|thurs|fri|satur|sun)days?)\b"
)


class Effect(Enum):
    HOLDS = auto()
    STARTS = auto()
    ENDS = auto()


def parts_suit(parts: Parts, predicate: Predicate, effect: Effect) -> bool:
    if predicate.kind is Kind.EVENT:
        # A prize that goes to someone pays no visit.
        if any(part.role == "person" and part.type == "thing" for part in parts[:1]):
            return False
        return sum(part.role in predicate.roles for part in parts) >= min(2, len(core_roles(predicate)))
    if effect is Effect.ENDS and names_only_the_holder(parts, predicate):
        return True
    # People are joined, left and adopted too, without becoming groups or property.
    untyped = [name for name in core_roles(predicate)[1:] if name in predicate.roles]
    untyped = [name for name in untyped if not predicate.roles[name].type]
    is_about_someone = any(part.role in untyped and part.type == "person" for part in parts)
    return fills(parts, predicate) and not (is_about_someone and effect is not Effect.HOLDS)


def tense_suits(draft: Draft, predicate: Predicate, effect: Effect) -> bool:
    if effect is Effect.HOLDS and predicate.kind is Kind.STATE:
        is_dated = bool(draft.end or regex.search(r"\d{4}", draft.start))
        return is_dated or not (draft.kind is Kind.EVENT and draft.tense is Tense.PAST)
    is_habit = draft.tense is Tense.PRESENT and is_habitual(draft.predicate.replace("_", " "))
    is_history = effect is not Effect.HOLDS and _is_undated_history(draft)
    return not is_habit and not is_history and not (effect is Effect.STARTS and draft.ended)


def is_passing(draft: Draft, effect: Effect) -> bool:
    """A weekend away is no change of home, and joining someone on a walk is no change of job."""
    if effect is Effect.HOLDS:
        return _FOR_A_DAY.search(draft.quote) is not None
    settings = [part for part in draft.parts if part.role in ("for", "at", "on", "in")]
    is_occasion = any(p.type == "thing" or (effect is Effect.ENDS and p.role != "for") for p in settings)
    has_object = any(part.role == "object" and not part.text.endswith("job") for part in draft.parts)
    clause = _own_clause(draft)
    is_errand = any(signs.search(clause) for signs in (_BRIEFLY, _BY_THE_CLOCK, _PUNCTUALITY))
    # Whoever leaves "a message" or "some food" never belonged to it.
    is_left_behind = effect is Effect.ENDS and any(
        p.role == "object" and _INDEFINITE.match(p.text) for p in draft.parts
    )
    return is_errand or (has_object and (is_occasion or is_left_behind))


def _is_undated_history(draft: Draft) -> bool:
    """A change that a life story tells with no date was not made today."""
    subject = "".join(part.text.lower() for part in draft.parts[:1])
    is_a_story = subject in ("he", "she", "it", "they") or (subject != "i" and _IN_A_YEAR.search(draft.quote))
    return draft.tense is Tense.PAST and not (draft.start or draft.end or draft.ended) and bool(is_a_story)


def _own_clause(draft: Draft) -> str:
    """Whoever quit because they had to work late has still quit."""
    names = [part.text for part in draft.parts[1:] if not is_a_cause(part.role)]
    clauses = [clause for clause in _NEXT_CLAUSE.split(draft.quote) if any(name in clause for name in names)]
    return " ".join(clauses) or draft.quote
