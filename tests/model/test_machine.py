"""The real service agrees with the naive model, whatever is done to a space. LONG_MODEL_TEST=1 tries much more."""

import os

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from model.machine import SpaceMachine
from whilom.graph import erasure, versions
from whilom.timeline.spans import Span

LONG = os.environ.get("LONG_MODEL_TEST") == "1"


def run(client, new_name, **options):
    seeded = settings(derandomize=True, suppress_health_check=list(HealthCheck), report_multiple_bugs=False, **options)
    run_state_machine_as_test(lambda: SpaceMachine(client, new_name), settings=seeded)


def test_the_service_agrees_with_the_naive_model(client, new_name):
    run(
        client,
        new_name,
        max_examples=70 if LONG else 10,
        stateful_step_count=28 if LONG else 20,
        phases=[Phase.generate],
    )


def the_earlier_said_wins(monkeypatch):
    monkeypatch.setattr(Span, "strength", property(lambda span: (-span.telling.said.start.year, span.telling.claim)))


def old_versions_stay_open(monkeypatch):
    monkeypatch.setattr(versions, "close_versions", lambda *_: None)


def erasure_leaves_the_claims(monkeypatch):
    monkeypatch.setattr(erasure, "delete_sources", lambda *_: None)


@pytest.mark.parametrize("plant", [the_earlier_said_wins, old_versions_stay_open, erasure_leaves_the_claims])
def test_the_machine_catches_a_planted_bug(client, new_name, monkeypatch, plant):
    plant(monkeypatch)
    with pytest.raises(AssertionError):
        run(client, new_name, max_examples=10, stateful_step_count=20, phases=[Phase.generate])
