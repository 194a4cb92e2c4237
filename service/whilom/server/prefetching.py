"""Fetches now what would otherwise be fetched at first use."""

import stat
from collections.abc import Iterator
from pathlib import Path

from whilom.domain.errors import Reason, WhilomError
from whilom.graph.managed.jars import fetch_jars
from whilom.server.models import choose_embedder, extractor_for
from whilom.server.settings import Settings

_FETCHED_FOLDERS = ("embedders", "maven", "en_core_web_*")


def prefetch(settings: Settings, *, with_neo4j: bool) -> Iterator[str]:
    """Yields each thing once it is there. Each model is also loaded, and no endpoint is called."""
    try:
        settings.cache.mkdir(parents=True, exist_ok=True)
        if not settings.embedder_base_url:
            choose_embedder(settings).embed(["none"])
            yield f"the embedder {settings.embedder_model}"
        # Even if an LLM is set: the same cache may later serve without one.
        extractor_for(None, settings)
        yield "the local extractor's language model"
        if with_neo4j:
            yield f"Neo4j's {len(fetch_jars(settings.cache, settings.maven_mirror))} jars"
        for pattern in _FETCHED_FOLDERS:
            for folder in settings.cache.glob(pattern):
                _open_to_all(folder)
    except OSError as error:
        message = f"cannot write to {settings.cache} ({error.strerror}); set WHILOM_CACHE to another folder"
        raise WhilomError(Reason.MISCONFIGURED, message) from error


def _open_to_all(folder: Path) -> None:
    """The service may run as another user, and downloaders leave some files private. All of it is public data."""
    for path in (folder, *folder.rglob("*")):
        mode = stat.S_IMODE(path.lstat().st_mode)
        wanted = mode | (0o555 if path.is_dir() else 0o444)
        if wanted != mode and not path.is_symlink():
            path.chmod(wanted)
