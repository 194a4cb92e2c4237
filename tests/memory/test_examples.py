import runpy
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def run(client, services, monkeypatch, capsys):
    def run(example, *arguments):
        monkeypatch.setenv("WHILOM_ADDRESS", services.address)
        monkeypatch.setattr(sys, "argv", [example, *arguments])
        runpy.run_path(str(EXAMPLES / example), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_the_sales_agent_is_offered_what_worked_and_nothing_of_the_first_customer(run, name):
    _, first, second = run("sales_agent.py", name).split("=== ")
    assert all("sales-call, step objection" in each for each in (first, second))
    assert ("Mira likes email." in first, "trial" in first) == (True, False)
    assert "Worked 1x (price): Offer a month's trial for nothing.\n- Failed 1x" in second
    assert not [word for word in ("Mira", "email", "bees", "Ghent", "expensive") if word in second]
    assert "Refused: the step 'close'" in second


def test_the_coding_agent_reaches_the_right_file_in_three_calls(run, name):
    for topic, file in (
        ("mbox", "ingest/whilom_ingest/readers/mail/mbox.py"),
        ("jwts", "service/whilom/server/access/jwts.py"),
    ):
        calls = run("coding_agent.py", topic, name).splitlines()
        assert (len(calls), calls[-1].split()[-1]) == (3, file)
