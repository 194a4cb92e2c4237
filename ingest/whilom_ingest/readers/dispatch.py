"""Reads a file of any type, with all that is packed in it or attached to it. No failure gets past a file's own end."""

import gzip
import hashlib
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import BinaryIO, cast

from whilom.domain.errors import WhilomError, invalid
from whilom.domain.inputs import CarrierInput
from whilom_ingest import mappings
from whilom_ingest.readers import chats, mail, records
from whilom_ingest.readers.archives import Allowance, gunzipped, opened_zip
from whilom_ingest.readers.documents import READERS
from whilom_ingest.readers.episodes import read_episodes
from whilom_ingest.readers.files import File, Options
from whilom_ingest.readers.folders import SLACK, Member, Selection, members
from whilom_ingest.readers.items import Attachment, Checkpoint, Failure, Item, Notice, Skipped, excluded
from whilom_ingest.readers.stamps import carried, once_each, stamped
from whilom_ingest.readers.types import type_of

_ARCHIVES = (".zip", ".gz")
_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm")
_NATIVE = (".json", ".jsonl")
_KNOWN_BY_PATH = (".vtt", ".srt", ".json")
_READERS: Mapping[str, Callable[[File], Iterator[Item]]] = {
    **READERS,
    ".eml": mail.read_eml,
    ".msg": mail.read_msg,
    ".json": chats.read_json,
    ".jsonl": read_episodes,
    ".whatsapp": chats.read_whatsapp,
}
_UNKNOWN = "it is of no type that is read; name its type with --as, or leave it out with --exclude"


@dataclass(frozen=True, slots=True)
class Reader:
    """How to read the files of one run."""

    options: Options = field(default_factory=Options)
    selection: Selection = field(default_factory=Selection)
    type: str = ""
    """In place of what a file's name and content say. An archive passes any other type on to what it holds."""
    tags: tuple[str, ...] = ()
    kept_mappings: Mapping[str, mappings.Mapping] = field(default_factory=dict)
    mapping: str = ""
    _originals: dict[bytes, str] = field(default_factory=dict)

    def original_of(self, file: File) -> str:
        """The name of the first file of the run that had these bytes."""
        content = hashlib.file_digest(cast(io.BufferedReader, file.stream), "sha256").digest()
        file.stream.seek(0)
        return self._originals.setdefault(content, file.name)

    def read(self, name: str, stream: BinaryIO, type_: str = "", start: int = 0, path: str = "") -> Iterator[Item]:
        """`start` is the offset of a `Checkpoint`, and `path` is as in `Member`."""
        return _Descent(self, Allowance(self.options.limits), path).file(name, stream, type_, start)

    def read_folder(self, export: Member) -> Iterator[Item]:
        return _Descent(self, Allowance(self.options.limits), export.path).member(export)


