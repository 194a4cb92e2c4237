"""Fetches and verifies the server's jars. Neo4j is GPL-3.0, so they are never part of Whilom's wheel."""

import hashlib
import logging
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.resources import files
from pathlib import Path

from filelock import FileLock
from jgo.maven import MavenContext

from whilom.domain.errors import Reason, WhilomError

log = logging.getLogger(__name__)


def fetch_jars(cache: Path, mirror: str = "") -> list[Path]:
    listing = files(__package__).joinpath("jars.txt").read_text(encoding="utf-8").splitlines()
    repository = cache / "maven"
    if not repository.exists():
        log.info("Fetching Neo4j, once (about 160 MB)")
    repository.mkdir(parents=True, exist_ok=True)
    remotes = {"mirror": mirror.rstrip("/")} if mirror else None
    maven = MavenContext(repo_cache=repository, remote_repos=remotes, timeout=60)
    with FileLock(cache / "maven.lock"), ThreadPoolExecutor(8) as pool:
        return list(pool.map(partial(_fetch, maven), listing))


def _fetch(maven: MavenContext, line: str) -> Path:
    checksum, coordinates = line.split()
    group, name, version, classifier = coordinates.split(":")
    artifact = maven.project(group, name).at_version(version).artifact(classifier=classifier)
    jar = maven.repo_cache / artifact.component.path_prefix / artifact.cached_filename
    if jar.exists() and _checksum(jar) == checksum:
        return jar
    jar.unlink(missing_ok=True)
    try:
        artifact.resolve()
    except (OSError, RuntimeError) as error:
        raise WhilomError(
            Reason.MISCONFIGURED,
            f"cannot fetch {jar.name} for Neo4j ({type(error).__name__}); check the network, "
            "name a mirror in WHILOM_MAVEN_MIRROR, or name your own server in WHILOM_NEO4J_URI",
        ) from error
    if _checksum(jar) != checksum:
        jar.unlink()
        raise WhilomError(
            Reason.MISCONFIGURED,
            f"{jar.name} does not match its pinned SHA-256 sum; check WHILOM_MAVEN_MIRROR and any proxy",
        )
    return jar


def _checksum(jar: Path) -> str:
    with jar.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
