import gzip
import json
import re
from importlib.resources import files
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.commands import run_command
from whilom.audit import backup_file
from whilom.domain.errors import Reason, WhilomError
from whilom.graph import backup

WHOLE = Path(__file__).with_name("version-1.backup").read_bytes()
LINES = gzip.decompress(WHOLE).splitlines(keepends=True)
LEFT_OUT = {
    "DeletedSpace": "it is on its way out",
    "Restoring": "a backup refuses a store whose restore has not finished",
    "Migration": "it is only a lock, and is never committed",
}


def test_every_label_and_relationship_in_a_query_is_backed_up_or_is_left_out_for_a_reason():
    query_files = Path(str(files("whilom.graph"))).rglob("*.cypher")
    # That one only reads Graphiti's database.
    sources = [each.read_text() for each in query_files if each.name != "graphiti.cypher"]
    cypher = re.sub(r"//.*|'[^'\n]*'", "", "\n".join(sources))
    written = {name for names in re.findall(r":([A-Z][\w|&]*)", cypher) for name in re.split("[|&]", names)}
    assert written - LEFT_OUT.keys() == {*backup.LABELS, *backup.TYPES}


def refusal(content):
    with pytest.raises(WhilomError) as raised:
        backup_file.check(BytesIO(content))
    return raised.value


@given(st.integers(0, len(WHOLE) - 1))
def test_a_file_that_is_cut_anywhere_is_refused(length):
    assert refusal(WHOLE[:length]).reason is Reason.DAMAGED_FILE


@given(st.integers(0, len(LINES) - 1), st.sampled_from(["drop", "repeat", "alter", "end"]))
def test_a_file_with_other_lines_is_refused_even_if_its_compression_is_sound(index, how):
    line, rest = LINES[index], LINES[index + 1 :]
    changed = {"drop": rest, "repeat": [line, line, *rest], "alter": [b" " + line, *rest], "end": []}[how]
    assert refusal(gzip.compress(b"".join(LINES[:index] + changed), 1)).reason is Reason.DAMAGED_FILE


@pytest.mark.parametrize("field", ["version", "schema"])
def test_a_file_from_a_newer_whilom_is_refused(field):
    header = json.dumps(json.loads(LINES[0]) | {field: 1_000}).encode()
    assert "upgrade Whilom" in str(refusal(gzip.compress(header + b"\nwhatever comes after")))


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (gzip.compress(b'{"format": "whilom-space", "version": 1}\n'), "`whilom import`"),
        (gzip.compress(b"[1]\n"), "not a backup"),
        (gzip.compress(b"[" * 4_000), "not a backup"),
        (b"plain words", "not a backup"),
        (WHOLE[:200] + bytes([WHOLE[200] ^ 1]) + WHOLE[201:], "copy it again"),
        (None, "cannot read it"),
    ],
    ids=["an export", "other JSON", "deep JSON", "not gzip", "a flipped bit", "absent"],
)
def test_a_bad_file_is_refused_before_a_store_is_made(tmp_path, capsys, content, advice):
    if content:
        (tmp_path / "file").write_bytes(content)
    for command in ("check", "restore"):
        result = run_command(capsys, "backup", command, tmp_path / "file", data=tmp_path / "data", neo4j_uri="")
        assert (result.status, advice in result.err, result.err.count("\n")) == (1, True, 1)
    assert not (tmp_path / "data").exists()


def test_check_passes_a_whole_file(tmp_path, capsys):
    (tmp_path / "file").write_bytes(WHOLE)
    result = run_command(capsys, "backup", "check", tmp_path / "file")
    assert (result.status, result.out) == (0, f"The backup of {json.loads(LINES[0])['time']} is whole.\n")


def test_a_backup_needs_a_store_and_a_plain_file(tmp_path, capsys):
    settings = {"data": tmp_path / "data", "neo4j_uri": ""}
    assert "there is no store" in run_command(capsys, "backup", "create", tmp_path / "file", **settings).err
    for path in ("-", tmp_path):
        assert "name a file" in run_command(capsys, "backup", "create", path, **settings).err
    assert list(tmp_path.iterdir()) == []
