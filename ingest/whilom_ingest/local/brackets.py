"""Takes what is in brackets out of a sentence, since the parser ties it to the wrong words."""

import regex

from whilom_ingest.local import lexicon

_BRACKETED = regex.compile(
    r" ?(\((?:[^()]|(?1))*+\))| ?\[(?:\d{1,3}|citation needed)\]| /[^/]{0,40}[\u02c8\u02cc\u02d0][^/]{0,40}/"
)
"""An aside, the mark of a footnote, or a pronunciation."""
_POST = regex.compile(r"(?:\S+ ){0,2}?(\S+) (?:of|at) \p{Lu}[^(),;]*")
_QUALIFYING = regex.compile(r"(?i)(?:(?:well|but|though),? )?(?:not|no|never|or)\b")


def without_brackets(sentence: str) -> tuple[str, dict[int, str]]:
    """What is left, and each aside by the offset in it at which the aside stood."""
    kept, asides, read = "", {}, 0
    for found in _BRACKETED.finditer(sentence):
        kept += sentence[read : found.start()]
        read, aside = found.end(), (found[1] or "")[1:-1].strip()
        # In a list, one more comma would make the post a member.
        if _names_a_post(aside) and not sentence.startswith(",", read):
            kept += f", {aside}{',' if sentence[read : read + 1] == ' ' else ''}"
        elif _QUALIFYING.match(aside) and not any(map(str.isupper, aside)):
            kept += f", {aside}"
        else:
            asides[len(kept)] = aside
    rest = kept + sentence[read:]
    indent = len(rest) - len(rest.lstrip())
    return rest.lstrip(), {offset - indent: aside for offset, aside in asides.items()}


def blanked(sentence: str) -> str:
    """With its brackets filled in, so that a search finds only what is outside them."""
    return _BRACKETED.sub(lambda found: "_" * len(found[0]), sentence)


def _names_a_post(aside: str) -> bool:
    """ "Ada (CEO of Halden)" is an apposition."""
    post = _POST.fullmatch(aside)
    return post is not None and post[1].lower() in lexicon.PEOPLE
