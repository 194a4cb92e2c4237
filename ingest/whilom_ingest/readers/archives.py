"""Opens zip and gzip files, within a limit on all that one file may unpack to."""

import gzip
import io
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, BinaryIO

from whilom.domain.errors import invalid
from whilom.domain.limits import MIB, Limits
from whilom_ingest.readers.files import File

_ENCRYPTED = 0x1
_OFFICE_FOLDERS = {"word": ".docx", "ppt": ".pptx", "xl": ".xlsx"}


class Allowance:
    def __init__(self, limits: Limits) -> None:
        self._limits, self._used = limits, 0

    def use(self, size: int) -> None:
        self._used += size
        self._limits.require("max_unpacked_bytes", self._used, "what it unpacks to")


@contextmanager
def opened_zip(file: File, allowance: Allowance, is_nested: bool) -> Iterator[zipfile.ZipFile]:
    """`zipfile` reads no member past its declared size, so the whole can be refused before any is read."""
    with ExitStack() as held:
        stream = file.stream
        if is_nested:
            # Each seek backwards in an unpacked stream would unpack it again.
            shutil.copyfileobj(stream, stream := held.enter_context(tempfile.TemporaryFile()))
        archive = held.enter_context(zipfile.ZipFile(stream))
        allowance.use(sum(each.file_size for each in archive.infolist()))
        names = archive.namelist()
        # `zipfile.Path` never returns from a name that starts with two slashes.
        if len(set(names)) < len(names) or any(name.startswith("//") for name in names):
            raise invalid("its members' names are repeated or malformed; unpack it, and ingest the folder")
        _unlock(archive, file.options.password)
        yield archive


def gunzipped(file: File, allowance: Allowance) -> BinaryIO:
    return io.BufferedReader(_Metered(gzip.GzipFile(fileobj=file.stream, mode="rb"), allowance))


def office_suffix(file: File) -> str:
    """For a zip: what Office file it is, if any. Such a file is unpacked in memory, and so has the lower limit."""
    with zipfile.ZipFile(file.stream) as archive:
        parts = archive.infolist()
    file.stream.seek(0)
    names = {each.filename for each in parts}
    folders = {name.partition("/")[0] for name in names} if "[Content_Types].xml" in names else set()
    suffix = next((each for folder, each in _OFFICE_FOLDERS.items() if folder in folders), "")
    if folders:
        file.options.limits.require("max_file_bytes", sum(each.file_size for each in parts), "what it unpacks to")
    return suffix


def _unlock(archive: zipfile.ZipFile, password: str) -> None:
    if locked := next((each for each in archive.infolist() if each.flag_bits & _ENCRYPTED), None):
        archive.setpassword(password.encode())
        try:
            archive.open(locked).close()
        except NotImplementedError:
            raise invalid("it is locked in a way that cannot be read; unpack it, and ingest the folder") from None
        except RuntimeError:
            raise invalid(f"it is locked; give {'the right' if password else 'its'} password with --password") from None


class _Metered(io.RawIOBase):
    """gzip does not say beforehand how much it holds."""

    def __init__(self, stream: gzip.GzipFile, allowance: Allowance) -> None:
        self._stream, self._allowance, self._furthest = stream, allowance, 0

    def readinto(self, buffer: Any) -> int:
        # Short reads hand over all that comes before the damage in a file that is cut short.
        count = self._stream.readinto1(buffer)
        self._reach(self._stream.tell())
        return count

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        """What is passed over is unpacked all the same."""
        while whence == io.SEEK_END and self.readinto(bytearray(MIB)):
            pass
        target = offset + (0 if whence == io.SEEK_SET else self._stream.tell())
        self._reach(target)
        return self._stream.seek(target)

    def _reach(self, place: int) -> None:
        self._allowance.use(max(0, place - self._furthest))
        self._furthest = max(self._furthest, place)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True
