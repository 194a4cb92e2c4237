"""Fit the weights of recall's signals on the dev questions of some sets, and show what each signal is worth.

    uv run scripts/fit_recall.py locomo:10 musique:5 mquake:10

Each argument is a set as `whilom eval` reads it, or a folder of them, with its k. Every set must be loaded into a
running service, in a space of its folder's name. A few questions of the other arguments show each space what it is to
have no answer. Signals are read back from `explain`, so one whose weight is 0 is not seen. The weights decide which
hops are taken, so copy them in and run it again until they stay.
"""

import json
import random
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy

from whilom.client import Client
from whilom.recall import facts
from whilom.recall.passages import weights
from whilom.tools.evaluation.sets import QUESTIONS, Question, QuestionLine

NAMES = sorted(weights.WEIGHTS)
NOTHING = len(NAMES)
"""The column of a made-up candidate, which is the right one where there is no answer."""
UNFITTED = {"order"}
"""These keep the weights that they have."""
CANDIDATES, STRAYS, FOLDS, RIDGE, LONGEST_STEP = 80, 8, 4, 0.15, 2.5


@dataclass
class Case:
    group: str
    k: int
    evidence: set[str]
    episodes: list[str]
    signals: numpy.ndarray
    chains: list[tuple[float, bool]]
    """The score of each of the best facts, with whether it cites evidence."""
    best: float
    weight: float = 0.5

    def __post_init__(self) -> None:
        self.is_right = numpy.array([each in self.evidence for each in self.episodes] + [not self.evidence])

    def loss(self, fitted: numpy.ndarray) -> float:
        scores = self.signals @ fitted
        return (
            self.weight
            * numpy.logaddexp(0, numpy.logaddexp.reduce(scores[~self.is_right]) - scores[self.is_right]).sum()
        )

    def recall(self, fitted: numpy.ndarray) -> float:
        best = numpy.argsort(-self.signals[:-1] @ fitted)[: 2 * self.k]
        return len(self.evidence.intersection([*dict.fromkeys(self.episodes[n] for n in best)][: self.k])) / len(
            self.evidence
        )


def dev_questions(folder: Path) -> list[QuestionLine]:
    lines = (QuestionLine.of(json.loads(line)) for line in (folder / QUESTIONS).read_text("utf-8").splitlines())
    return [line for line in lines if line.evidence and Question("", line).split == "dev"]


def ask(client: Client, folder: Path, group: str, k: int, line: QuestionLine, evidence: set[str]) -> Case:
    depth = 4 if (folder / "claims.jsonl").exists() else 2
    reply = client.space(folder.name).recall(
        line.question, limit=CANDIDATES, depth=depth, valid_at=line.valid_at, floor=0, explain=True
    )
    signals = numpy.zeros((len(reply.passages) + 1, NOTHING + 1))
    signals[-1, NOTHING] = 1
    for row, passage in zip(signals, reply.passages, strict=False):
        parts = {name: part / weights.CALIBRATION.scale for name, part in passage.score_parts.items()}
        row[:-1] = [parts[name] / weights.WEIGHTS[name] if parts.get(name) else 0 for name in NAMES]
    chains = [
        (
            sum(part for name, part in fact.score_parts.items() if name not in ("base", "behind_best", "paraphrase"))
            / facts.CALIBRATION.scale,
            any(each.source_id in evidence for each in fact.evidence),
        )
        for fact in reply.facts[:10]
    ]
    return Case(
        group,
        k,
        evidence,
        [each.episode_id for each in reply.passages],
        signals,
        chains,
        max((each.score for each in (*reply.facts, *reply.passages)), default=0),
    )


def gather(arguments: list[str]) -> list[Case]:
    groups = {
        (Path(path).name, int(k)): {
            file.parent: dev_questions(file.parent) for file in sorted(Path(path).rglob(QUESTIONS))
        }
        for path, k in (each.rsplit(":", 1) for each in arguments)
    }
    cases = []
    with Client() as client:
        for key, folders in groups.items():
            size = sum(map(len, folders.values()))
            others = [[q for lines in each.values() for q in lines] for other, each in groups.items() if other != key]
            for folder, lines in folders.items():
                for line in lines:
                    cases.append(case := ask(client, folder, *key, line, set(line.evidence)))
                    # A small set counts for more than its size, and a question for less than its pieces of evidence.
                    case.weight = (600 / size / len(case.evidence)) ** 0.5
                strays = (line for each in others for line in random.Random(folder.name).sample(each, STRAYS))
                cases += (ask(client, folder, *key, line, set()) for line in strays)
    return cases


