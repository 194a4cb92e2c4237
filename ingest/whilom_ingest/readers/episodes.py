"""JSON Lines of episodes, or of whole conversations of chat-completion messages."""

from collections.abc import Iterator

from whilom.domain.errors import WhilomError
from whilom.domain.naming import EpisodeNamer
from whilom_ingest.readers.chats import conversation, named_episode
from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Failure, Item
from whilom_ingest.readers.json_lines import parsed_lines


def read_episodes(file: File) -> Iterator[Item]:
    """Ids come from the whole file, so that they do not depend on how it is split into requests."""
    namer = EpisodeNamer()
    for number, fields in parsed_lines(file.stream):
        place = f"{file.name}:{number}"
        if isinstance(fields, WhilomError):
            yield Failure(place, str(fields))
        elif isinstance(fields, dict) and "messages" in fields:
            yield from conversation(f"{file.name}#{number}", place, fields, file.options)
        else:
            yield named_episode(place, fields, namer, file.options)
