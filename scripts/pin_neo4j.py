"""Rewrite the list of jars that make up the managed Neo4j, with their SHA-256 sums.

uv run scripts/pin_neo4j.py 2026.08.1
"""

import hashlib
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from jgo.maven import Artifact, MavenContext
from platformdirs import user_cache_path

LISTING = Path(__file__).parents[1] / "service/whilom/graph/managed/jars.txt"


def line_for(artifact: Artifact) -> str:
    checksum = hashlib.sha256(artifact.resolve().read_bytes()).hexdigest()
    return f"{checksum} {artifact.groupId}:{artifact.artifactId}:{artifact.version}:{artifact.classifier}"


def main(version: str) -> None:
    maven = MavenContext(repo_cache=user_cache_path("whilom") / "maven", timeout=60)
    server = maven.project("org.neo4j", "neo4j").at_version(version)
    _, nodes = maven.pom_dependency_list(server.pom())
    needed = [n.dep.artifact for n in nodes if n.dep.type == "jar" and n.dep.scope in ("compile", "runtime")]
    with ThreadPoolExecutor(8) as pool:
        lines = sorted(pool.map(line_for, [server.artifact(), *needed]), key=lambda line: line.split()[1])
    LISTING.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
