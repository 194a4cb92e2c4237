"""Counts and traces what the workers do."""

from whilom.worker.pool import Step


def observed_step(step: Step) -> Step:
    return step
