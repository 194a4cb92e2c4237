"""What a page's examples take for granted: data, files, and the ids that a reader would have been shown."""

import csv
import json
import re
import shutil
from pathlib import Path

from openpyxl import Workbook

from support.answers import play, says
from support.scripted_model import content, facts
from support.shapes import claim, lives

ROOT = Path(__file__).parents[2]
SPACE = re.compile(r"""(--space |--also |space\("|also=\["|"space": ")(\w+)""")
WITH_A_MODEL = ("ask", "procedures")


class Stage:
    def __init__(self, client, name, model):
        self.client, self.name, self.model, self.memory = client, name, model, client.space(name)
        self.variables = {"memory": self.memory, "space": self.memory}
        self.spellings = {}
        """What to put for each text: a string, or a function that finds it when its line is reached."""

    def space(self, word):
        """The manual's own names would outlast the test."""
        return self.client.space(f"{self.name}-{word}")

    def spelt(self, text):
        text = SPACE.sub(rf"\1{self.name}-\2", text)
        for written, meant in self.spellings.items():
            if written in text:
                text = text.replace(written, meant() if callable(meant) else meant)
        return text

    def with_mira(self):
        mira = {"name": "Mira", "key": "mira@example.com"}
        told = {"id": "m7", "thread": "standup", "speaker": mira, "time": "2023", "text": "I joined Halden."}
        self.memory.add_episodes([told], already_read=True)
        self.memory.assert_claims([lives("Porto", person=mira, valid_from="2020")])
        self.spellings["FACT_ID"] = lambda: next(self.memory.facts(predicate="lives_in")).id
        for word in ("handbook", "crm", "ledger", "mira"):
            self.space(word).assert_claims([claim("supplies", supplier="Norvik", customer="Halden")])


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def readme(stage):
    write("archive/notes.md", "Mira keeps bees.")
    stage.spellings["service/whilom"] = str(ROOT / "service/whilom")


def access(stage):
    write("ontology.yaml", "predicates: {lent: {kind: event}}")
    stage.spellings[" user-"] = f" {stage.name}-user-"


def api(stage):
    stage.with_mira()
    stage.memory.assert_claims([claim("likes", person={"name": "Mira", "key": "mira@example.com"}, thing="tea")])
    stage.spellings |= {
        "HASH": lambda: stage.memory.verify().head,
        "r12": "r3",
        # The example before has erased her.
        "--about Mira": lambda: stage.memory.assert_claims([lives("Oslo")]) and "--about Mira",
    }


def ask(stage):
    stage.with_mira()
    stage.model.always(facts())
    stage.memory.add_episodes([{"text": "Remo lent 40 EUR in 2023.", "envelope": {}, "speaker": "Bo"}])
    stage.memory.wait()
    play(stage.model, says("Remo lent 40 EUR in 2023.", "Remo lent 40 EUR in 2023"))


def context(stage):
    stage.with_mira()
    stage.variables["question"] = "Where do I live?"
    stage.spellings["EPISODE_ID"] = "m7"
    stage.spellings["archive-5f2468ef393f"] = lambda: next(stage.memory.episodes(tags=["archive"])).id


def cost(stage):
    stage.with_mira()
    write("archive/notes.md", "Mira keeps bees.")

    def replies():
        prompts = map(json.loads, Path("prompts.jsonl").read_text().splitlines())
        lines = ({"custom_id": each["custom_id"], "response": {"body": facts().body}} for each in prompts)
        write("replies.jsonl", "\n".join(map(json.dumps, lines)))
        return "replies.jsonl"

    stage.spellings["replies.jsonl"] = replies


def files(stage):
    write("archive/notes.md", "Mira keeps bees.")
    shutil.make_archive("exports/2024/notes", "zip", "archive")


def hierarchy(stage):
    stage.with_mira()
    stage.spellings["domain-c8ec20dc9fb2"] = lambda: stage.memory.unfold().children[0].id


def packs(stage):
    stage.with_mira()
    stage.spellings["r7"] = lambda: f"r{max(each.number for each in stage.space('copy').log())}"


def procedures(stage):
    write("sales-call.yaml", definition := block("procedures.md", "yaml"))
    Path("sales-call").mkdir()
    stage.space("script").set_procedure(definition)
    stage.memory.add_episodes([{"id": "handbook.pdf", "text": "First, boil the water."}], already_read=True)
    step = {"id": "boil", "quote": "boil the water", "do": "Boil.", "knowledge": [], "next": []}
    stage.model.always(content(json.dumps({"name": "Tea", "description": "For tea.", "steps": [step]})))
    proposals = stage.space("script").proposals
    stage.spellings[" ID "] = lambda: f" {next(proposals(also=[f'{stage.name}-lessons'])).id} "


def recall(stage):
    stage.with_mira()
    stage.spellings["@r42"] = "@r1"


def records(stage):
    write("hr.yaml", block("records.md", "yaml"))
    for name in ("hr.csv", "march.csv"):
        write(name, table := block("records.md", "csv"))
    book = Workbook()
    for row in csv.reader(table.splitlines()):
        book.active.append(row)
    book.save("april.xlsx")


OF_PAGES = access, api, ask, context, cost, files, hierarchy, packs, procedures, recall, records
STAGES = {"README": readme} | {each.__name__: each for each in OF_PAGES}
