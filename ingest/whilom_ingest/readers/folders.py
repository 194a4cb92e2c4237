"""Decides what in a folder or archive is to be read, from its names alone."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath

from whilom_ingest.readers.chats import CHATGPT_EXTRAS, is_slack
from whilom_ingest.readers.items import Skipped, excluded

SLACK = "slack"
_SLACK_LISTS = {"channels.json", "groups.json", "dms.json", "mpims.json", "users.json"}
_MAILDIR_FOLDERS = ("cur", "new")
_MAILDIR_BOOKKEEPING = ("dovecot*", "maildirfolder", "maildirsize", "subscriptions", "courier*")
_SYSTEM_FILES = (".*", "~$*", "__macosx", "thumbs.db", "desktop.ini")


@dataclass(frozen=True, slots=True)
class Selection:
    """A pattern may match the name of a file, of a folder above it, or several of those in a row."""

    include: Sequence[str] = ()
    exclude: Sequence[str] = ()

    def excludes(self, path: str) -> bool:
        return _matches(path, self.exclude)

    def wants(self, path: str) -> bool:
        """An archive is opened in any case, since it may hold what is included."""
        is_included = not self.include or _matches(path, self.include) or path.lower().endswith(".zip")
        return is_included and not self.excludes(path)


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    path: str
    """From the folder that the caller named. Patterns are matched against it."""
    node: Traversable
    type: str = ""
    """Set if its place says what it is."""


def members(
    paths: Iterable[str], locate: Callable[[str], Traversable], name: str, selection: Selection, within: str = ""
) -> Iterator[Member | Skipped]:
    """`paths` are those of all files under the folder `name`. A folder's path, for `locate`, ends in a slash."""
    folders: dict[str, list[str]] = defaultdict(list)
    for path in sorted(paths):
        folder, slash, file = path.rpartition("/")
        folders[folder + slash].append(file)
    maildirs = {f"/{each}".removesuffix(f"{end}/") for each in folders for end in _MAILDIR_FOLDERS if _is_in(each, end)}
    export = None
    for folder, files in sorted(folders.items()):
        if export is not None and folder.startswith(export):
            continue
        if not _SLACK_LISTS.isdisjoint(files) and is_slack(locate(folder)):
            export, place = folder, f"{name}/{folder}".rstrip("/")
            yield Member(place, within + folder, locate(folder), SLACK)
            continue
        for file in files:
            place, path = f"{name}/{folder}{file}", folder + file
            if why := _why_left_out(folder, file, files, maildirs):
                yield Skipped(place, why)
            elif not selection.wants(within + path):
                yield excluded(place)
            else:
                yield Member(place, within + path, locate(path), ".eml" if _is_delivered(folder, file) else "")


def is_system_file(name: str) -> bool:
    return _matches(name, _SYSTEM_FILES)


def _why_left_out(folder: str, file: str, beside: Sequence[str], maildirs: set[str]) -> str:
    # Maildir++ names its folders with a leading dot.
    if is_system_file(file if _is_delivered(folder, file) else folder + file):
        return "it is hidden, or belongs to the system"
    if f"/{folder}" in maildirs and _matches(file, _MAILDIR_BOOKKEEPING):
        return "it is a Maildir's bookkeeping"
    if _is_in(folder, "tmp") and f"/{folder}".removesuffix("tmp/") in maildirs:
        return "it is a mail that is still being delivered"
    if file in CHATGPT_EXTRAS and any(fnmatchcase(each, "conversations*.json") for each in beside):
        return "a ChatGPT export has all of its messages in conversations.json"
    return ""


def _is_delivered(folder: str, file: str) -> bool:
    """A Maildir's file is named for its time and host, so what looks like a suffix is none."""
    return any(_is_in(folder, end) for end in _MAILDIR_FOLDERS) and (
        ":2," in file or (file.count(".") >= 2 and file.partition(".")[0].isdigit() and file.index(".") >= 9)
    )


def _is_in(folder: str, name: str) -> bool:
    return PurePosixPath(folder).name == name


def _matches(path: str, patterns: Iterable[str]) -> bool:
    return any(
        fnmatchcase(f"/{path.lower()}/", f"*/{pattern.lower().removeprefix('./').removeprefix('**/').strip('/')}/*")
        for pattern in patterns
    )
