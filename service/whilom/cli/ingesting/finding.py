"""Turns the paths and patterns of a command line into the files to read."""

import glob
import hashlib
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from whilom.domain.identifiers import digest
from whilom_ingest.readers.folders import SLACK, Member, Selection, is_system_file, members
from whilom_ingest.readers.items import Failure, Skipped, excluded


@dataclass(frozen=True, slots=True)
class Input:
    member: Member
    size: int
    version: str
    """It changes when the file does."""


Finding = Input | Skipped | Failure


def find(paths: Iterable[Path], selection: Selection, *, may_be_empty: bool = False) -> Iterator[Finding]:
    """A file's name is its whole path, so that it is the same from wherever the command is run."""
    seen = set()
    for given in paths:
        matches = _matching(given)
        if not matches:
            yield Failure(str(given), "cannot read it (no such file, and none that it matches); check the path")
        for found in (
            each for path in matches for each in _under(Path(os.path.realpath(path)), selection, may_be_empty)
        ):
            if (name := found.name if isinstance(found, Member) else found.place) not in seen:
                seen.add(name)
                yield _measured(found) if isinstance(found, Member) else found


def from_pipe(path: Path, folder: Path) -> Input:
    """Kept on disk, since most formats are read out of order. It is named by its content, so it replaces nothing."""
    with (
        sys.stdin.buffer if str(path) == "-" else path.open("rb") as pipe,
        (folder / digest(str(path))).open("w+b") as copy,
    ):
        shutil.copyfileobj(pipe, copy)
        size = copy.tell()
        copy.seek(0)
        name = digest(hashlib.file_digest(copy, "sha256").hexdigest())
    return Input(Member(name, "", Path(copy.name)), size, name)


def is_pipe(path: Path) -> bool:
    return str(path) == "-" or path.is_fifo() or path.is_char_device()


def _matching(given: Path) -> list[Path]:
    """A name that exists is no pattern, whatever brackets it has."""
    if given.exists():
        return [given]
    # Path.expanduser raises for a name such as ~$plan.docx.
    return sorted(map(Path, glob.glob(os.path.expanduser(given), recursive=True)))  # noqa: PTH111, PTH207


def _under(path: Path, selection: Selection, may_be_empty: bool) -> Iterator[Member | Skipped | Failure]:
    if not path.is_dir():
        yield Member(_name(path), path.name, path) if selection.wants(path.name) else excluded(_name(path))
        return
    files, others = _walk(path)
    if not (files or others or may_be_empty):
        yield Failure(_name(path), "the folder holds no files; check the path")
    yield from others
    yield from members(files, lambda name: files.get(name) or path / name, _name(path), selection)


def _walk(root: Path) -> tuple[dict[str, Path], list[Skipped | Failure]]:
    """Its files by their paths from it, and what cannot or should not be entered."""
    files, others = dict[str, Path](), list[Skipped | Failure]()

    def refused(error: OSError) -> None:
        others.append(Failure(error.filename, f"cannot read it ({error.strerror}); check its permissions"))

    for top, folders, names in os.walk(root, onerror=refused):
        for folder in [Path(top, each) for each in folders]:
            if folder.is_symlink():
                others.append(Skipped(_name(folder), "it is a link to a folder; name it to have it read"))
            elif is_system_file(folder.name) and not (folder / "cur").is_dir():
                others.append(Skipped(_name(folder), "it is hidden, or belongs to the system"))
                folders.remove(folder.name)
        files.update((_name(Path(top, each).relative_to(root)), Path(top, each)) for each in names)
    return files, others


def _measured(member: Member) -> Finding:
    path = Path(str(member.node))
    try:
        stats = [each.stat() for each in (path.rglob("*.json") if member.type == SLACK else [path])]
    except OSError as error:
        return Failure(member.name, f"cannot read it ({error.strerror}); check the path")
    if member.type != SLACK and not path.is_file():
        return Skipped(member.name, "it is no ordinary file")
    size = sum(each.st_size for each in stats)
    return Input(member, size, digest(member.name, size, max((each.st_mtime_ns for each in stats), default=0)))


def _name(path: Path) -> str:
    """A name that is not UTF-8 could not be stored."""
    return os.fsencode(path.as_posix()).decode(errors="backslashreplace")
