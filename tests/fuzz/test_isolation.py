"""Nothing that belongs to one space is a way into it from another: no id, key, page token or cursor."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from copy import deepcopy

import grpc

from fuzz.calling import request_for
from fuzz.campaign import IN_ORDER, READS
from fuzz.world import World, claim
from whilom.graph import spaces

SECRET = "Zanzibar"


def hide_secrets(call, database, space):
    """Returns all that could name them, were it known to an intruder."""
    claims = [claim("lives_in", f"secret-{n}", person="Mira", place=f"{SECRET} {n}", valid_from="2025") for n in "AB"]
    call("AssertClaims", space=space, claims=claims)
    call("AddEpisodes", space=space, episodes=[{"id": "note", "thread": "private", "text": f"Mira sails to {SECRET}."}])
    call("WaitIngestion", space=space)
    fact = next(each for each in call("ListFacts", space=space, about="Mira").facts if SECRET in each.text)
    key, entity = database.read(lambda tx: spaces.find_space(tx, space)).key, fact.participants[1].entity_id
    return key, [
        fact.id,
        entity,
        "private",
        "secret-A",
        f"{key}:{fact.id}",
        f"{key}:{entity}",
        f'") terms:{key}_mira (',
    ]


def aimed_with(request, probes):
    """The request with each of its texts, but for the space, replaced by each probe."""
    for field, held in request.ListFields():
        for probe in probes if field.name != "space" and isinstance(held, str) else ():
            setattr(aimed := deepcopy(request), field.name, probe)
            yield aimed


def aimed_reads(world, probes):
    return [each for name in READS for valid in world.requests(name)[-1:] for each in aimed_with(valid, probes)]


def reveals(answer):
    return SECRET.lower() in f"{answer.details} {answer.messages}".lower()


def content(token):
    return json.loads(urlsafe_b64decode(token))


def with_texts(cursor, text):
    if isinstance(cursor, list):
        return [with_texts(each, text) for each in cursor]
    return text if isinstance(cursor, str) else cursor


def test_nothing_of_one_space_opens_it_from_another(call, database, name):
    own, other = World(call, name), World(call, f"{name}-other")
    key, probes = hide_secrets(call, database, other.space)
    before = call("VerifySpace", space=other.space)

    for probe, request in [(each, request_for("GetHistory", space=other.space)) for each in probes[:2]]:
        setattr(request, "fact_id" if probe is probes[0] else "about", probe)
        assert reveals(call.send(request))

    reads = aimed_reads(own, probes)
    answers = [call.send(each) for each in reads]
    assert not any(map(reveals, answers))
    assert turn_foreign_pages(call, own, other, key) >= {"ListFacts", "ListEpisodes", "GetHistory", "GetIngestion"}

    writes = [rpc for rpc in IN_ORDER if rpc in ("CorrectFact", "MergeEntities", "SplitEntity", "SettleConflict")]
    attempts = [each for rpc in writes for each in aimed_with(own.requests(rpc)[0], probes)]
    sources = {"ids": ["note", *probes], "threads": probes}
    attempts += [request_for(rpc, space=name, sources=sources) for rpc in ("Retract", "Restore", "ReprocessEpisodes")]
    assert not any(reveals(call.send(each)) for each in attempts)
    assert call("VerifySpace", space=other.space) == before

    # A refusal must not tell even that the id is in use elsewhere.
    refused = [(each, call.send(each)) for each, answer in zip(reads, answers, strict=True) if not answer.ok]
    call("DeleteSpace", space=other.space)
    assert refused
    assert [(each, call.send(each)) for each, _ in refused] == refused


def turn_foreign_pages(call, own, other, key):
    """Returns the RPCs that took a token of their own with another space's cursor in it."""
    turned = set()
    for name in READS:
        mine, theirs = own.requests(name)[0], other.requests(name)[0]
        if not (hasattr(mine, "page_token") and hasattr(mine, "space")):
            continue
        mine.page_size = theirs.page_size = 1
        genuine, foreign = (call.send(each).messages[0].next_page_token for each in (mine, theirs))
        if not (genuine and foreign):
            continue
        mine.page_size, mine.page_token = 1000, foreign
        assert call.send(mine).code is grpc.StatusCode.INVALID_ARGUMENT, name
        (tie, pins, _), (_, their_pins, cursor) = content(genuine), content(foreign)
        cursors = [cursor, *(with_texts(cursor, each) for each in ("", key, f"{key}:", f"../{key}"))]
        for forged in [[tie, their_pins, cursor], *([tie, pins, each] for each in cursors)]:
            mine.page_token = urlsafe_b64encode(json.dumps(forged).encode()).decode()
            answer = call.send(mine)
            assert not reveals(answer), name
            turned |= {name} if answer.ok else set()
    return turned


def test_a_word_that_the_index_files_under_another_space_is_not_found_there(call, database, name):
    """As if some text had slipped a term past the analyser. The queries check the space as well."""
    for space, place in ((name, "Porto"), (f"{name}-other", SECRET)):
        call("AssertClaims", space=space, claims=[claim("lives_in", "c", person="Mira", place=place)])
        call("AddEpisodes", space=space, episodes=[{"text": f"Mira loves {place}."}])
        call("WaitIngestion", space=space)
    mine, theirs = (database.read(lambda tx, n=n: spaces.find_space(tx, n)).key for n in (name, f"{name}-other"))
    misfile = "MATCH (n:Passage|Statement {space: $theirs}) SET n.terms = replace(n.terms, $theirs, $mine)"
    database.write(lambda tx: tx.run(misfile, mine=mine, theirs=theirs))
    for request in (request_for("Recall", question="Mira", floor=0), request_for("ListMentions", entity="Mira")):
        request.space = name
        answer = call.send(request)
        assert "Porto" in str(answer.messages)
        assert not reveals(answer)
