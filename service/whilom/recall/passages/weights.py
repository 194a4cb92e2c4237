"""What each signal is worth. scripts/fit_recall.py fits these, and docs/recall.md says what they mean."""

from collections.abc import Mapping

from whilom.recall.scores import Calibration

WEIGHTS = {
    # The passage itself.
    "words": 2.6,
    "rarest_word": 1.2,
    "meaning": 3.5,
    "subject": 4.9,
    "speaker": 3.1,
    "names": 1.3,
    "fact": 1.2,
    # Those around it.
    "thread": 8.0,
    "context": 2.6,
    "reply": 2.1,
    "earlier": 1.4,
    "next": 2.5,
    # Its time.
    "gives_a_time": 2.2,
    "said_then": 3.3,
    "tells_of_then": 1.0,
    "tells_of_its_start": 1.5,
    "date_words": 3.8,
    # The best hop that reaches it.
    "hop_rarity": 3.5,
    "hop_full_name": 1.3,
    "hop_from_subject": 3.1,
    "hop_to_subject": 3.4,
    "hop_back": 1.9,
    "hop_lead_in": 3.0,
    "hop_repeats": -13.7,
    "hop_lacking": -3.2,
    # Not fitted: too few labelled questions ask for an order. Its signal is what puts a rival ahead of the best.
    "order": 1.0,
}
CALIBRATION = Calibration(base=-4.12, scale=0.24, behind=0.56)


def weigh(signals: Mapping[str, float]) -> float:
    return sum([WEIGHTS[name] * value for name, value in signals.items()])


def parts(signals: Mapping[str, float]) -> dict[str, float]:
    return {name: WEIGHTS[name] * value for name, value in signals.items()}
