import json
import zipfile

import pytest

from whilom_ingest.readers.chats import is_slack, read_slack
from whilom_ingest.readers.files import Options
from whilom_ingest.readers.items import Failure, Found, Skipped

FIRST, SECOND, THIRD = "1710406800.000100", "1710406860.000200", "1710493200.000300"
LISTS = {
    "channels.json": [{"id": "C1", "name": "general"}],
    "users.json": [
        {"id": "U1", "tz": "Europe/Oslo", "profile": {"real_name": "Mira Holt", "email": "Mira@Halden.example"}},
        {"id": "U2", "name": "oren", "tz": "Nowhere/Known", "profile": {}},
    ],
}


def said(ts, text, **fields):
    return {"type": "message", "user": "U1", "ts": ts, "text": text, **fields}


@pytest.fixture
def read(tmp_path):
    def written_and_read(*days, files=None, **options):
        named = {f"general/2024-03-{14 + number}.json": day for number, day in enumerate(days)}
        for name, content in (LISTS | named | (files or {})).items():
            (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
            (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
        assert is_slack(tmp_path)
        return list(read_slack(tmp_path, "export", Options(**options)))

    return written_and_read


def episodes(items):
    return [item.episode for item in items if isinstance(item, Found)]


def test_a_message_has_its_sender_time_and_zone(read):
    [found] = read([said(FIRST, "hello")])
    assert found.place == "export/general/2024-03-14.json:1"
    assert found.episode.model_dump(exclude_defaults=True) == {
        "id": f"slack/C1/{FIRST}",
        "thread": "slack/general",
        "text": "hello",
        "speaker": {"name": "Mira Holt", "key": "mira@halden.example"},
        "time": "2024-03-14T09:00:00.000100+00:00",
        "zone": "Europe/Oslo",
        "tags": ("chat", "slack"),
    }


def test_the_flag_overrides_the_senders_zone(read):
    assert episodes(read([said(FIRST, "hello")], zone="Asia/Tokyo"))[0].zone == "Asia/Tokyo"


@pytest.mark.parametrize(
    ("fields", "name", "key"),
    [
        ({"user": "U2"}, "oren", "slack:U2"),
        ({"user": "U9", "user_profile": {"real_name": "Ada Guest"}}, "Ada Guest", "slack:U9"),
        ({"user": None, "subtype": "bot_message", "bot_id": "B1", "username": "Deploys"}, "Deploys", "slack:B1"),
    ],
)
def test_senders_with_no_address_are_keyed_by_id(read, fields, name, key):
    [episode] = episodes(read([said(FIRST, "hello", **fields)]))
    assert (episode.speaker.name, episode.speaker.key, episode.zone) == (name, key, "")


def test_a_reply_chain_is_a_thread_and_its_broadcast_comes_once(read):
    broadcast = said(THIRD, "answer", thread_ts=FIRST, subtype="thread_broadcast")
    found = episodes(read([said(SECOND, "aside"), said(FIRST, "question")], [broadcast, broadcast]))
    assert [(each.text, each.thread) for each in found] == [
        ("question", f"slack/general/{FIRST}"),
        ("aside", "slack/general"),
        ("answer", f"slack/general/{FIRST}"),
    ]


def test_markup_becomes_plain_text(read):
    text = "<!here> <@U1> in <#C1> <#C7|ops>: <https://a.example?x&amp;y|plan> <mailto:o@a.example> &lt;@U1&gt;"
    assert episodes(read([said(FIRST, text)]))[0].text == (
        "@here Mira Holt in #general #ops: plan (https://a.example?x&y) o@a.example <@U1>"
    )


def test_blocks_attachments_and_files_add_what_the_text_lacks(read):
    inline = [{"type": "text", "text": "Built by "}, {"type": "user", "user_id": "U2"}]
    blocks = [
        {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": inline}]},
        {"type": "section", "text": {"type": "mrkdwn", "text": "All green"}},
    ]
    extras = {"attachments": [{"fields": [{"title": "Stage", "value": "live"}]}], "files": [{"name": "log.txt"}]}
    found = episodes(read([said(FIRST, "*Built* by <@U2>", blocks=blocks, **extras), said(SECOND, "", blocks=blocks)]))
    assert [each.text for each in found] == [
        "*Built* by oren\nAll green\nStage: live\n[file: log.txt]",
        "Built by oren\nAll green",
    ]


def test_a_shared_message_is_not_the_senders_words(read):
    share = {"is_share": True, "author_name": "Ada", "text": "I quit"}
    [episode] = episodes(read([said(FIRST, "Look", attachments=[share])]))
    assert (episode.text, episode.quoted) == ("Look", "Ada\nI quit")


EDITS = [
    said(THIRD, "new", subtype="message_changed", original_ts=FIRST, previous={"text": "old"}),
    said(THIRD, "new", subtype="message_changed", original=said(FIRST, "old")),
    {"subtype": "message_changed", "ts": THIRD, "message": said(FIRST, "new", edited={"ts": THIRD})},
]
OLD = said(FIRST, "old", blocks=[{"type": "section", "text": "old"}])


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("day", [[OLD], [said(FIRST, "new", edited={"ts": THIRD})], []])
def test_an_edited_message_gives_its_latest_text_once(read, edit, day):
    [episode] = episodes(read(day, [edit]))
    assert (episode.id, episode.text, episode.speaker.name) == (f"slack/C1/{FIRST}", "new", "Mira Holt")
    assert episode.metadata == {"edited": "2024-03-15T09:00:00.000300+00:00"}


def test_deletions_and_joins_are_counted_for_each_channel(read):
    deletion = {"subtype": "message_deleted", "ts": THIRD, "deleted_ts": FIRST}
    assert read([said(FIRST, "oops"), said(SECOND, "joined", subtype="channel_join")], [deletion]) == [
        Skipped("export/general", "only some of its entries: deleted messages (1), joins and other notices (1)")
    ]


def test_private_channels_and_direct_messages_are_read(read):
    files = {
        "groups.json": [{"id": "G1", "name": "board"}],
        "dms.json": [{"id": "D1"}],
        "mpims.json": [{"id": "G2", "name": "mpdm-a--b-1"}],
        "teams/north/channels.json": [{"id": "C2", "name": "sales"}],
    }
    folders = ("board", "D1", "mpdm-a--b-1", "teams/north/sales")
    found = episodes(read(files=files | {f"{each}/2024-03-14.json": [said(FIRST, "hello")] for each in folders}))
    assert {(each.id.split("/")[1], each.thread) for each in found} == {
        ("G1", "slack/board"),
        ("D1", "slack/D1"),
        ("G2", "slack/mpdm-a--b-1"),
        ("C2", "slack/sales"),
    }


def test_what_cannot_be_read_is_reported_and_the_rest_is_read(read):
    files = {"notes.txt": "mine", "canvases.json": [{"id": "F1"}], "lists.json": [], ".DS_Store": ""}
    items = read("[{", [7, said(THIRD, "hello")], files=files)
    assert [(type(item), item.place.removeprefix("export/")) for item in items] == [
        (Skipped, "canvases.json"),
        (Failure, "notes.txt"),
        (Failure, "general/2024-03-14.json"),
        (Failure, "general/2024-03-15.json:1"),
        (Found, "general/2024-03-15.json:2"),
    ]


def test_a_zip_is_read_even_where_its_names_are_not_marked_as_utf8(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("top/channels.json", json.dumps([{"id": "C1", "name": "büro"}]))
        archive.writestr(f"top/{'büro'.encode().decode('cp437')}/2024-03-14.json", json.dumps([said(FIRST, "hello")]))
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        folder = zipfile.Path(archive, "top/")
        assert (is_slack(folder), is_slack(zipfile.Path(archive))) == (True, False)
        [episode] = episodes(read_slack(folder, "a.zip/top", Options()))
    assert (episode.id, episode.thread) == (f"slack/C1/{FIRST}", "slack/büro")


def test_another_programs_lists_are_not_an_export(tmp_path):
    (tmp_path / "groups.json").write_text('[{"id": "DEV", "name": "developers"}]')
    (tmp_path / "users.json").write_text("[]")
    assert not is_slack(tmp_path)
