"""`whilom prefetch` as a process, since a process keeps the models that it has loaded."""

import os
import shutil
import subprocess
import sys

import pytest

from whilom.domain.errors import WhilomError
from whilom.graph.managed.jars import fetch_jars
from whilom.server.settings import Settings

WHILOM = [sys.executable, "-m", "whilom"]
# New namespaces, with no network at all and the first argument mounted read-only.
CUT_OFF = ["unshare", "--map-root-user", "--net", "--mount", "sh", "-ec", 'mount -o bind,ro "$0" "$0"; exec "$@"']
USE_ALL = """
from whilom.graph.managed.jars import fetch_jars
from whilom.server.settings import Settings
from whilom.tools.doctor import examine
print(len(fetch_jars(Settings.load().cache)) > 200, *(f"{each.check}:{each.state}" for each in examine()))
"""


def run(command, cache, home):
    kept = {name: value for name, value in os.environ.items() if name != "WHILOM_NEO4J_URI"}
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "HF_HOME"), str(home)) if home else {}
    done = subprocess.run(
        command, env=kept | homes | {"WHILOM_CACHE": str(cache)}, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_prefetched_cache_works_when_moved_read_only_and_with_no_network(tmp_path):
    if not shutil.which("unshare") or subprocess.run([*CUT_OFF, tmp_path, "true"], capture_output=True).returncode:
        pytest.skip("this machine permits no namespaces")
    # The models are fetched afresh. The jars would take half a minute, so all but one are there already.
    usual, fetched, moved = Settings.load().cache, tmp_path / "fetched", tmp_path / "moved"
    missing = min(fetch_jars(usual, Settings.load().maven_mirror), key=lambda jar: jar.stat().st_size)
    shutil.copytree(usual / "maven", fetched / "maven", ignore=shutil.ignore_patterns(missing.name))
    run([*WHILOM, "prefetch"], fetched, None)
    fetched.rename(moved)
    assert [path for path in moved.glob("*/**/*") if not path.stat().st_mode & 0o004] == []

    verdicts = run([*CUT_OFF, moved, sys.executable, "-c", USE_ALL], moved, moved).split()
    assert verdicts[:2] == ["True", "embedder:ok"]
    assert "extraction:ok" in verdicts


def test_a_cache_that_cannot_take_the_jars_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(WhilomError, match="whilom prefetch"):
        fetch_jars(tmp_path / "file")
