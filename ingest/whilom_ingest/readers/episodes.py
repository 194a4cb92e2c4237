"""JSON Lines of episodes, or of whole conversations of chat-completion messages."""

from collections.abc import Iterator

from whilom.domain.errors import WhilomError
from whilom.domain.inputs import EpisodeInput
from whilom.domain.naming import EpisodeNamer
from whilom_ingest.readers.chats import conversation
from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Failure, Found, Item
from whilom_ingest.readers.json_lines import parsed_lines, with_iso_times


def read_episodes(file: File) -> Iterator[Item]:
    """Ids come from the whole file, so that they do not depend on how it is split into requests."""
    namer, zone = EpisodeNamer(), file.options.zone
    for number, fields in parsed_lines(file.stream):
        place = f"{file.name}:{number}"
        if isinstance(fields, WhilomError):
            yield Failure(place, str(fields))
        elif isinstance(fields, dict) and "messages" in fields:
            yield from conversation(f"{file.name}#{number}", place, fields, zone)
        else:
            try:
                episode = with_iso_times(EpisodeInput.of(fields), file.options.date_order)
            except WhilomError as error:
                yield Failure(place, str(error))
            else:
                yield Found(place, episode.model_copy(update={"id": namer.name(episode), "zone": episode.zone or zone}))
