"""Files that are written whole or not at all, and compressed if their names say so."""

import bz2
import gzip
import lzma
import os
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO

from whilom.domain.errors import Reason, WhilomError, invalid

_CODECS: Mapping[str, Callable[[BinaryIO, Any], Any]] = {
    # With no name given, gzip would record the temporary one.
    ".gz": lambda file, mode: gzip.GzipFile("", mode, fileobj=file),
    ".bz2": bz2.BZ2File,
    ".xz": lzma.LZMAFile,
}


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    """The path `-` is standard input."""
    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file, _coded(file, path, "rb") as plain:
            yield plain
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        # Decompressors raise OSError too, but with no error number.
        if isinstance(error, OSError) and error.errno:
            raise invalid(f"{path}: cannot read it ({error.strerror}); check the path") from None
        message = f"{path}: it is damaged, or not compressed as its name says ({error}); export it again"
        raise WhilomError(Reason.DAMAGED_FILE, message) from None


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """The path `-` is standard output."""
    if str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with replacing(path) as file, _coded(file, path, "wb") as plain:
        yield plain


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A failure leaves what was at the path as it was."""
    try:
        # A rename would put a file in the place of a named pipe or a device.
        is_special = path.exists() and not path.is_file()
        with path.open("wb") if is_special else _renamed_to(Path(os.path.realpath(path))) as file:
            yield file
    except OSError as error:
        raise invalid(f"{path}: cannot write it ({error.strerror}); check the path and the free space") from None


@contextmanager
def _renamed_to(path: Path) -> Iterator[BinaryIO]:
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".whilom-", suffix=".part")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def _coded(file: BinaryIO, path: Path, mode: str) -> AbstractContextManager[BinaryIO]:
    codec = _CODECS.get(path.suffix.lower())
    return codec(file, mode) if codec else nullcontext(file)
