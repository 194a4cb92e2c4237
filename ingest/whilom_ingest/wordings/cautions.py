"""Reasons not to read a draft as a predicate that only its words suggest."""

from enum import Enum, auto

import regex

from whilom.domain.claims import Kind
from whilom.domain.ontology import Predicate
from whilom_ingest.drafts import Draft, Tense
from whilom_ingest.wordings.english import is_habitual
from whilom_ingest.wordings.roles import Parts, core_roles, fills

_BRIEFLY = regex.compile(
    r"(?i)\b(for (the|an?|one|two|three|a few|a couple of|\d) (long )?(hour|day|night|weekend|week|summer)s?"
    r"|(for|on) (an? |my |our )?(\w+ )?(holiday|vacation|trip|visit|lunch|dinner|drinks?|call|walk|meeting)"
    r"|at (\d\d?(:\d\d)?( ?[ap]m)?|noon|midnight|dawn)|early(?! \w)|temporarily|tonight"
    r"|(this|in the) (morning|afternoon|evening)|in (my|a) dreams?)\b"
)
_FOR_A_DAY = regex.compile(r"(?i)\b(today|tomorrow|this week(end)?|on (mon|tues|wednes|thurs|fri|satur|sun)days?)\b")


class Effect(Enum):
    HOLDS = auto()
    STARTS = auto()
    ENDS = auto()


def parts_suit(parts: Parts, predicate: Predicate, effect: Effect) -> bool:
    if predicate.kind is Kind.EVENT:
        return sum(part.role in predicate.roles for part in parts) >= min(2, len(core_roles(predicate)))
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
    return not is_habit and not (effect is Effect.STARTS and draft.ended)


def is_passing(draft: Draft, effect: Effect) -> bool:
    """A weekend away is no change of home, and joining someone on a walk is no change of job."""
    if effect is Effect.HOLDS:
        return _FOR_A_DAY.search(draft.quote) is not None
    settings = [part for part in draft.parts if part.role in ("for", "at", "on", "in")]
    is_occasion = any(p.type == "thing" or (effect is Effect.ENDS and p.role != "for") for p in settings)
    has_object = any(part.role == "object" and not part.text.endswith("job") for part in draft.parts)
    return _BRIEFLY.search(draft.quote) is not None or (has_object and is_occasion)
