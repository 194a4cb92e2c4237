"""Check that Match is exact on MQuAKE's chains, before and after their facts change, on a running service.

    uv run scripts/measure_match.py FOLDER

The folder holds ontology.json, claims.jsonl and questions.jsonl. Each query has only the predicates of the question's
chain and its first entity. It is exact if it gives one row, with the labelled answer and the labelled claims in order.
"""

import json
import sys
import uuid
from collections import Counter
from pathlib import Path
from typing import Any

from whilom.client import Client, Space

Record = dict[str, Any]


def read(path: Path) -> list[Record]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def chain_query(first_entity: str, predicates: list[str]) -> Record:
    terms = [first_entity, *(f"?hop{n}" for n in range(len(predicates)))]
    patterns = [
        {"predicate": predicate, "roles": {"subject": terms[n], "object": terms[n + 1]}}
        for n, predicate in enumerate(predicates)
    ]
    return {"patterns": patterns, "select": terms[-1]}


def is_exact(space: Space, question: Record, claims: dict[str, Record]) -> bool:
    chain = [claims[each] for each in question["evidence"]]
    query = chain_query(chain[0]["roles"]["subject"], [each["predicate"] for each in chain])
    response = space.match(query, valid_at=question["valid_at"])
    answers = [row.cells[0].text for row in response.rows]
    sources = {fact.id: {each.source_id for each in fact.evidence} for fact in response.facts}
    cited = [sources[id_] for row in response.rows for id_ in row.grounds[0].fact_ids]
    wanted = list(dict.fromkeys(question["evidence"]))
    if answers == [question["answer"]] and len(cited) == len(wanted) and all(map(set.__contains__, cited, wanted)):
        return True
    print(f"{question['question']} at {question['valid_at']}: {answers}, not {question['answer']!r}. {response.hint}")
    return False


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder, asked, exact = Path(sys.argv[1]), Counter[str](), Counter[str]()
    claims = {each["id"]: each for each in read(folder / "claims.jsonl")}
    with Client() as client:
        space = client.space(f"measure-{uuid.uuid4().hex}")
        space.set_ontology(json.loads((folder / "ontology.json").read_text(encoding="utf-8")))
        try:
            space.assert_claims(claims.values())
            for question in read(folder / "questions.jsonl"):
                asked[question["valid_at"]] += 1
                exact[question["valid_at"]] += is_exact(space, question, claims)
        finally:
            space.delete()
    for moment in sorted(asked):
        print(f"valid at {moment}: {exact[moment]} of {asked[moment]} exact")
    sys.exit(exact != asked)


if __name__ == "__main__":
    main()
