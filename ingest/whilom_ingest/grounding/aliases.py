"""The other names that a text gives: "call me Mo", "also known as", an abbreviation in brackets."""

from collections.abc import Iterator

import regex

from whilom.domain.claims import ALIAS, Claim, Mention, Participant
from whilom.domain.episodes import Passage, Window
from whilom.domain.identifiers import digest, normal_name
from whilom_ingest.dates import find_dates
from whilom_ingest.drafts import ALSO_CALLED, Draft, DraftPart, Tense
from whilom_ingest.grounding.drops import Drop, UngroundedError
from whilom_ingest.grounding.mentions import is_unnamed, mention
from whilom_ingest.grounding.source import Source

_WORD = r"\p{Lu}[\p{L}\p{M}\p{N}&-]*+"
_NAME = rf"{_WORD}(?: {_WORD}){{0,5}}"
_QUOTED_NAME = rf"[\"'\p{{Pi}}]?(?P<alias>{_NAME})[\"'\p{{Pf}}]?"
_OWN = regex.compile(
    r"(?:^|(?<=[.!,;:\n-] ?)|(?<=\b(?:but|and|so) ))"
    r"(?i:(?:(?:please|just|you can|you may|everyone|people|(?:my )?friends) )*calls? me|i go by)"
    rf" {_QUOTED_NAME}(?= ?(?:$|[.!,;\n)])| (?:for short|please|and|instead|now)\b)"
)
_KNOWN_AS = regex.compile(
    # After any word but these, the name may only end a longer phrase: "a designer from Lisbon, also known as Nita".
    r"(?<=(?:^|[.!?:;\n]|\b(?:and|but|met|meet|hired|joined))\s{0,3}(?:the )?)"
    rf"(?P<name>{_NAME}(?: (?:of|for|de|van|von)(?: the)? {_NAME})?)"
    rf"(?:, | \(| is | )(?:(?:also|better) known as|also called|a\.?k\.?a\.?|goes by) {_QUOTED_NAME}"
    r"(?= ?(?:$|[.!,;\n)]))"
)
_BRACKETED = regex.compile(r" ?\( ?(?P<alias>\p{Lu}[\p{Lu}&]{1,9}) ?\)")
_LINKS = frozenset({"of", "for", "and", "the", "de", "du", "des", "für", "und", "&"})
_NO_NAMES = frozenset({"asap", "back", "later", "now", "anytime", "maybe", "crazy", "please", "soon", "sometime"})


def alias_drafts(window: Window) -> Iterator[Draft]:
    """Those that code can find, whichever extractor reads the rest."""
    for number, passage in enumerate(window.passages):
        for quote, name, alias in _found(passage):
            if alias.casefold() not in _NO_NAMES and not find_dates(alias, passage.episode.said, Tense.FUTURE):
                yield Draft(number, quote, ALSO_CALLED, (DraftPart("thing", name), DraftPart("name", alias)))


def alias_claim(draft: Draft, passage: Passage, source: Source) -> Claim:
    if len(draft.parts) < 2 or draft.ended or draft.according_to:
        raise UngroundedError(Drop.EMPTY)
    whole, alias = (mention(part, passage, source) for part in draft.parts[:2])
    is_someone_else = alias.key or normal_name(alias.name) in source.authors
    if is_someone_else or alias.scope or is_unnamed(whole) or alias.entity_id == whole.entity_id:
        raise UngroundedError(Drop.UNRESOLVED)
    if normal_name(alias.name) not in normal_name(draft.quote):
        raise UngroundedError(Drop.UNSUPPORTED)
    return Claim(
        id=digest(passage.id, ALIAS, alias.entity_id, whole.entity_id),
        predicate=ALIAS,
        participants=(Participant("entity", Mention(alias.name, whole.type)), Participant("into", whole)),
        text=f"{whole.name} is also called {alias.name}.",
        quote=draft.quote,
        **passage.episode.provenance(),
    )


def _found(passage: Passage) -> Iterator[tuple[str, str, str]]:
    text = passage.text
    if passage.episode.author:
        yield from ((found[0], "I", found["alias"]) for found in _OWN.finditer(text))
    yield from ((found[0], found["name"], found["alias"]) for found in _KNOWN_AS.finditer(text))
    for found in _BRACKETED.finditer(text):
        if name := _spelled_out(found["alias"], text[: found.start()]):
            yield name + found[0], name, found["alias"]


def _spelled_out(abbreviation: str, before: str) -> str:
    """The last words, if its letters are their initials."""
    letters, words = list(abbreviation.replace("&", "")), list[str]()
    for word in reversed(before.split(" ")):
        word = word.split("\n")[-1]
        if word[:1].upper() == letters[-1] and (word[0].isupper() or word in _LINKS):
            letters.pop()
        elif word not in _LINKS:
            return ""
        words.insert(0, word)
        if not letters:
            return " ".join(words) if len(words) > 1 else ""
    return ""
