"""Says whom or what a part of a draft mentions."""

from dataclasses import replace

import regex

from whilom.domain.claims import Mention, Participant
from whilom.domain.episodes import Passage
from whilom.domain.identifiers import normal_name
from whilom_ingest.drafts import DraftPart
from whilom_ingest.grounding.drops import Drop, UngroundedError
from whilom_ingest.grounding.source import Source
from whilom_ingest.wordings.english import word_set

_FIRST_PERSON = frozenset({"i", "me", "myself", "we", "us", "ourselves", "speaker", "the speaker"})
_USER = frozenset({"user", "the user"})
_OTHER_PRONOUNS = word_set(
    "you yourself he him himself she her herself it itself they them themselves this that these those "
    "there here someone something everyone everything anyone anything"
)
_UNNAMED = word_set("he she it they")
_OWN = regex.compile(r"(?i)(?:my|our) (.+)")
_DESCRIPTION = regex.compile(
    r"(?i:an?|the|this|that|these|those|some) (\P{Lu}.*)|(?i:my|our|your|his|her|its|their) (.+)"
)


def mention(part: DraftPart, passage: Passage, source: Source) -> Mention:
    episode = passage.episode
    normal, author = normal_name(part.text), episode.author
    is_self = normal in _FIRST_PERSON or (normal in _USER and episode.role == "user")
    if author and (is_self or normal == normal_name(author.name)):
        return replace(author, type=author.type or "person")
    if normal in _UNNAMED and not (author or episode.role):
        # A long text names its subject once. Whom it means can be merged later; what it says would be lost.
        return Mention(normal, "person" if normal in ("he", "she") else "", scope=f"{episode.id} at {passage.offset}")
    if is_self or normal in _OTHER_PRONOUNS:
        raise UngroundedError(Drop.UNRESOLVED)
    if other_author := source.authors.get(normal):
        return replace(other_author, type=other_author.type or "person")
    if author and (owned := _OWN.fullmatch(part.text)):
        source.require(owned[1])
        return Mention(f"{author.name}'s {owned[1]}", part.type)
    if described := _DESCRIPTION.fullmatch(part.text):
        name = described[1] or described[2]
        source.require(name)
        # Whose sister "her sister" is changes from one message to the next.
        in_thread = episode.thread if described[1] else ""
        return Mention(name, part.type, scope=in_thread or f"episode {episode.id}")
    source.require(part.text)
    return Mention(part.text, part.type)


def is_unnamed(mention: Mention) -> bool:
    return mention.name in _UNNAMED and bool(mention.scope)


def as_possessions(participants: tuple[Participant, ...]) -> tuple[Participant, ...]:
    """To its owner, "a canoe", "the canoe" and "my canoe" are one thing, in whichever thread."""
    owner, *rest = participants
    owned = []
    for other in rest:
        name = other.mention.name.removeprefix(f"{owner.mention.name}'s ")
        is_described = other.role != owner.role and (other.mention.scope or name != other.mention.name)
        theirs = replace(other.mention, name=name, scope=f"owner {owner.mention.entity_id}")
        owned.append(Participant(other.role, theirs) if is_described else other)
    return (owner, *owned)


def concerns_a_user(part: DraftPart, source: Source) -> bool:
    normal = normal_name(part.text)
    names = {*_USER, *(normal_name(user.name) for user in source.users)}
    return normal.split()[0] in ("you", "your") or normal.partition("'s ")[0] in names
