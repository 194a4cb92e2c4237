"""Tells apart the things that a .json file may hold."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from whilom.domain.errors import WhilomError, invalid
from whilom.domain.inputs import EpisodeInput
from whilom.domain.naming import EpisodeNamer
from whilom_ingest.readers.chats.chatgpt import is_chatgpt, read_chatgpt
from whilom_ingest.readers.chats.completions import conversation, is_message, named_episode, read_messages
from whilom_ingest.readers.chats.json_stream import JsonStream
from whilom_ingest.readers.chats.values import Fields, as_list, as_object, tally
from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Item, Skipped

# An array is judged by its first few values, so that a bad first one costs only itself.
_SAMPLE = 10
_WHAT_IS_READ = (
    "JSON is read if it holds a ChatGPT export, chat-completion messages or episodes; for records, give --mapping"
)


def read_json(file: File) -> Iterator[Item]:
    stream = JsonStream(file)
    if stream.is_array:
        yield from _read_values(file, stream.elements(), is_alone=False)
    elif stream.is_object:
        yield from _read_object(file, stream)
    else:
        raise invalid(f"it holds no object or array; {_WHAT_IS_READ}")
    stream.finish()


def _read_object(file: File, stream: JsonStream) -> Iterator[Item]:
    """A title may follow the messages, so they are passed over, and then read in a second pass."""
    fields = {
        name: _sample_of(stream.elements()) if name == "messages" and stream.is_array else stream.value()
        for name in stream.names()
    }
    stream.finish()
    if _is_conversation(fields):
        yield from read_messages(file.name, file.name, _messages(file), fields, file.options)
    else:
        yield from _read_values(file, iter([fields]), is_alone=True)


def _sample_of(values: Iterable[Any]) -> list[Any]:
    return [value for number, value in enumerate(values) if number < _SAMPLE]


def _messages(file: File) -> Iterator[Any]:
    stream = JsonStream(file)
    for name in stream.names():
        if name == "messages":
            yield from stream.elements()
        else:
            stream.value()


def _read_values(file: File, rest: Iterator[Any], is_alone: bool) -> Iterator[Item]:
    sample, values = _peek(rest)
    objects = list(map(as_object, sample))
    if not sample:
        yield Skipped(file.name, "it is empty")
    elif any(map(is_chatgpt, objects)):
        left_out: Counter[str] = Counter()
        for number, value in enumerate(values, start=1):
            yield from read_chatgpt(f"{file.name}#{number}", as_object(value), file.options.zone, left_out)
        yield from tally(file.name, left_out)
    elif any(map(_is_conversation, objects)):
        for number, value in enumerate(values, start=1):
            name = f"{file.name}#{number}"
            yield from conversation(name, name, as_object(value), file.options)
    elif any(map(is_message, objects)) and not any("text" in each for each in objects):
        yield from read_messages(file.name, file.name, values, {}, file.options)
    elif all(faults := list(map(_fault_as_episode, sample))):
        raise invalid(f"it is of no known kind (as an episode, {faults[0].partition(';')[0]}); {_WHAT_IS_READ}")
    else:
        namer = EpisodeNamer()
        for number, value in enumerate(values, start=1):
            yield named_episode(file.name if is_alone else f"{file.name}:{number}", value, namer, file.options)


def _peek(values: Iterator[Any]) -> tuple[list[Any], Iterator[Any]]:
    """The first few, and all. Damage among the first few is raised in its turn, after those before it."""
    sample: list[Any] = []
    try:
        sample.extend(islice(values, _SAMPLE))
    except WhilomError as error:
        if not sample:
            raise
        values = _raising(error)
    return sample, chain(sample, values)


def _raising(error: WhilomError) -> Iterator[Any]:
    yield from ()
    raise error


def _is_conversation(fields: Fields) -> bool:
    sample = as_list(fields.get("messages"))[:_SAMPLE]
    return any(is_message(as_object(each)) or not _fault_as_episode(each) for each in sample)


def _fault_as_episode(value: Any) -> str:
    try:
        EpisodeInput.of(value)
    except WhilomError as error:
        return str(error)
    return ""
