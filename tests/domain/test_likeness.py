import pytest

from whilom.domain.likeness import Likeness, Spelled, likeness


@pytest.mark.parametrize(
    ("one", "other", "why"),
    [
        ("Иван Петров", "Ivan Petrov", Likeness.SPELLING),
        ("O'Neil", "ONeil", Likeness.SPELLING),
        ("Dr Mira Voss", "Mira Voss", Likeness.TRIMMINGS),
        ("Voss, Mira", "Mira Voss", Likeness.ORDER),
        ("Halden Frieght", "Halden Freight", Likeness.TYPO),
        ("Katherine", "Catherine", Likeness.TYPO),
        ("M. Voss", "Mira Voss", Likeness.INITIALS),
        ("Mira K. Voss", "Mira Voss", Likeness.INITIALS),
        ("BHW", "Bureau of Harbour Works", Likeness.ABBREVIATION),
        ("Mel", "Melanie", Likeness.CLIPPED),
        ("Mira", "Mira Voss", Likeness.PART),
        ("山田", "山田太郎", Likeness.PART),
    ],
)
def test_names_that_are_alike_share_a_bucket(one, other, why):
    assert likeness(Spelled(one), Spelled(other)) is why
    assert Spelled(one).buckets() & Spelled(other).buckets()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Pump 17", "Pump 18"),
        ("Pump", "Pump 17"),
        ("Mira", "Mira's bike"),
        ("tea", "green tea"),
        ("Bo", "Jo"),
        ("Nassau", "Adolf of Nassau"),
        ("Venice", "Venice Film Festival"),
        ("Mira Voss", "Oren Voss"),
        ("张伟", "章伟"),
        ("🙂", "!"),
    ],
)
def test_names_that_are_not(one, other):
    assert likeness(Spelled(one), Spelled(other)) is None
