"""What each signal is worth. scripts/fit_recall.py fits these, and docs/recall.md says what they mean."""

from collections.abc import Mapping

from whilom.recall.scores import Calibration

WEIGHTS = {
    # The passage itself.
    "words": 2.9,
    "rarest_word": 1.0,
    "meaning": 3.5,
    "subject": 5.0,
    "speaker": 3.1,
    "names": 1.3,
    "fact": 1.0,
    # Those around it.
    "thread": 7.7,
    "context": 2.4,
    "reply": 2.1,
    "earlier": 1.5,
    "next": 2.6,
    # Its time.
    "gives_a_time": 2.2,
    "said_then": 3.4,
    "tells_of_then": 0.9,
    "tells_of_its_start": 1.5,
    "date_words": 3.9,
    # The best hop that reaches it.
    "hop_rarity": 3.5,
    "hop_full_name": 1.3,
    "hop_from_subject": 3.1,
    "hop_to_subject": 3.3,
    "hop_back": 2.2,
    "hop_lead_in": 2.8,
    "hop_repeats": -13.3,
    "hop_lacking": -3.0,
    # Not fitted: too few labelled questions ask for an order. Its signal is what puts a rival ahead of the best.
    "order": 1.0,
}
CALIBRATION = Calibration(base=-4.17, scale=0.25, behind=0.56)


def weigh(signals: Mapping[str, float]) -> float:
    return sum([WEIGHTS[name] * value for name, value in signals.items()])


def parts(signals: Mapping[str, float]) -> dict[str, float]:
    return {name: WEIGHTS[name] * value for name, value in signals.items()}
