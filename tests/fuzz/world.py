"""A space that has some of everything, and valid requests of every RPC about it."""

import io
import json
import zipfile
from pathlib import Path

from fuzz.calling import request_for
from support.answers import cite, items, replies
from support.scripted_model import content, fact, facts
from whilom.wire.service import SERVICE

MAPPING = json.dumps(
    {
        "id": ["id"],
        "deleted": {"status": ["void"]},
        "claims": [
            {
                "predicate": "earns",
                "roles": {"person": {"name": "name", "key": "emp-{id}", "type": "person"}},
                "values": {"salary": "{salary} EUR"},
                "valid_from": "since",
                "when": {"salary": {"not": ""}},
            }
        ],
    }
)
ONTOLOGY = {
    "types": {"firm": {"description": "A company", "is_a": "organisation"}},
    "predicates": {
        "paid": {
            "kind": "KIND_EVENT",
            "roles": [{"name": "payer", "type": "person"}, {"name": "payee"}, {"name": "amount", "type": "number"}],
            "identified_by": ["payer", "payee"],
            "wordings": ["paid"],
        },
        "leads": {"roles": [{"name": "person"}, {"name": "team"}], "one_per": ["team"], "source_ranks": ["hr"]},
    },
}
PROCEDURE = {
    "name": "visit",
    "steps": [
        {"id": "knock", "do": "Knock.", "next": ["knock", {"to": "enter", "when": "lives_in(Mira, ?where)"}]},
        {"id": "enter", "do": "Go in.", "knowledge": "Wipe your feet."},
    ],
}
_MAIL = b"""From: Mira Sand <mira@halden.example>\nTo: oren@halden.example\nSubject: Move
Message-ID: <9@halden.example>
Date: Tue, 2 May 2023 09:30:00 +0200\n\nI moved to Porto last week.\n\nOn 1 May 2023, Oren wrote:\n> Where are you?\n"""
_FILES = {
    "notes.md": b"# Notes\n\nDate: 2023-05-02\n\nMira lives in Porto.\n\n| a | b |\n|---|---|\n| 1 | 2 |\n",
    "move.eml": _MAIL,
    "staff.csv": b"id,name,salary,since,status\n7,Ada,100,2021-03-15,active\n",
    "page.html": b"<html><title>Halden</title><body><h1>Staff</h1><p>Oren works at Halden.</p></body></html>",
    "chat.json": b'[{"role": "user", "content": "I like tea."}, {"role": "assistant", "content": "Noted."}]',
    "call.vtt": b"WEBVTT\n\n00:00:01.000 --> 00:00:04.000\n<v Mira>I joined Halden in 2021.\n",
}


_OUTCOME = {"procedure": "visit", "step": "knock", "action": "Ring.", "worked": True, "lesson": "Use the bell."}
_PACK = (Path(__file__).parents[1] / "memory/version-1.pack.json").read_bytes()


def read_or_answer(call):
    """A script for the model, which takes any text for a fact."""
    if "sentences" in json.dumps(call.body.get("response_format")):
        shown = next((each["text"] for each in items(call) if each.get("text")), "")
        return replies((shown, cite(call, shown))) if shown else replies()
    if "DraftedStep" in json.dumps(call.body.get("response_format")):
        step = {"id": "go", "quote": "Mira", "do": call.lines[0]["document"], "knowledge": [], "next": []}
        return content(json.dumps({"name": "going", "description": "", "steps": [step]}))
    if "Summarised" in json.dumps(call.body.get("response_format")):
        return content(json.dumps({"title": "All of it", "text": str(call.lines[0])}))
    numbered = ((number, text, text.split()) for number, text in enumerate(call.texts, start=1))
    return facts(*(fact(text, w[1], message=n, subject=w[0], object=w[-1]) for n, text, w in numbered if len(w) > 2))


def claim(predicate, id, values=(), **fields):
    roles = {
        name: fields.pop(name) for name in ("person", "place", "payer", "payee", "team", "about") if name in fields
    }
    mentions = [{"role": role, **(each if isinstance(each, dict) else {"name": each})} for role, each in roles.items()]
    values = [{"name": name, "text": text} for name, text in dict(values).items()]
    return {"id": id, "predicate": predicate, "mentions": mentions, "values": values, **fields}


