"""Callers that note all that they are told. They use the stubs, since the Python client would hide retries."""

import time

import grpc

from faults.deployment import PATIENCE_SECONDS
from faults.history import EXPECTED_CODES, Ending, Sight, Write
from support.shapes import lives, sources
from whilom.domain.inputs import ClaimInput, EpisodeInput
from whilom.v1 import audit_pb2, operations_pb2, reads_pb2, writes_pb2
from whilom.wire.inputs import claim_message, episode_message

_WRITES_TO_A_SPACE = 30
_BOOKMARK = "whilom-bookmark"


class NoSpaceError(Exception):
    pass


class Caller:
    def __init__(self, stubs, history):
        self._stubs, self._history, self._bookmarks = stubs, history, []
        self.replica = 0

    def attempt(self, request, timeout):
        """None if it failed."""
        method = request.DESCRIPTOR.name.removesuffix("Request")
        try:
            reply, call = getattr(self._stubs[self.replica], method).with_call(request, timeout, self._bookmarks)
        except grpc.RpcError as error:
            if error.code() is grpc.StatusCode.NOT_FOUND:
                raise NoSpaceError from None
            if error.code() is grpc.StatusCode.INVALID_ARGUMENT:
                raise
            self._history.codes.append((method, error.code().name, error.details()))
            return None
        self._history.codes.append((method, "OK", ""))
        self._bookmarks = [each for each in call.trailing_metadata() if each[0] == _BOOKMARK] or self._bookmarks
        return reply

    def insist(self, request, may_switch=True):
        """It waits longer each time that it has waited in vain, since a machine may be that slow."""
        deadline, patience = time.monotonic() + PATIENCE_SECONDS, 3.0
        while True:
            began = time.monotonic()
            if (reply := self.attempt(request, timeout=patience)) is not None:
                return reply
            seen = {code for _, code, _ in self._history.codes}
            assert time.monotonic() < deadline, f"never answered, with {seen - EXPECTED_CODES}: {request}"
            patience = max(patience, min(2 * (time.monotonic() - began), 60))
            self.replica ^= may_switch
            time.sleep(0.2)

    def see(self, space, revision=None):
        """The first call, which chooses the revision, stays with its replica."""
        everything = {"space": space, "page_size": 1000}
        bounds = reads_pb2.Bounds(all_time=True, known_at=f"r{revision}" if revision else "")
        facts = self.insist(reads_pb2.ListFactsRequest(**everything, bounds=bounds), may_switch=False)
        bounds.known_at = f"r{facts.revision}"
        episodes = self.insist(reads_pb2.ListEpisodesRequest(**everything, bounds=bounds)).episodes
        log = self.insist(audit_pb2.ListRevisionsRequest(space=space, after=max(facts.revision - 1, 0), page_size=1))
        return Sight(
            space,
            facts.revision,
            "".join(each.hash for each in log.revisions),
            tuple(each.id for each in episodes),
            tuple((each.id, f"{each.text} {each.valid.text}", tuple(sources(each))) for each in facts.facts),
        )

    def ending(self, space):
        deadline = time.monotonic() + PATIENCE_SECONDS
        wait = operations_pb2.WaitIngestionRequest(space=space, timeout_seconds=1)
        while not (waited := self.insist(wait)).settled and time.monotonic() < deadline:
            pass
        states = ("queued", "running", "retrying", "waiting_on_quota", "failed", "no_facts", "done")
        sight = self.see(space)
        log = self.insist(audit_pb2.ListRevisionsRequest(space=space, page_size=1000)).revisions
        return Ending(
            sight,
            tuple((each.number, each.action, tuple(each.source_ids)) for each in log),
            {state: count for state in states if (count := getattr(waited.ingestion, state))},
            self.insist(audit_pb2.VerifySpaceRequest(space=space, head=sight.hash)).intact,
        )


def keep_writing(caller, history, random, numbers, stopping):
    """Clients share their spaces, so that they queue for the same locks. Now and then one gives up on a write."""
    while not stopping.wait(random.uniform(0, 0.2)):
        number = next(numbers)
        space, id_ = f"s{number // (2 * _WRITES_TO_A_SPACE)}-{random.randrange(2)}", f"w{number}"
        request = _episode(space, id_) if (is_episode := random.random() < 0.6) else _claim(space, id_, number)
        caller.replica = random.randrange(2)
        is_impatient = random.random() < 0.15
        reply = caller.attempt(request, random.uniform(0.01, 0.2)) if is_impatient else caller.insist(request)
        history.writes.append(write := Write(space, id_, is_episode, reply and reply.revision))
        if reply:
            caller.replica ^= 1
            try:
                history.reads.append((write, caller.see(space)))
            except NoSpaceError:
                history.reads.append((write, None))


def _episode(space, id_):
    episode = episode_message(EpisodeInput.of({"id": id_, "text": f"Keeper{id_} keeps bees."}))
    return writes_pb2.AddEpisodesRequest(space=space, episodes=[episode], request_id=id_)


def _claim(space, id_, number):
    """Out of time order, so that it changes facts that have already been read."""
    claim = lives(f"Town{number}", id_, valid_from=str(1800 + number * 37 % 211))
    return writes_pb2.AssertClaimsRequest(space=space, claims=[claim_message(ClaimInput.of(claim))], request_id=id_)
