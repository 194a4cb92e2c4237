"""A Slack export: lists of users and channels, and a folder for each channel."""

import re
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.resources.abc import Traversable
from pathlib import Path, PurePosixPath

from whilom.domain.errors import WhilomError
from whilom_ingest.readers.chats.slack_channels import Channel, entries_of
from whilom_ingest.readers.chats.slack_people import Directory
from whilom_ingest.readers.chats.values import as_objects, first_text
from whilom_ingest.readers.files import Options
from whilom_ingest.readers.items import Failure, Item, Skipped, excluded

_CHANNEL_LISTS = ("channels.json", "groups.json", "dms.json", "mpims.json")
_USER_LISTS = ("users.json", "org_users.json")
_LINKS_AND_LOGS = (
    "canvases.json content_flags.json file_conversations.json huddle_transcripts.json integration_logs.json lists.json"
).split()
_CHANNEL_ID = re.compile("[CDG](?=.*[0-9]|.{8})[0-9A-Z]+")
_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")

_Members = dict[PurePosixPath, Traversable]


def is_slack(folder: Traversable) -> bool:
    for name in _CHANNEL_LISTS:
        with suppress(WhilomError):
            channels = as_objects(entries_of(folder / name, Options()))
            if channels and all(_CHANNEL_ID.fullmatch(first_text(each, "id")) for each in channels):
                return True
    return False


def read_slack(
    folder: Traversable, name: str, options: Options, selection: Callable[[str], bool] = bool
) -> Iterator[Item]:
    """`selection` says whether the day at a path within the folder is wanted."""
    members = {path: member for path, member in sorted(_walk(folder), key=lambda each: each[0]) if not _is_litter(path)}
    root, directory = PurePosixPath(name), Directory()
    listed = _list_channels(members, directory, options)
    days: dict[PurePosixPath, dict[str, Traversable]] = defaultdict(dict)
    unwanted = {}
    for path, member in members.items():
        if _DAY.fullmatch(path.name) and path.parent.name:
            if selection(str(path)):
                days[path.parent][str(root / path)] = member
            else:
                unwanted[path.parent] = excluded(str(root / path.parent))
        elif path.name not in _CHANNEL_LISTS:
            yield from _read_side_file(str(root / path), member, directory, options)
    yield from unwanted.values()
    for path, files in days.items():
        folder_name = unicodedata.normalize("NFC", path.name)
        id_, channel_name = listed.get((path.parent, folder_name), (folder_name, folder_name))
        yield from Channel(id_, channel_name, directory, options).read(str(root / path), files)


def _walk(folder: Traversable) -> Iterator[tuple[PurePosixPath, Traversable]]:
    if isinstance(folder, zipfile.Path):
        # Its `iterdir` goes through the whole archive, and would do so for each channel.
        for name in folder.root.namelist():
            if name.startswith(folder.at) and not name.endswith("/"):
                yield PurePosixPath(name.removeprefix(folder.at)), zipfile.Path(folder.root, name)
        return
    for member in folder.iterdir():
        if member.is_dir() and not (isinstance(member, Path) and member.is_symlink()):
            yield from ((member.name / path, each) for path, each in _walk(member))
        else:
            yield PurePosixPath(member.name), member


def _is_litter(path: PurePosixPath) -> bool:
    return any(part.startswith(".") or part in ("__MACOSX", "Thumbs.db", "desktop.ini") for part in path.parts)


def _list_channels(
    members: _Members, directory: Directory, options: Options
) -> dict[tuple[PurePosixPath, str], tuple[str, str]]:
    """Each id and name, by where its folder is. The export of an organisation has lists for each workspace."""
    listed = {}
    for path in (each for each in members if each.name in _CHANNEL_LISTS):
        try:
            channels = as_objects(entries_of(members[path], options))
        except WhilomError as error:  # To go on would store its messages under ids that no other export gives.
            raise error.at(str(path)) from None
        for channel in channels:
            id_, name = first_text(channel, "id"), unicodedata.normalize("NFC", first_text(channel, "name", "id"))
            directory.channels[id_] = name
            # Slack does not mark the names in its zips as UTF-8.
            for spelling in (id_, name, name.encode(errors="replace").decode("cp437")):
                listed[path.parent, spelling] = id_ or name, name
    return listed


def _read_side_file(place: str, member: Traversable, directory: Directory, options: Options) -> Iterator[Item]:
    if member.name not in (*_USER_LISTS, *_LINKS_AND_LOGS):
        yield Failure(place, "it lies in a Slack export but is none of its day files; ingest it by itself")
        return
    try:
        entries = entries_of(member, options)
    except WhilomError as error:
        yield Failure(place, str(error))
        return
    if member.name in _USER_LISTS:
        for user in as_objects(entries):
            directory.add_user(user)
    elif entries:
        yield Skipped(place, f"left out: links or log entries, which are not messages ({len(entries):,})")