def _claims(place):
    oren = {"name": "Oren Lee", "key": "oren@halden.example", "type": "person"}
    paid = {"payer": "Mira", "said_at": "2023-06", "tags": ["money"], "metadata": {"ledger": {"page": 4}}}
    return [
        claim("lives_in", "c1", person="Mira", place="Lisbon", valid_from="2019", said_at="2019-02-03"),
        claim("lives_in", "c2", person="Mira", place=place, valid_from="2023-05", said_at="2023-05-09T10:00:00Z"),
        claim("paid", "c3", {"amount": "40 EUR"}, payee=oren, valid_from="2023-06-01", **paid),
        claim("paid", "c4", {"amount": "2.5 EUR"}, payee="Ada", valid_from="2022-06-01", **paid),
        claim("leads", "c5", person=oren, team="Atlas", valid_from="2020", valid_to="2025", said_at="2021"),
        claim("leads", "c6", person="Ada", team="Atlas", valid_from="2020", valid_to="2025", said_at="2022"),
        claim("doubts", "c7", person="Mira Sand", about={"claim": "c3"}, said_at="2024"),
        claim("lives_in", "c8", person="Ada", place="Oslo", ends="2022", text="Ada left Oslo in 2022."),
    ]


def _episodes(prefix):
    turn = {"thread": "chat", "speaker": "Mira", "role": "user", "tags": ["home"], "metadata": {"app": "web"}}
    envelope = {"to": [{"name": "Mira at work", "key": "mira@halden.example"}], "references": ["m0"]}
    given = [
        {"text": "Mira joined Halden in March 2021.", "time": "2021-04-01T09:00:00Z", **turn},
        {"text": "I met Oren Lee in Porto last week.", "time": "2023-05-09", "zone": "Europe/Lisbon", **turn},
        {"text": "Mira owes Ada 40 EUR until Friday.", "time": "2023", "speaker": "Oren", "envelope": envelope},
        {"text": "Atlas is a team at Halden.", "time": "2022", "title": "Teams", "sections": [{"label": "One"}]},
        {"text": "Ada has led Atlas since 2020.", "time": "2022", "carrier": {"id": f"{prefix}2", "time": "2023"}},
    ]
    return [{"id": f"{prefix}{number}", **each} for number, each in enumerate(given)]


def _zipped():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("in/move.eml"), _MAIL)
    return file.getvalue()


