"""What each signal is worth. scripts/fit_recall.py fits these, and docs/recall.md says what they mean."""

from collections.abc import Mapping

from whilom.recall.scores import Calibration

WEIGHTS = {
    # The passage itself.
    "words": 3.1,
    "rarest_word": 1.2,
    "meaning": 3.8,
    "subject": 5.0,
    "speaker": 3.2,
    "names": 1.4,
    "fact": 1.3,
    # Those around it.
    "thread": 7.4,
    "context": 3.2,
    "reply": 2.1,
    "earlier": 1.6,
    "next": 2.9,
    # Its time.
    "gives_a_time": 2.2,
    "said_then": 3.2,
    "tells_of_then": 1.0,
    "tells_of_its_start": 1.6,
    "date_words": 1.4,
    # The best hop that reaches it.
    "hop_rarity": 4.1,
    "hop_full_name": 1.2,
    "hop_from_subject": 3.0,
    "hop_to_subject": 3.4,
    "hop_back": 2.0,
    "hop_lead_in": 3.0,
    "hop_repeats": -13.9,
    "hop_lacking": -3.3,
    # Not fitted: too few labelled questions ask for an order. Its signal is what puts a rival ahead of the best.
    "order": 1.0,
}
CALIBRATION = Calibration(base=-4.52, scale=0.28, behind=0.53)


def weigh(signals: Mapping[str, float]) -> float:
    return sum([WEIGHTS[name] * value for name, value in signals.items()])


def parts(signals: Mapping[str, float]) -> dict[str, float]:
    return {name: WEIGHTS[name] * value for name, value in signals.items()}
