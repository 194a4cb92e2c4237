"""Finds the kind of thing that a standing rule is about, with all that narrows it: "refunds over 100 euros"."""

import regex

from whilom_ingest.local.dictionary import Dictionary
from whilom_ingest.wordings.english import PREPOSITIONS

_NARROWING = "|".join(sorted({*PREPOSITIONS, "who", "that", "which", "worth", r"(?:\w+er|more|less) than", r"\w+ing"}))
_CLAUSE_WORDS = (
    r"(?:I|i|we|you|he|she|it|they|but|so|will|would|should|could|can|cannot|may|might|do|does|did|\w+n['\u2019]t"
    r"|no|not|never|hardly|rarely|seldom|used|maybe|perhaps|probably|possibly|apparently|if|unless)\b"
)
_KIND = regex.compile(
    r"(?:^|(?<=, ))(?:(?P<each>(?i:any|every|each)) |(?i:all) )?(?:(?P<modifiers>[\p{L}-]+) ){0,2}?(?P<head>\p{L}+)"
    rf" (?:{_NARROWING})(?: (?!{_CLAUSE_WORDS})[^\s;:]*[^\s,;:]){{1,8}}?"
    r"(?= (?:(?:always|also|now|still) )?(?P<verb>needs?|requires?|must|shall)\b)"
)


def narrowed_kinds(sentence: str, dictionary: Dictionary) -> list[tuple[int, int]]:
    """Their offsets. Without its threshold a rule is false, and the parser seldom keeps the two together."""
    return [found.span() for found in _KIND.finditer(sentence) if _is_a_kind(found, dictionary)]


def _is_a_kind(found: regex.Match[str], dictionary: Dictionary) -> bool:
    head = found["head"].lower()
    if not all(word.isupper() or dictionary.knows(word.lower()) for word in found.captures("modifiers")):
        return False
    if found["each"]:
        return dictionary.knows(head)
    is_plural = head.endswith("s") and (dictionary.knows(head) or bool(dictionary.inflected_verb(head)))
    return (is_plural or head in ("people", "children", "staff")) and not found["verb"].endswith("s")