@dataclass(frozen=True, slots=True)
class _Descent:
    reader: Reader
    allowance: Allowance
    path: str
    depth: int = 0
    carrier: CarrierInput | None = None

    def file(self, name: str, stream: BinaryIO, type_: str = "", start: int = 0) -> Iterator[Item]:
        return _guarded(name, partial(self._file, File(name, stream, self.reader.options), type_, start))

    def member(self, member: Member) -> Iterator[Item]:
        return _guarded(member.name, partial(replace(self, path=member.path)._member, member))

    def _member(self, member: Member) -> Iterator[Item]:
        if member.type != SLACK:
            with member.node.open("rb") as stream:
                yield from self.file(member.name, cast(BinaryIO, stream), member.type)
        elif self.carrier:
            yield Skipped(member.name, "it is an attached Slack export; save it, and ingest that")
        else:
            items = chats.read_slack(
                member.node,
                member.name,
                self.reader.options,
                lambda day: self.reader.selection.wants(member.path + day),
            )
            yield from stamped(items, member.name, self.reader.tags)

    def _file(self, file: File, stated: str, start: int) -> Iterator[Item]:
        # To say that a file is an archive says nothing of what it holds.
        is_unpacked = self.depth > 0 and self.reader.type in _ARCHIVES
        stated = stated or ("" if file.suffix == ".zip" or is_unpacked else self.reader.type)
        match type_ := type_of(file, stated):
            case ".gz":
                name = file.name[: -len(".gz")] if file.suffix == ".gz" else file.name
                inner = File(name, gunzipped(file, self.allowance), file.options)
                yield from self._deeper()._file(inner, stated.removesuffix(".gz"), start)
            case ".zip":
                yield from (each for each in self._deeper()._zip(file) if not isinstance(each, Checkpoint))
            case _:
                item = None
                for item in self._items(file, type_, start):
                    yield from self._placed(self._attachment(item), file) if isinstance(item, Attachment) else [item]
                if not item and not start:
                    yield Notice(file.name, "it holds nothing; export it again if it should")
                yield from (Notice(file.name, doubt) for doubt in file.doubts)

    def _items(self, file: File, type_: str, start: int) -> Iterator[Item]:
        reader = self.reader
        if self.carrier:
            # Anyone can send a mail, so what is attached must not pass for records, or for another's messages.
            type_ = {".whatsapp": ".txt", ".json": ".txt", ".jsonl": ".txt"}.get(type_, type_)
        elif self._holds_records(file, type_):
            rows = records.read_records(file, reader.kept_mappings, reader.mapping)
            return once_each(rows, file.name, reader.kept_mappings)
        if not type_:
            if self.carrier:
                return iter([Skipped(file.name, "it is an attachment of no type that is read")])
            raise invalid(_UNKNOWN)
        if type_ in _KNOWN_BY_PATH and not self.carrier and (original := reader.original_of(file)) != file.name:
            return iter([Skipped(file.name, f"it is a copy of {original}")])
        items = mail.read_mbox(file, start) if type_ == ".mbox" else _READERS[type_](file)
        if self.carrier:
            items = carried(items, file.name, self.carrier)
        return stamped(items, "" if type_ in _NATIVE else file.name, reader.tags)

    def _holds_records(self, file: File, type_: str) -> bool:
        if self.reader.mapping:
            return type_ in (*_TABLES, *_NATIVE)
        return type_ in _TABLES and records.fitting(file, self.reader.kept_mappings)

    def _zip(self, file: File) -> Iterator[Item]:
        with opened_zip(file, self.allowance, is_nested=self.depth > 1) as archive:
            paths = [each.filename for each in archive.infolist() if not each.is_dir()]
            if not paths:
                raise invalid("the archive holds no files; make it again")
            selection = self.reader.selection
            for each in members(paths, partial(zipfile.Path, archive), file.name, selection, f"{self.path}/"):
                yield from [each] if isinstance(each, Skipped) else self.member(each)

    def _attachment(self, attachment: Attachment) -> Iterator[Item]:
        def read() -> Iterator[Item]:
            selection = Selection(exclude=self.reader.selection.exclude)
            reader = replace(self.reader, options=replace(self.reader.options, time=""), type="", selection=selection)
            inner = replace(self._deeper(), reader=reader, path=path, carrier=attachment.carrier)
            items = inner.file(attachment.name, io.BytesIO(attachment.content))
            return (each for each in items if not isinstance(each, Checkpoint))

        path = attachment.name.rpartition("/")[2]
        if self.reader.selection.excludes(path):
            return iter([excluded(attachment.name)])
        return _guarded(attachment.name, read)

    def _placed(self, items: Iterator[Item], file: File) -> Iterator[Item]:
        """An attachment is named for its mail's id, which does not say where that mail is."""
        for item in items:
            if isinstance(item, Failure | Skipped | Notice) and not self.carrier:
                item = replace(item, place=f"{file.name}, {item.place}")
            yield item

    def _deeper(self) -> "_Descent":
        self.reader.options.limits.require("max_archive_depth", self.depth + 1, "the depth of files within files")
        return replace(self, depth=self.depth + 1)


def _guarded(name: str, read: Callable[[], Iterator[Item]]) -> Iterator[Item]:
    try:
        yield from read()
    except WhilomError as error:
        yield Failure(name, str(error))
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError):
        yield Failure(name, "it is damaged or cut short; copy or export it again")
    except OSError as error:
        yield Failure(name, f"cannot read it ({error.strerror or error}); check the path")
    except Exception as error:
        # The libraries that parse these formats can fail in any way on a file that is malformed.
        yield Failure(name, f"it could not be read ({type(error).__name__}); save it again, or in another format")
