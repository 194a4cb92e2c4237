"""Tells a quote in another language, whose fact must not be worded in English."""

from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

# A few words say little about their language, so only those that are all but certainly not English count.
_LEAST_CHANCE_OF_ENGLISH = 0.005


def is_foreign(quote: str) -> bool:
    return bool(dict(_identifier().rank(quote))["en"] < _LEAST_CHANCE_OF_ENGLISH)


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
