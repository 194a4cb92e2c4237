import io

import pytest

from whilom.domain.limits import Limits
from whilom_ingest.readers.chats.whatsapp import read_whatsapp
from whilom_ingest.readers.files import File, Options
from whilom_ingest.readers.tables import read_tables

HALF_A_MEGABYTE = Options(limits=Limits(max_file_bytes=500_000))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_lines_are_those_of_the_whole_text(encoding, ending):
    lines = [f"Zoë,{number}\n" for number in range(60_000)]
    file = File("t.csv", io.BytesIO("".join(lines).replace("\n", ending).encode(encoding)))
    assert list(file.lines()) == lines


def test_a_table_need_not_fit_in_memory():
    content = "id,name\n" + "".join(f"{number},Zoë {'x' * 500}\n" for number in range(2_000))
    (table,) = read_tables(File("t.csv", io.BytesIO(content.encode()), HALF_A_MEGABYTE))
    assert [cells[0] for _, cells in table.rows] == [str(number) for number in range(2_000)]


def test_a_whatsapp_chat_need_not_fit_in_memory():
    content = "".join(f"14/03/24, 10:00 - Mira: {number}\n{'x' * 500}\n" for number in range(2_000))
    items = read_whatsapp(File("chat.txt", io.BytesIO(content.encode()), HALF_A_MEGABYTE))
    assert [each.episode.text.split()[0] for each in items] == [str(number) for number in range(2_000)]
