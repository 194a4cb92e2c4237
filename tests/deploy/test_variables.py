"""A variable that is misspelled in deploy/ would be ignored in silence."""

import re
import tomllib
from pathlib import Path

import yaml

from whilom.server.settings import Settings

ROOT = Path(__file__).parents[2]
CLIENTS = {"WHILOM_TOKEN"}


def test_every_variable_in_deploy_and_its_manual_is_a_setting():
    paths = [*(ROOT / "deploy").rglob("*"), ROOT / "docs/deployment.md", ROOT / "docs/backup.md"]
    texts = [path.read_text() for path in paths if path.is_file() and path.suffix != ".pyc"]
    used = {name for text in texts for name in re.findall(r"WHILOM_[A-Z0-9_]*[A-Z0-9]\b", text)}
    assert {"WHILOM_ROLE", "WHILOM_CACHE"} <= used
    assert used - CLIENTS - {f"WHILOM_{name.upper()}" for name in Settings.model_fields} == set()


def test_the_chart_and_compose_agree_with_the_service():
    chart, values, compose = (
        yaml.safe_load((ROOT / "deploy" / name).read_text())
        for name in ("helm/whilom/Chart.yaml", "helm/whilom/values.yaml", "compose.yaml")
    )
    drain = Settings.model_fields["drain_seconds"].default
    assert values["drainSeconds"] == drain < int(compose["x-whilom"]["stop_grace_period"].removesuffix("s"))
    assert chart["appVersion"] == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    version = compose["services"]["neo4j"]["image"].removeprefix("neo4j:").removesuffix("-community")
    assert f" org.neo4j:neo4j:{version}:" in (ROOT / "service/whilom/graph/managed/jars.txt").read_text()
