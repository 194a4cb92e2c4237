"""Text that an agent had recalled, and put into a message. Read again, it would pass for new evidence."""

import regex

from whilom.domain.episodes import Episode

# A single word or amount, as in <memory>4096</memory>, is someone's XML.
_FENCED = regex.compile(
    r"(?is)<(recalled|memory|memories)(?: [^<>]*+)?>(?!\s*+[0-9.]*+ ?[a-z]*+\s*+</)(?:(?!<\1\b).)*?</\1>\s*+"
)


def set_aside(episode: Episode) -> Episode:
    """It becomes `quoted`, as a mail's history does. Documents are left whole."""
    is_message = not (episode.is_mailed or episode.sections or episode.is_document)
    if not is_message or not (blocks := [each[0].strip() for each in _FENCED.finditer(episode.text)]):
        return episode
    quoted = "\n".join(filter(None, [*blocks, episode.quoted]))
    return episode.model_copy(update={"text": _FENCED.sub("", episode.text).strip(), "quoted": quoted})
