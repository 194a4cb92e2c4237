"""Asks a model that reads a question and a text together how well each text answers it."""

from collections.abc import Sequence
from math import log

from pydantic import BaseModel, FiniteFloat, ValidationError

from whilom.providers.endpoint import Endpoint
from whilom.providers.observing import Use, observed_request

# Servers round a probability to 0 or 1, whose log-odds are infinite.
_LEAST_DOUBT = 1e-6


class _Result(BaseModel):
    index: int
    relevance_score: FiniteFloat


class _Results(BaseModel):
    results: list[_Result]


class Reranker:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint

    def log_odds(self, question: str, texts: Sequence[str]) -> list[float]:
        """For each text, in order."""
        body = {"model": self._endpoint.model, "query": question, "documents": list(texts), "top_n": len(texts)}
        with observed_request(self._endpoint, Use.RERANKING) as meter:
            meter.read(reply := self._endpoint.post("/rerank", body))
            return self._log_odds(reply, len(texts))

    def _log_odds(self, body: object, count: int) -> list[float]:
        try:
            reply = _Results.model_validate(body)
        except ValidationError:
            raise self._endpoint.unexpected("a list of relevance scores") from None
        results = sorted(reply.results, key=lambda each: each.index)
        if [each.index for each in results] != list(range(count)):
            raise self._endpoint.unexpected("one score for each text")
        scores = [each.relevance_score for each in results]
        # No reply says whether it holds probabilities or logits, but logits are seldom all from 0 to 1.
        return list(map(_logit, scores)) if all(0 <= score <= 1 for score in scores) else scores


def _logit(probability: float) -> float:
    return log(max(probability, _LEAST_DOUBT) / max(1 - probability, _LEAST_DOUBT))
