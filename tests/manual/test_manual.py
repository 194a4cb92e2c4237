"""Runs the shell and Python examples of the README and the manual, a page at a time, against a real service."""

import ast
import asyncio
import inspect
import os
import re
import shlex
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from typer.main import get_command

from manual.stages import STAGES, WITH_A_MODEL, Stage
from support.credentials import ADMIN_KEY
from support.web import front_end
from whilom.cli import build_app
from whilom.client import Client

ROOT = Path(__file__).parents[2]
NOT_RUN = {
    "starts a process that other tests start": r"whilom (demo|serve|ui|prefetch|backup|reembed|doctor)",
    "takes minutes, and has tests of its own": r"whilom (eval|bench|graphiti)|pytest",
    "never ends": r"--watch",
    "needs a tool that the tests lack": r"^(docker|helm|kubectl|grpcurl)",
    "only sets up what is not run": r"^export ",
}


def examples(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def lines(script):
    return [line for line in script.replace("\\\n", " ").splitlines() if line and not line.startswith("#")]


def is_run(language, line):
    return language == "python" or not any(re.search(pattern, line) for pattern in NOT_RUN.values())


PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
RUNNABLE = [page for page in PAGES if any(is_run(kind, line) for kind, text in examples(page) for line in lines(text))]


def test_every_command_and_flag_of_an_example_exists():
    calls = [
        call
        for page in PAGES
        for language, text in examples(page)
        for line in lines(text) * (language == "sh")
        for call in re.findall(r"(?:^|run |&& |=\S+ )whilom ([a-z][^&>#]*)", line)
    ]
    assert len(calls) > 80
    root = get_command(build_app())
    for call in calls:
        command, words = root, shlex.split(call)
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        flags = {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
        assert {each for each in words if each.startswith("--")} <= flags, call


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.stem)
def test_a_pages_examples_run(page, services, model, name, tmp_path, monkeypatch):
    start = partial(services.with_model, model) if page.stem in WITH_A_MODEL else services.start
    start(admin_key=ADMIN_KEY)
    with Client(services.address, token=ADMIN_KEY) as client, front_end(services.address) as site:
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        where = {"WHILOM_ADDRESS": services.address, "WHILOM_TOKEN": ADMIN_KEY, "WHILOM_SPACE": name}
        for variable, value in {**where, "WHILOM_ADMIN_KEY": ADMIN_KEY, "HOME": str(tmp_path), "PATH": path}.items():
            monkeypatch.setenv(variable, value)
        monkeypatch.chdir(tmp_path)
        stage = Stage(client, name, model)
        stage.spellings |= {"uv run ": "", "127.0.0.1:7420": services.address, "http://127.0.0.1:7422": site.url}
        STAGES.get(page.stem, Stage.with_mira)(stage)
        for language, text in examples(page):
            if language == "python":
                run_python(stage.spelt(text), stage.variables)
                continue
            for line in (each for each in lines(text) if is_run(language, each)):
                command = ["bash", "-eo", "pipefail", "-c", stage.spelt(line)]
                run = subprocess.run(command, input="A note.", capture_output=True, text=True, timeout=300)
                assert run.returncode == 0, f"{command[-1]}\n{run.stdout}{run.stderr}"


def run_python(text, variables):
    result = eval(compile(text, "example", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), variables)
    if inspect.iscoroutine(result):
        asyncio.run(result)


def test_every_test_that_the_manual_cites_exists():
    cited = {name for page in PAGES for name in re.findall(r"`(test_\w+)`", page.read_text(encoding="utf-8"))}
    written = "".join(each.read_text(encoding="utf-8") for each in ROOT.glob("tests/**/test_*.py"))
    assert cited
    assert cited <= set(re.findall(r"def (test_\w+)", written))
