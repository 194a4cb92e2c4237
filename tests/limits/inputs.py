"""For each limit, a function of its name that sends input of a given size, and returns the refusal if there is one."""

import gzip
import io
import json
import zipfile
from itertools import chain, repeat
from math import isqrt

from fuzz.calling import request_for, rpc_of
from fuzz.world import claim
from whilom.client import Client
from whilom.domain.errors import WhilomError
from whilom.domain.limits import MIB
from whilom.v1.knowledge_pb2 import Claim, Episode, Ontology

_NOTE = b"Mira lives in Porto."


def prose(size):
    lines = (f"Pump {number} was moved to the yard at Norvik by the night shift.\n" for number in range(size // 50 + 1))
    return "".join(lines)[:size]


def padded(build, size, measure=lambda message: message.ByteSize()):
    """What `build` makes of as much text as gives it exactly this size."""
    length = size
    while excess := measure(built := build(length)) - size:
        length -= excess
    return built


def zipped(name, data):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, data)
    return file.getvalue()


def padded_zip(size):
    """In pieces. An archive is read from its end, so anything may come before it."""
    archive = zipped("note.txt", _NOTE)
    count, rest = divmod(size - 2 * len(archive), MIB)
    return chain([archive], repeat(bytes(MIB), count), [bytes(rest), archive])


def likes(count):
    return [claim("likes", f"c{n}", person=f"Person {n % 500}", place=f"Place {n // 500}") for n in range(count)]


class Inputs:
    def __init__(self, call, address, space, limits, seconds):
        self._call, self._address, self._space, self._limits, self._seconds = call, address, space, limits, seconds

    def max_request_bytes(self, size):
        if size <= self._limits.max_request_bytes:
            request = padded(lambda n: self._request("UploadFile", name="a.zip", data=b"".join(padded_zip(n))), size)
            return self._uploaded([request.SerializeToString()])
        # gRPC itself refuses it, with the size. The client adds the setting's name.
        try:
            with Client(self._address) as client:
                client.space(self._space).add_episodes([{"text": "a" * size}])
        except WhilomError as error:
            return str(error)
        return ""

    def max_episode_bytes(self, size):
        return self._episodes([{"text": prose(size)}])

    def max_memos(self, size):
        blocks = [{"name": f"b{n}", "text": "Be brief."} for n in range(size)]
        return self._send("LoadPack", data=json.dumps({"blocks": blocks}).encode())

    def max_context_tokens(self, size):
        assert not self._send("EditBlock", name="persona", text="Be brief.")
        return self._send("Context", lambda reply: "Be brief." in reply.text, budget=size)

    def max_episodes(self, size):
        return self._episodes([{"text": f"Pump {n} is at Norvik.", "thread": f"t{n // 20}"} for n in range(size)])

    def max_sections(self, size):
        sections = [{"offset": 12 * n, "label": f"p. {n}"} for n in range(size)]
        return self._episodes([{"text": "One page.\n\n " * size, "sections": sections}])

    def max_tags(self, size):
        return self._episodes([{"text": "Hello", "tags": [f"tag {n}" for n in range(size)]}])

    def max_metadata_bytes(self, size):
        def build(length):
            metadata = {"deepest": "m" * length}
            for _ in range(31):
                metadata = {"a": metadata}
            return Episode(text="Hello", metadata=metadata)

        return self._episodes([padded(build, size, lambda episode: episode.metadata.ByteSize())])

    def max_queued_jobs(self, size):
        """The last backfill finds one job fewer than `size` waiting."""
        notes = [{"id": str(n), "text": f"Note {n}."} for n in range(size - 1)]
        for first in range(0, len(notes), 20):
            assert not self._send("AddEpisodes", episodes=notes[first : first + 20])
        return self._send(
            "AddEpisodes", episodes=[{"id": str(size - 1), "text": f"The last of {size}."}], backfill=True
        )

    def max_claims(self, size):
        return self._claims(likes(size))

    def max_claim_bytes(self, size):
        return self._claims([padded(lambda n: Claim(**claim("likes", "c", person="Mira", text=prose(n))), size)])

    def max_participants(self, size):
        guests = [{"role": "guest", "name": f"Guest {n}"} for n in range(size)]
        return self._claims([{"predicate": "dined", "mentions": guests}])

    def max_name_bytes(self, size):
        name = prose(size).replace("\n", " ")
        given = {
            "predicate": name,
            "id": name,
            "tags": [name],
            "mentions": [dict.fromkeys(("role", "name", "key"), name)],
        }
        return self._claims([given])

    def max_ontology_bytes(self, size):
        rules = {"roles": [{"name": "person"}, {"name": "thing"}], "one_per": ["person"], "description": prose(200)}
        predicates = {f"keeps_{n}": rules for n in range(size // 300)}
        ontology = padded(lambda n: Ontology(predicates=predicates, types={"pump": {"description": "d" * n}}), size)
        return self._send("SetOntology", ontology=ontology) or self._claims(likes(1))

    def max_question_bytes(self, size):
        self._claims(likes(1))
        return self._send("Recall", question=prose(size))

    def max_spaces(self, size):
        others = [f"{self._space}-{n}" for n in range(size - 1)]
        for space in (self._space, *others):
            self._call("AssertClaims", space=space, claims=likes(1))
        return self._count(size, ["?a"], also=[{"space": each} for each in others])

    def max_depth(self, size):
        self._claims([claim("knows", f"c{n}", person=f"P{n}", place=f"P{n + 1}") for n in range(size)])
        return self._send("FindPaths", lambda r: len(r.facts) == size, source="P0", target=f"P{size}", depth=size)

    def max_results(self, size):
        self._fill(size)
        return self._send("ListFacts", lambda reply: len(reply.facts) == size, page_size=size)

    def max_match_facts(self, size):
        self._fill(size)
        return self._count(size, ["?a"])

    def max_match_rows(self, size):
        side = isqrt(self._limits.max_match_rows) + (size > self._limits.max_match_rows)
        self._fill(side)
        return self._count(side * side, ["?a", "?b"])

    def max_match_steps(self, size):
        """Steps cannot be counted out exactly, so it is a fifth short of the limit, or a fifth past it."""
        side, is_past = isqrt(self._limits.max_match_rows) // 2, size > self._limits.max_match_steps
        self._fill(side)
        terms = int(size * (1.2 if is_past else 0.8) / side**2 / 4)
        return self._count(side * side, ["?a", "?b"], where=[" or ".join(["?a != ?b", "?a = ?b"] * (terms // 2))])

    def max_upload_bytes(self, size):
        return self._upload("a.zip", padded_zip(size))

    def max_file_bytes(self, size):
        page, comment = b"<html><body><p>" + _NOTE + b"</p>", b"<!--" + b"c" * 1017 + b"-->"
        count, rest = divmod(size - len(page), len(comment))
        comments = (comment * min(1024, count - first) for first in range(0, count, 1024))
        return self._upload("a.html", chain([page], comments, [b" " * rest]))

    def max_unpacked_bytes(self, size):
        """A gzip file may be many, end to end, so one blank line is compressed once."""
        line = b'{"text": "%s"}\n' % _NOTE
        count, rest = divmod(size - len(line), MIB)
        blank = gzip.compress(b"\n".rjust(MIB))
        return self._upload("a.jsonl.gz", [gzip.compress(line), blank * count, gzip.compress(b" " * rest)])

    def max_archive_depth(self, size):
        name, data = "note.txt", _NOTE
        for _ in range(size):
            name, data = "a.zip", zipped(name, data)
        return self._upload(name, [data])

    def _request(self, rpc, **fields):
        return request_for(rpc, space=self._space, **fields)

    def _send(self, rpc, is_right=bool, **fields):
        answer = self._call.send(self._request(rpc, **fields), seconds=self._seconds)
        assert not answer.ok or is_right(answer.messages[0])
        return answer.details

    def _episodes(self, given):
        lengths = [len((each if isinstance(each, Episode) else Episode(**each)).text) for each in given]
        return self._send("AddEpisodes", episodes=given) or self._send(
            "ListEpisodes", lambda reply: [len(each.text) for each in reply.episodes] == lengths, page_size=len(given)
        )

    def _claims(self, given):
        return self._send("AssertClaims", lambda reply: len(reply.receipts) == len(given), claims=given) or self._send(
            "ListFacts", lambda reply: reply.facts
        )

    def _fill(self, count):
        given, step = likes(count), min(self._limits.max_claims, 2_000)
        for first in range(0, count, step):
            assert not self._send("AssertClaims", claims=given[first : first + step])

    def _count(self, expected, people, also=(), **query):
        patterns = [{"predicate": "likes", "roles": [{"name": "person", "text": each}]} for each in people]
        query |= {"patterns": patterns, "select": ["count()"]}
        return self._send("Match", lambda reply: reply.rows[0].cells[0].text == str(expected), query=query, also=also)

    def _upload(self, name, pieces):
        rest = (request_for("UploadFile", data=each) for each in pieces)
        return self._uploaded(
            each.SerializeToString() for each in chain([self._request("UploadFile", name=name)], rest)
        )

    def _uploaded(self, messages):
        answer = self._call.send_bytes(rpc_of(request_for("UploadFile")), messages, self._seconds)
        if answer.ok and answer.messages[0].failed:
            return " ".join(each.message for each in answer.messages[0].remarks)
        assert not answer.ok or answer.messages[0].stored == 1
        return answer.details
