"""The Go and TypeScript examples, built by the command at the top of each, from the protos that Whilom ships."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.credentials import ADMIN_KEY
from support.web import front_end

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("source", ["go/main.go", "typescript/main.ts"])
def test_an_example_ingests_waits_recalls_and_watches(services, name, tmp_path, source):
    main = EXAMPLES / source
    built = shutil.ignore_patterns("gen", "protos", "node_modules", "dist")
    shutil.copytree(main.parent, tmp_path, ignore=built, dirs_exist_ok=True)
    command = re.search(r"whilom protos .*", main.read_text())[0]
    services.start(admin_key=ADMIN_KEY)
    with front_end(services.address) as site:
        where = {"ADDRESS": services.address, "URL": site.url, "SPACE": name, "TOKEN": ADMIN_KEY}
        environment = os.environ | {f"WHILOM_{setting}": value for setting, value in where.items()}
        environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), environment["PATH"]])
        # Go's compiler is done far sooner if it optimises nothing, builds no C and seldom collects.
        environment |= {"GOFLAGS": "'-gcflags=all=-N -l -dwarf=false' -ldflags=-w", "CGO_ENABLED": "0", "GOGC": "1000"}
        run = subprocess.run(command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert run.stdout.splitlines()[-3:] == ["Mira works at Halden. (since 2025-03-03)", "r1 add episodes", "r2 extract"]