class World:
    def __init__(self, call, space):
        self.call, self.space = call, space
        self.beside = f"{space}-beside"
        call("AssertClaims", space=self.beside, claims=_claims("Faro")[:2])
        call("SetOntology", space=space, ontology=ONTOLOGY)
        call("SetMapping", space=space, name="staff", definition=MAPPING)
        call("AssertClaims", space=space, claims=_claims("Porto"))
        call("UpdateSpace", space=space, consolidate=True)
        call("AddEpisodes", space=space, episodes=_episodes("e"))
        call("EditBlock", space=space, name="user", text="Likes tea.\nKeeps bees.")
        call("SetRule", space=space, rule={"name": "far", "text": "Call first.", "when": "lives_in(Mira, Oslo)"})
        call("SetProcedure", space=space, definition=json.dumps(PROCEDURE))
        call("AdvanceRun", space=space, thread="chat", start="visit")
        self._proposal = call("RecordOutcome", space=space, **_OUTCOME).proposal_id
        self._load = call("LoadPack", space=space, data=b'{"facts": [{"predicate": "sang", "members": "Lu"}]}').revision
        call("WaitIngestion", space=space)
        call("AssertClaims", space=space, claims=[claim("likes", "gone", person="Mira", place="Tea")])
        call("Retract", space=space, sources={"ids": ["gone"]})
        for name in ("Mira S", "M Sand"):
            call("AssertClaims", space=space, claims=[claim("likes", name, person=name, place="Tea")])
            call("MergeEntities", space=space, entity=name, into="Mira")
        self.export = call.export(space)
        call("UpdateSpace", space=space, batch_backfills=True)
        call("AddEpisodes", space=space, episodes=_episodes("b")[::3], backfill=True)
        self.facts = call("ListFacts", space=space, bounds={"all_time": True}).facts
        self.conflict = call("ListConflicts", space=space).conflicts[0]
        self.receipt = call("Erase", space=space, sources={"ids": ["c8"]}).receipt
        self._key = call("CreateKey", name="old", grants=[{"right": "RIGHT_READ", "space": space}]).key
        self.known = sorted(
            {self.beside, self.conflict.id, "c3", "c8", "e1", "gone", "chat", "staff", "home", "oren@halden.example"}
            | {"user", "visit", "knock", "whilom:block:user", "whilom:run:chat"}
            | {text for each in self.facts for text in (each.id, each.predicate)}
            | {text for each in self.facts for one in each.participants for text in (one.entity_id, one.name, one.role)}
        )

    def requests(self, name):
        """Valid, if made in the order of `in_order`. An RPC that is not listed is given only the space."""
        has_space = "space" in SERVICE.methods_by_name[name].input_type.fields_by_name
        examples = self._answers() if name == "AnswerPrompts" else (self._reads() | self._writes()).get(name, [{}])
        return [request_for(name, **{**({"space": self.space} if has_space else {}), **each}) for each in examples]

    def _fact(self, predicate):
        return next(each.id for each in self.facts if each.predicate == predicate)

    def _reads(self):
        times = [{"all_time": True}, {"valid_at": "2023-07", "said_by": "2024"}, {"during": "2019..2024"}]
        scope = {"also": [{"space": self.beside}], "filter": {"predicates": ["paid", "lives_in"]}}
        paid = {
            "predicate": "paid",
            "roles": [{"name": "payer", "text": "Mira"}, {"name": "payee", "text": "?who"}],
            "values": [{"name": "amount", "text": "?n"}],
            "period": "?t",
        }
        absent = {"predicate": "lives_in", "roles": [{"name": "person", "text": "?who"}], "absent": True}
        queries = [
            {
                "patterns": [paid],
                "where": ["?n > 1 EUR"],
                "select": ["?who", "?n", "year(?t)"],
                "order_by": ["?n desc"],
            },
            {"patterns": [paid, absent], "select": ["?who", "sum(?n) as ?total"]},
        ]

        def at_all_times(**fields):
            return [{"bounds": each, **fields} for each in times]

        return {
            "Recall": [
                *at_all_times(question="Where did Mira live before she met Oren Lee?", explain=True),
                {"question": "Whom did Mira pay last year?", "asked_at": "2024-02-02", **scope},
            ],
            "Match": [*at_all_times(query=queries[0]), {"query": queries[1], **scope}],
            "Ask": [{"question": "Where does Mira live now?", "asked_at": "2024", **scope}],
            "ListFacts": [{}, *at_all_times(about="Mira")],
            "GetNeighbourhood": at_all_times(entity="Mira", depth=2),
            "FindPaths": at_all_times(source="Mira", target="Atlas"),
            "ListEpisodes": [{}, *at_all_times(thread="chat")],
            "GetHistory": [*at_all_times(about="Mira"), {"fact_id": self._fact("lives_in")}],
            "ExplainFact": [{"fact_id": self._fact(each)} for each in ("lives_in", "leads")],
            "DiffFacts": [{"before": {"known_at": "r1"}, "after": each} for each in times],
            "ListMentions": at_all_times(entity="Mira"),
            "ListConflicts": [{}, {"about": "Atlas", "bounds": times[1]}],
            "Context": [
                {"thread": "chat", "also": scope["also"]},
                {"question": "Who is Ada?", "user": "Mira", "budget": 200},
            ],
            "ListBlocks": [{"thread": "chat"}, {"name": "user", "history": True}],
            "Unfold": [{}, {"node": "Mira", "predicate": "lives_in"}],
            "ListProcedures": [{"also": scope["also"]}, {"name": "visit", "history": True}],
            "DraftProcedure": [{"episode_id": "e0", "name": "other"}],
            "GetRun": [{"thread": "chat"}],
            "ExportPack": [{}, *at_all_times(question="Whom did Mira pay?")],
            "ListPrompts": [{"model": "any"}],
            "WaitIngestion": [{"timeout_seconds": 0.01}],
        }

    def _writes(self):
        record = {"id": "7", "name": "Ada", "salary": "100", "since": "2021-03-15", "status": "active"}
        change, lives = {"actor": "test", "reason": "It was wrong."}, self._fact("lives_in")
        return {
            "AddEpisodes": [{"episodes": [each], "change": change} for each in _episodes("n")],
            "StreamEpisodes": [{"episodes": _episodes("s")[:3]}],
            "UploadFile": [{"name": name, "data": data} for name, data in {**_FILES, "all.zip": _zipped()}.items()],
            "AddRecords": [
                {"mapping": "staff", "records": [record]},
                {"mapping": "other", "definition": MAPPING, "records": [record, {**record, "status": "void"}]},
            ],
            "SetMapping": [{"name": "spare", "definition": MAPPING}],
            "AssertClaims": [{"claims": [{**each, "id": ""}]} for each in _claims("Braga")],
            "EditBlock": [
                {"name": "user", "append": "Sails.", "limit": 500, "expires": "2999", "description": "Who it is"},
                {"name": "user", "replace": {"old_text": "tea", "new_text": "cocoa"}},
                {"name": "user", "page_out": "Keeps bees."},
                {"name": "plan", "thread": "chat", "page_in": "e0"},
                {"name": "plan", "thread": "chat", "delete": True},
            ],
            "GiveFeedback": [
                {"verdict": each, "ids": [self._fact("paid"), "e0"]} for each in ("VERDICT_HELPED", "VERDICT_PIN")
            ],
            "SetRule": [
                {"rule": {"name": "rich", "text": "Ask.", "when": '["paid(payer: ?p)", "not likes(?p, Tea)"]'}}
            ],
            "SetProcedure": [{"definition": json.dumps({**PROCEDURE, "name": "other"})}, {"delete": "other"}],
            "AdvanceRun": [{"thread": "chat", "step": "knock"}, {"thread": "new", "start": "visit"}],
            "RecordOutcome": [{**_OUTCOME, "situation": "rain"}],
            "DecideProposal": [{"id": self._proposal, "accept": True}],
            "LoadPack": [{"space": f"{self.space}-packed", "data": _PACK, "replace": each} for each in (False, True)],
            "UndoPack": [{"revision": self._load}],
            "SetOntology": [{"ontology": ONTOLOGY}],
            "Retract": [{"sources": {"ids": ["c7", "e4"]}}, {"sources": {"threads": ["chat"], "except_ids": ["e0"]}}],
            "Restore": [{"sources": {"ids": ["gone"], "threads": ["chat"]}}],
            "CorrectFact": [
                {"fact_id": lives, "mentions": [{"role": "place", "name": "Evora"}], "change": {"dry_run": True}},
                {"fact_id": self._fact("paid"), "values": [{"name": "amount", "text": "9 EUR"}]},
                {"fact_id": self._fact("doubts"), "valid_from": "2020", "valid_to": "2026"},
            ],
            "MergeEntities": [{"entity": "Mira Sand", "into": "Mira"}],
            "SplitEntity": [{"entity": "Mira", "source_ids": ["c1"], "key": "mira-2"}],
            "SettleConflict": [{"conflict_id": self.conflict.id, "keep": self.conflict.loser.claim.id}],
            "ReprocessEpisodes": [{"sources": {"ids": ["e0"]}}],
            "UpdateSpace": [{"zone": "Asia/Tokyo", "monthly_tokens": 10**9, "redact_secrets": True, "fade_days": 9}],
            "ImportSpace": [{"space": f"{self.space}-imported", "data": self.export}],
            "Erase": [{"sources": {"ids": ["c4", "e1"]}}, {"receipt": self.receipt}, {"person_key": "Oren Lee"}],
            "CreateKey": [{"name": "app", "grants": [{"right": "RIGHT_READ", "prefix": "team-"}], "expires": "2999"}],
            "RevokeKey": [{"id": self._key.id}],
            "SetTemplate": [{"template": {"prefix": self.beside, "zone": "Asia/Tokyo", "ontology": ONTOLOGY}}],
            "ApplyTemplates": [{"prefix": self.space}],
            "DeleteTemplate": [{"prefix": self.beside}],
            "DeleteSpace": [{"space": f"{self.space}-imported"}],
        }

    def _answers(self):
        prompts = self.call("ListPrompts", space=self.space, model="any").lines
        found = fact("Atlas is a team at Halden.", "part_of", subject="Atlas", object="Halden", start="2022")
        response = {"status_code": 200, "body": content(json.dumps({"facts": [found]})).body}
        ids = [json.loads(each)["custom_id"] for each in prompts] or ["none_left"]
        return [{"lines": [json.dumps({"custom_id": each, "response": response})]} for each in ids]
