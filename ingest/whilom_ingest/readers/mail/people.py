"""Names and addresses.

`email.utils.getaddresses` takes only what RFC 5322 allows, and what it does with the rest differs between patch
releases. Forwarded headers and list archives hold much else: `Ng, Ada [mailto:ada@x.org]; Bo`, `ada at x.org (Ada)`.
"""

import re
from collections.abc import Iterator

from whilom_ingest.readers.mail.letters import Person

ADDRESS = re.compile(r"(?<![\w.+%=&#/~!$'-])[\w.+%=&#/~!$'-]{1,254}+@[\w-]++(?:\.[\w-]++)*+")

_TOKEN = re.compile(r'=\?[^?\s]{1,40}\?\w\?[^?]*+\?=|"(?:[^"\\]|\\.){0,400}+"|\([^()]*+\)|<[^<>]*+>|[\w\s.@]++|.')
_DISGUISED = re.compile(r"(^|<)([^\s<>()@]++) at ([\w-]++(?:\.[\w-]++)++)(?=>|$| \()")
_LINK = re.compile(r"<mailto:[^<>]*+>")
_BRACKETED = re.compile(r"<[^<>]*+>|\[(?:mailto|smtp):[^\[\]]*+\]", re.IGNORECASE)
_INNER_COMMENT = re.compile(r"(?<=\S )(\([^()]*+\)) ([^()]++)$")
_ON_BEHALF = re.compile(r" on behalf of ", re.IGNORECASE)


def people_in(value: str) -> tuple[Person, ...]:
    return tuple(person for entry in _entries(value) if (person := _person(entry)))


def sender_in(value: str) -> Person | None:
    """The first author. A comma in a lone sender's name parts nothing."""
    author = _ON_BEHALF.split(value)[-1]
    return next(iter(people_in(author)), None) if len(set(ADDRESS.findall(author))) > 1 else _person(author)


def _entries(value: str) -> Iterator[str]:
    entry: list[str] = []
    for token in _TOKEN.findall(value):
        if token == ";" or (token == "," and not _is_surname(entry)):
            yield "".join(entry)
            entry = []
        elif token == ":" and not "".join(entry[-1:]).lower().endswith(("mailto", "smtp")):
            entry = []  # It was the name of a group.
        else:
            entry.append(token)
    yield "".join(entry)


def _is_surname(entry: list[str]) -> bool:
    word = "".join(entry).strip()
    return word[:1].isupper() and word.replace("-", "").replace("'", "").isalpha()


def _person(entry: str) -> Person | None:
    entry = _DISGUISED.sub(r"\1\2@\3", entry.strip())
    unlinked = _LINK.sub("", entry)
    brackets = " ".join(_BRACKETED.findall(unlinked))
    written = next((found[0] for text in (brackets, entry) if (found := ADDRESS.search(text))), "").lstrip("'")
    name = _BRACKETED.sub("", unlinked)
    if written and written not in brackets:
        name = name.replace(written, "", 1).replace("[]", "")
    name = _unwrapped(name) or written or brackets.strip("<> ")
    return Person(name, written.lower()) if name else None


def _unwrapped(name: str) -> str:
    """A comment within a name goes after it, unless the name is in quotes."""
    name = " ".join(name.split())
    name = name if name.startswith('"') else _INNER_COMMENT.sub(r"\2 \1", name)
    for opening, closing in ("()", '""', "''"):
        if name.startswith(opening) and name.endswith(closing):
            name = name[1:-1].strip()
    return re.sub(r"\\(.)", r"\1", name)
