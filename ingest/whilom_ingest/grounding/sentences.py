"""Words a claim as a sentence, for people to read and for search to embed."""

from itertools import pairwise

import regex

from whilom.domain.claims import Kind
from whilom.domain.predicates import Predicate
from whilom_ingest.wordings import PREPOSITIONS

_BARE_ROLES = ("subject", "object", "recipient", "amount")
_PLURALS = {"is": "are", "was": "were", "has": "have"}
_LINKS = ("named", "according_to", "because", "because_of", "including")
_PARTICLES = ("up", "off", "out", "over", "on", "in", "along", "around", "through")
_NARROWING = (*PREPOSITIONS, "who", "that", "which", "worth", "more", "less")
_PLURAL = regex.compile(r"they|people|children|(?!(?:news|series|species|diabetes|lens)$)\p{Ll}+(?<![suiao]|ic)s")
_AS_OBJECTS = {"he": "him", "she": "her", "they": "them"}


def sentence(name: str, predicate: Predicate, fillers: dict[str, list[str]], ends: Kind | None) -> str:
    """`fillers` has the words in each role, in order. `ends` is the kind of what an ending claim ends."""
    roles = list(fillers)
    verb = _verb(name, predicate)
    if predicate.roles and roles[0] != next(iter(predicate.roles)) and roles[0] in predicate.roles:
        subjects = ["Someone"]
    else:
        subjects = fillers[roles.pop(0)]
    words = [_listed(subjects), _inflected(verb, len(subjects) > 1 or _is_plural(subjects[0]), ends is Kind.STATE)]
    details = []
    for place, role in enumerate(roles):
        link, named = _link(role, predicate), _listed([_AS_OBJECTS.get(each, each) for each in fillers[role]])
        is_the_object = link is None and (verb.split()[-1] in PREPOSITIONS or not _may_be_oblique(role, predicate))
        if place == 0 and (is_the_object or (link and _leads_into(verb, link, is_declared=role in predicate.roles))):
            link = ""
        if link is None:
            details.append(f"{role.replace('_', ' ')}: {named}")
        else:
            words += [link, named]
    text = " ".join(filter(None, words)) + (f" ({'; '.join(details)})" if details else "")
    text = f"{text[0].upper() if text.split()[0].islower() else text[0]}{text[1:].removesuffix('.')}."
    return f"Cancelled: {text}" if ends is Kind.EVENT else text


def _verb(name: str, predicate: Predicate) -> str:
    """A first wording that is inflected, such as "is a member of", reads better than the name."""
    first = next(iter(predicate.wordings), "")
    name = regex.sub(r"^used_to_be(?=_|$)", "was", name)
    name = f"is_{name}" if name.partition("_")[0] in PREPOSITIONS and predicate.roles else name
    return first if regex.match(r"\w*[^\Ws]s\b", first) else name.replace("_", " ").strip() or name


def _is_plural(subject: str) -> bool:
    """Only a common noun shows its number: "James" is one."""
    words = regex.sub(r" (?:\w+er than|\w+ing \W?\d).*", "", subject).split()
    head = next((word for word, after in pairwise(words) if after in _NARROWING), "".join(words[-1:]))
    return _PLURAL.fullmatch(head) is not None


def _may_be_oblique(role: str, predicate: Predicate) -> bool:
    """A party to an event of many roles need not be its object: Kim did not rent Bob."""
    is_a_party = role in predicate.roles and predicate.roles[role].type not in ("", "thing")
    return (
        is_a_party and predicate.kind is Kind.EVENT and len(predicate.roles) > 2 and not predicate.roles[role].aliases
    )


def _leads_into(verb: str, link: str, *, is_declared: bool) -> bool:
    """ "Lives in" needs no second preposition, but the "up" of "caught up" is none, and "with" must follow."""
    last = verb.split()[-1]
    if f" {verb}".endswith(f" {link}") or link.startswith(f"{last} "):
        return True
    return last in PREPOSITIONS and (is_declared or last not in _PARTICLES) and link not in ("because", "because of")


def _inflected(verb: str, is_plural: bool, has_ended: bool) -> str:
    head, _, rest = verb.partition(" ")
    is_copula = head in ("is", "was")
    if is_plural:
        head = _PLURALS.get(head) or regex.sub(r"(?<=ss|x|ch|sh|o)es$|(?<!s)s$", "", regex.sub("ies$", "y", head))
    if has_ended:
        head = f"{head} no longer" if is_copula else f"no longer {head}"
    return f"{head} {rest}".strip()


def _link(role: str, predicate: Predicate) -> str | None:
    """The preposition that leads into a role: empty if it needs none, and None if none is known."""
    aliases = predicate.roles[role].aliases if role in predicate.roles else ()
    for word in (*aliases, role):
        if word in PREPOSITIONS or word in _LINKS:
            return word.replace("_", " ")
        if word in _BARE_ROLES:
            return ""
    return None


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
