"""Sends altered requests, and notes each answer that no caller should ever get."""

import os
from collections import Counter
from copy import deepcopy
from random import Random

import grpc

from fuzz.altering import Alterer
from fuzz.calling import request_for, rpc_of
from fuzz.exports import forged_once
from whilom.wire.service import SERVICE

_ROUNDS, _SEED = int(os.environ.get("FUZZ_ROUNDS", "0")), int(os.environ.get("FUZZ_SEED", "1"))
SEEDS = range(_SEED, _SEED + (_ROUNDS or 1))
CALLS = 30 if _ROUNDS else 5

_FAULT = "a fault in Whilom"
_BATCHES = {"AddEpisodes": "episodes", "AssertClaims": "claims", "AddRecords": "records"}
_ITEMS = 20
CODES_OF_FAULTS = {
    grpc.StatusCode.INTERNAL,
    grpc.StatusCode.UNKNOWN,
    grpc.StatusCode.UNAVAILABLE,
    grpc.StatusCode.DEADLINE_EXCEEDED,
}
_READING = (
    "Get",
    "List",
    "Find",
    "Explain",
    "Diff",
    "Suggest",
    "Recall",
    "Match",
    "Ask",
    "Verify",
    "Export",
    "Context",
    "Unfold",
)
READS = [each.name for each in SERVICE.methods if each.name.startswith(_READING)]
_FIRST = [
    *READS,
    "AnswerPrompts",
    "DraftProcedure",
    "GiveFeedback",
    "EditBlock",
    "SettleConflict",
    "CorrectFact",
    "MergeEntities",
    "SplitEntity",
    "SetTemplate",
    "ApplyTemplates",
]
_LAST = ["DeleteTemplate", "SetOntology", "UpdateSpace", "Erase", "DeleteSpace"]
IN_ORDER = [*_FIRST, *(each.name for each in SERVICE.methods if each.name not in (*_FIRST, *_LAST)), *_LAST]
"""Each leaves what the valid requests of those after it need."""


class Campaign:
    def __init__(self, call, seed):
        self._call, self._chance = call, Random(seed)
        self.faults, self.successes = [], Counter()

    def send(self, *requests):
        answer, name = self._call.send(*requests), rpc_of(requests[0]).name
        if answer.code in CODES_OF_FAULTS or "metadata size exceeds" in answer.details:
            self.faults.append(f"{name}: {answer.code.name}: {answer.details}: {' '.join(str(requests).split()):.1500}")
        self.successes[name] += answer.ok
        return answer

    def throw(self, world, name, count):
        alterer, valid = Alterer(self._chance, world.known), world.requests(name)
        for number in range(count):
            request = deepcopy(self._chance.choice(valid))
            if name == "ImportSpace" and number % 4:
                self._import(world, request, alterer)
            elif hasattr(request, "page_token") and number % 3 == 0:
                self._turn_page(request, alterer)
            elif name in _BATCHES and number % 8 == 0:
                self._send_many(valid, _BATCHES[name], alterer)
            else:
                self._alter_and_send(request, alterer)

    def read_back(self, world, space):
        """Whatever was taken in must be fit to work on and to read."""
        self._require_jobs_end(space)
        for request in (each for name in READS for each in world.requests(name)[:2] if hasattr(each, "space")):
            request.space = space
            self.send(request)

    def require_whole(self, space):
        """What Whilom wrote itself, it must find intact, and take back in."""
        self._require_jobs_end(space)
        verdict = self.send(request_for("VerifySpace", space=space))
        if verdict.ok and not verdict.messages[0].intact:
            self.faults.append(f"VerifySpace: {verdict.messages[0].difference}")
        if verdict.ok:
            # A copy that is frozen or held stays.
            again = f"{space}-again-{self.successes.total()}"
            answer = self.send(request_for("ImportSpace", space=again, data=self._call.export(space)))
            self.faults += [] if answer.ok else [f"ImportSpace refused an export: {answer.details}"]
            self.send(request_for("DeleteSpace", space=again))

    def _alter_and_send(self, request, alterer):
        requests = [request]
        if rpc_of(request).client_streaming and self._chance.random() < 0.2:
            requests.append(deepcopy(request))
        for _ in range(self._chance.choice((1, 1, 1, 2, 3))):
            alterer.message(self._chance.choice(requests))
        if hasattr(request, "timeout_seconds") and 0 <= request.timeout_seconds <= 60:
            request.timeout_seconds = 0.01
        self.send(*requests)

    def _send_many(self, valid, field, alterer):
        """Odd items meet each other in the same slots and threads, at the cost of one call."""
        request = deepcopy(valid[0])
        request.allow_partial = True
        for _ in range(_ITEMS):
            item = deepcopy(getattr(self._chance.choice(valid), field)[0])
            if hasattr(item, "id"):
                item.id = str(self._chance.random())
            for _ in range(self._chance.randint(1, 3)):
                alterer.message(item)
            getattr(request, field).append(item)
        self.send(request)

    def _turn_page(self, request, alterer):
        request.page_size = 1
        first = self.send(request)
        if first.ok and (token := first.messages[0].next_page_token):
            request.page_token = alterer.token(token)
            self.send(request)

    def _import(self, world, request, alterer):
        request.space, request.data = f"{world.space}-forged", forged_once(world.export, alterer)
        if self.send(request).ok:
            self.read_back(world, request.space)
            self.send(request_for("Erase", space=request.space, whole_space=True))
            self.send(request_for("DeleteSpace", space=request.space))

    def _require_jobs_end(self, space):
        waited = self.send(request_for("WaitIngestion", space=space, timeout_seconds=60))
        if waited.ok:
            jobs = self._call("GetIngestion", space=space, page_size=1000).jobs
            self.faults += [
                f"a job of {list(each.episode_ids)}: {each.reason}" for each in jobs if _FAULT in each.reason
            ]
