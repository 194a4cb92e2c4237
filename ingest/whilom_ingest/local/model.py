"""Finds spaCy's small English model, and fetches it once if it is not installed."""

import asyncio
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import spacy
from filelock import FileLock
from rattler import Gateway
from rattler.networking import Client
from rattler.package_streaming import download_and_extract
from spacy.language import Language

from whilom.domain.errors import Reason, WhilomError

MODEL = "en_core_web_sm"
_VERSION = "3.8.0"
_PACKAGE = f"spacy-model-{MODEL}"
_SHA256 = bytes.fromhex("27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121")
_FETCH_SECONDS = 300


def load_model(cache_dir: Path) -> Language:
    if spacy.util.is_package(MODEL):
        return spacy.load(MODEL)
    home = cache_dir / f"{MODEL}-{_VERSION}"
    if not home.exists():
        _fetch(home)
    try:
        return spacy.load(home)
    except (OSError, ValueError) as error:
        raise WhilomError(
            Reason.MISCONFIGURED,
            f"the language model in {home} is damaged; delete that folder and start again",
        ) from error


def _fetch(home: Path) -> None:
    try:
        home.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{home}.lock"):
            if not home.exists():
                _install(home)
    except Exception as error:  # rattler's errors share no narrower base
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise WhilomError(
            Reason.MISCONFIGURED,
            f"cannot fetch {_PACKAGE} from conda-forge into {home.parent} ({cause}); check the network and "
            f"that folder, or install it with `python -m spacy download {MODEL}`",
        ) from error


def _install(home: Path) -> None:
    """The folder appears by one rename, so it is either whole or absent."""
    # A thread of its own, because the caller's may already be running an event loop.
    with tempfile.TemporaryDirectory(dir=home.parent) as scratch, ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, _download(Path(scratch))).result()
        Path(scratch, "package", "site-packages", MODEL, home.name).rename(home)


async def _download(scratch: Path) -> None:
    async with asyncio.timeout(_FETCH_SECONDS):
        gateway = Gateway(cache_dir=scratch / "index")
        found = await gateway.query(["conda-forge"], ["noarch"], [f"{_PACKAGE} =={_VERSION}"], recursive=False)
        urls = [record.url for records in found for record in records if record.sha256 == _SHA256]
        if not urls:
            raise LookupError(f"it has no build of {_VERSION} with the expected checksum")
        await download_and_extract(Client(), urls[0], scratch / "package", expected_sha=_SHA256)
