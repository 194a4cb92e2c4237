"""Fetches and verifies the server's jars. Neo4j is GPL-3.0, so they are never part of Whilom's wheel."""

import hashlib
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from filelock import FileLock
from jgo.maven import Artifact, MavenContext

from whilom.domain.errors import Reason, WhilomError

log = logging.getLogger(__name__)

_PAUSES_SECONDS = (0.5, 2)


@dataclass(frozen=True, slots=True)
class _Jar:
    artifact: Artifact
    path: Path
    checksum: str

    def is_intact(self) -> bool:
        try:
            with self.path.open("rb") as content:
                return hashlib.file_digest(content, "sha256").hexdigest() == self.checksum
        except OSError:
            return False


def fetch_jars(cache: Path, mirror: str = "") -> list[Path]:
    """A cache that has them all is only read."""
    listing = files(__package__).joinpath("jars.txt").read_text(encoding="utf-8").splitlines()
    remotes = {"mirror": mirror.rstrip("/")} if mirror else None
    maven = MavenContext(repo_cache=cache / "maven", remote_repos=remotes, timeout=60)
    jars = [_pinned(maven, line) for line in listing]
    with ThreadPoolExecutor(8) as pool:
        if not all(pool.map(_Jar.is_intact, jars)):
            log.info("Fetching Neo4j, once (about 160 MB)")
            try:
                maven.repo_cache.mkdir(parents=True, exist_ok=True)
                with FileLock(cache / "maven.lock"):
                    list(pool.map(_fetch, jars))
            except OSError as error:
                raise WhilomError(
                    Reason.MISCONFIGURED,
                    f"cannot put Neo4j's jars in {cache} ({error.strerror}); run `whilom prefetch` where it can be "
                    "written, or name your own server in WHILOM_NEO4J_URI",
                ) from error
    return [jar.path for jar in jars]


def _pinned(maven: MavenContext, line: str) -> _Jar:
    checksum, coordinates = line.split()
    group, name, version, classifier = coordinates.split(":")
    artifact = maven.project(group, name).at_version(version).artifact(classifier=classifier)
    return _Jar(artifact, maven.repo_cache / artifact.component.path_prefix / artifact.cached_filename, checksum)


def _fetch(jar: _Jar) -> None:
    if jar.is_intact():
        return
    jar.path.unlink(missing_ok=True)
    try:
        _download(jar.artifact)
    except (OSError, RuntimeError) as error:
        raise WhilomError(
            Reason.MISCONFIGURED,
            f"cannot fetch {jar.path.name} for Neo4j ({type(error).__name__}); check the network, "
            "name a mirror in WHILOM_MAVEN_MIRROR, or name your own server in WHILOM_NEO4J_URI",
        ) from error
    if not jar.is_intact():
        jar.path.unlink()
        raise WhilomError(
            Reason.MISCONFIGURED,
            f"{jar.path.name} does not match its pinned SHA-256 sum; check WHILOM_MAVEN_MIRROR and any proxy",
        )


def _download(artifact: Artifact) -> None:
    """Among hundreds of connections, one often fails for a moment."""
    for pause in _PAUSES_SECONDS:
        try:
            artifact.resolve()
        except OSError:
            time.sleep(pause)
        else:
            return
    artifact.resolve()
