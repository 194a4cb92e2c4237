import json
import shlex

import yaml

from support.scripted_model import Call, three_words
from support.shapes import claim, lives


def test_the_command_beside_a_duplicate_merges_it(whilom, file):
    whilom("assert", file(lives("Porto", person="Mira Voss"), lives("Porto", person="M. Voss")))
    heading, command = whilom("entities", "duplicates").out.splitlines()
    assert "initials" in heading
    assert whilom(*shlex.split(command)[1:], space=None).status == 0
    assert (whilom("entities", "duplicates").out, "M. Voss is Mira Voss." in whilom("entities", "aliases").out) == (
        "",
        True,
    )


def test_suggestions_are_a_file_that_can_be_set_whatever_the_names_hold(whilom, file, tmp_path):
    whilom(
        "assert", file(claim("employed_by", subject="Mira", object="Halden", text="x\nstrict: true\u2028strict: true"))
    )
    suggested = whilom("ontology", "suggest").out
    assert "# employed_by may be an alias of works_at" in suggested
    assert list(yaml.safe_load(suggested)) == ["predicates"]
    (tmp_path / "o.yaml").write_text(suggested, encoding="utf-8")
    whilom("ontology", "set", tmp_path / "o.yaml")
    assert [each["predicate"] for each in whilom("facts", "--json").rows] == ["works_at"]


def test_a_batch_file_with_a_bad_line_names_it_and_stores_the_rest(whilom, file):
    whilom("spaces", "set", "--batch")
    assert "1 awaiting batch" in whilom("ingest", file({"text": "Al keeps bees."})).out
    prompt = json.loads(whilom("batch", "export", "--model", "big").out)
    reply = {"custom_id": prompt["custom_id"], "response": {"body": three_words(Call(prompt["body"], {}, 0)).body}}
    done = whilom("batch", "import", file(b'{"cut', reply, name="out.jsonl"))
    assert (done.status, "out.jsonl:1" in done.err, "1 used" in done.out) == (1, True, True)
    assert "Would queue 1 episodes in 1 jobs" in whilom("reprocess", "--dry-run").out
