"""Text that an agent had recalled, and put into a message. Read again, it would pass for new evidence."""

import regex

from whilom.domain.episodes import Episode

_FENCED = regex.compile(r"(?is)<(recalled|memory|memories)(?: [^<>]*+)?>(?:(?!<\1\b).)*?</\1>\s*+")


def set_aside(episode: Episode) -> Episode:
    """It becomes `quoted`, as a mail's history does. Documents are left whole."""
    is_message = not (episode.is_mailed or episode.sections or episode.is_document)
    if not is_message or not (blocks := [each[0].strip() for each in _FENCED.finditer(episode.text)]):
        return episode
    quoted = "\n".join(filter(None, [*blocks, episode.quoted]))
    return episode.model_copy(update={"text": _FENCED.sub("", episode.text).strip(), "quoted": quoted})
