"""Masks secrets in episodes and claims. It knows patterns, and so cannot promise to find every one."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class
from detect_secrets.plugins.base import RegexBasedDetector

from whilom.domain.inputs import ClaimInput, EpisodeInput, SectionInput

MASK = "[secret]"

_LABEL = r"pass(?:word|phrase|code|wd)|(?:api|access|secret|private)[ _-]?key|(?:auth|access|api)[ _-]?token|secret|pin"
_LABELLED = re.compile(rf"(?i)(?:.*[^a-z])?(?:{_LABEL})")
# The library reads source code. These are for prose, and for what it finds only the start of.
_OWN = [
    re.compile(each, re.DOTALL)
    for each in (
        r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY.*?(?:-----END [A-Z ]{0,50}-----|\Z)",
        r"(?<![\w-])(?:sk-|github_pat_|AIza|eyJ[\w-]{10,}+\.)[\w.-]{20,}+(?<!\.)|(?<![\w-])sk-[\w-]{20,}+",
        r"\bBearer (?P<secret>[\w.~+/=-]{16,}+)",
        r"://[^\s:/@]{1,200}+:(?P<secret>[^\s/@]{1,200}+)@",
        rf"""(?i)(?<![a-z])(?:{_LABEL})["']?(?: ?[:=] ?| is:? )["'](?P<secret>[^"'\n]{{1,200}}+)["']""",
        r"(?i)(?<![a-z])(?:password|passwd|passphrase|passcode|pwd|(?<=_)pass) ?[:=] ?"
        r"(?P<secret>[^\s\"']\S{0,200}?)(?=[.,;]?(?:\s|\Z))",
        # After "is", a plain word is more likely "wrong" or "expired".
        rf"(?i)(?<![a-z])(?:{_LABEL})(?:(?: (?:for|to|of)(?: [\w-]++){{1,3}}?)?(?: is| was)(?: now)?:? | ?[:=] ?)"
        r"(?P<secret>(?=[^\s\d_@#$%&*+]{0,60}+[\d_@#$%&*+])\S{4,200}?)(?=[.,;]?(?:\s|\Z))",
    )
]
_CARD = re.compile(r"(?<![\w-])(?:[3-6]\d{14,15}|[3-6]\d{3}([ -])\d{4,6}\1\d{4,5}(?:\1\d{4})?)(?![\w-])")
# Addresses are no secret, and the rest would take ordinary words or are covered above.
_UNWANTED = ("IPPublic", "Artifactory", "BasicAuth", "PrivateKey", "JwtToken", "Npm", "OpenAI")
_REST_OF_WORD = re.compile(r"[\w-]*+")


def redact_episode(given: EpisodeInput) -> EpisodeInput:
    spans = _spans(given.text)
    sections = {_moved(each.offset, spans): redact(each.label) for each in given.sections}
    changes = {name: _throughout(getattr(given, name)) for name in ("title", "quoted", "metadata")}
    changes["sections"] = tuple(SectionInput(offset=offset, label=label) for offset, label in sections.items())
    return given.model_copy(update={**changes, "text": _masked(given.text, spans)})


def redact_claim(given: ClaimInput) -> ClaimInput:
    return given.model_copy(update={name: _throughout(getattr(given, name)) for name in ("text", "values", "metadata")})


def redact(text: str) -> str:
    return _masked(text, _spans(text))


def redact_field(name: str, value: Any) -> Any:
    return MASK if _LABELLED.fullmatch(name) else _throughout(value)


def _throughout(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: redact_field(name, each) for name, each in value.items()}
    if isinstance(value, list):
        return list(map(_throughout, value))
    return redact(value) if isinstance(value, str) else value


def _spans(text: str) -> list[tuple[int, int]]:
    """In order, and apart."""
    spans: list[tuple[int, int]] = []
    for start, end in sorted(_found(text)):
        if spans and start <= spans[-1][1]:
            start, earlier_end = spans.pop()
            end = max(end, earlier_end)
        spans.append((start, end))
    return spans


def _found(text: str) -> Iterator[tuple[int, int]]:
    for pattern in _OWN:
        yield from (found.span(pattern.groupindex.get("secret", 0)) for found in pattern.finditer(text))
    for found in (each for pattern in _providers_patterns() for each in pattern.finditer(text)):
        rest = _REST_OF_WORD.match(text, found.end())
        yield found.start(), rest.end() if rest else found.end()
    yield from (found.span() for found in _CARD.finditer(text) if _passes_luhn(found[0]))


@cache
def _providers_patterns() -> list[re.Pattern[str]]:
    """Only the patterns. The detectors themselves would ask each provider whether a key works."""
    detectors: list[Any] = list(get_mapping_from_secret_type_to_class().values())
    wanted = (
        each for each in detectors if issubclass(each, RegexBasedDetector) and not each.__name__.startswith(_UNWANTED)
    )
    return [pattern for each in wanted for pattern in each().denylist]


def _passes_luhn(number: str) -> bool:
    digits = [int(each) for each in reversed(number) if each.isdigit()]
    return len(digits) > 14 and (sum(digits[::2]) + sum(sum(divmod(2 * each, 10)) for each in digits[1::2])) % 10 == 0


def _masked(text: str, spans: list[tuple[int, int]]) -> str:
    starts, ends = [0, *(end for _, end in spans)], [*(start for start, _ in spans), len(text)]
    return MASK.join(text[start:end] for start, end in zip(starts, ends, strict=True))


def _moved(offset: int, spans: list[tuple[int, int]]) -> int:
    """A place within a secret moves to the end of its mask."""
    return offset + sum(len(MASK) - (min(end, offset) - start) for start, end in spans if start < offset)