def fit(cases: list[Case], start: numpy.ndarray, steps: int, without: str = "") -> numpy.ndarray:
    """Newton's method. Each right candidate competes with the wrong ones of its question, in a softmax."""
    kept = numpy.array([not (without and name.startswith(without)) for name in [*NAMES, ""]])
    fitted, free = start * kept, kept & [name not in UNFITTED for name in [*NAMES, ""]]
    for _ in range(steps):
        slope, curve = RIDGE * fitted, RIDGE * numpy.eye(len(fitted))
        for case in (each for each in cases if each.is_right.any()):
            scores, wrong = case.signals @ fitted, case.signals[~case.is_right]
            odds = numpy.exp(scores - scores.max()) + 1e-30
            against = odds[~case.is_right].sum()
            chances = odds[~case.is_right] / against
            mean = chances @ wrong
            loses, gaps = against / (against + odds[case.is_right]), mean - case.signals[case.is_right]
            spread = (wrong.T * chances) @ wrong - numpy.outer(mean, mean)
            slope += case.weight * loses @ gaps
            curve += case.weight * (loses.sum() * spread + (gaps.T * loses * (1 - loses)) @ gaps)
        step = numpy.linalg.solve(curve[numpy.ix_(free, free)], slope[free])
        fitted[free] -= step * min(1, LONGEST_STEP / numpy.linalg.norm(step))
    return fitted


def crossed(cases: list[Case], start: numpy.ndarray, without: str = "") -> str:
    """The loss and each set's recall, with every question scored by weights that were fitted without it."""
    loss = 0.0
    found: dict[str, list[float]] = {}
    for fold in range(FOLDS):
        fitted = fit([case for n, case in enumerate(cases) if n % FOLDS != fold], start, 6, without)
        loss += sum(case.loss(fitted) for case in cases[fold::FOLDS])
        for case in (each for each in cases[fold::FOLDS] if each.evidence):
            found.setdefault(case.group, []).append(case.recall(fitted))
    return f"loss {loss:.0f}  " + "  ".join(f"{group} {numpy.mean(each):.3f}" for group, each in found.items())


def calibrate(questions: list[list[tuple[float, bool]]]) -> str:
    """The plane that turns each question's best scores into the log-odds of being evidence."""
    rows = numpy.array([(1, score, score - max(best)[0]) for best in questions for score, _ in best])
    is_right, plane = numpy.array([each for best in questions for _, each in best]), numpy.zeros(3)
    for _ in range(25):
        chances = 1 / (1 + numpy.exp(-rows @ plane))
        plane -= numpy.linalg.solve((rows.T * chances * (1 - chances)) @ rows, rows.T @ (chances - is_right))
    return "Calibration(base={:.2f}, scale={:.2f}, behind={:.2f})".format(*plane)


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    every = gather(sys.argv[1:])
    cases = [each for each in every if each.episodes]
    fitted = fit(cases, numpy.array([*map(weights.WEIGHTS.get, NAMES), 9.0]), 10)
    print({name: round(float(weight), 1) for name, weight in zip(NAMES, fitted, strict=False)})
    scored = (sorted(zip(each.signals[:-1] @ fitted, each.is_right, strict=False))[-10:] for each in cases)
    print("passages:", calibrate(list(scored)))
    print("facts:", calibrate([each.chains for each in every]))
    for floor in (0.1, 0.2, 0.3):
        asked, strays = ([each.best < floor for each in every if bool(each.evidence) is has] for has in (True, False))
        print(f"floor {floor}: empty for {sum(asked)} of {len(asked)} asked, and {sum(strays)} of {len(strays)} strays")
    print(f"{'all signals':28}{crossed(cases, fitted)}")
    for name in ["hop_", *NAMES]:
        print(f"{'without ' + name:28}{crossed(cases, fitted, name)}", flush=True)


if __name__ == "__main__":
    main()
