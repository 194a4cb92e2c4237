"""Writes Outlook .msg files: just enough of MS-OXMSG, in just enough of a compound file (MS-CFB)."""

import struct
from datetime import UTC, datetime

SECTOR, MINI_SECTOR, CUTOFF = 512, 64, 4096
FREE, END, FAT_SECTOR = 0xFFFFFFFF, 0xFFFFFFFE, 0xFFFFFFFD


class Narrow(bytes):
    """A string in the message's code page."""


def message(properties, recipients=(), attachments=(), header_size=32):
    """Each argument holds values by property id. An attachment's value may be a message with a header of 24 bytes."""
    return {
        **_storage(properties, header_size),
        **{f"__recip_version1.0_#{number:08X}": _storage(each, 8) for number, each in enumerate(recipients)},
        **{f"__attach_version1.0_#{number:08X}": _storage(each, 8) for number, each in enumerate(attachments)},
    }


def _storage(properties, header_size):
    storage, table = {}, bytes(header_size)
    for tag, value in properties.items():
        if isinstance(value, datetime):
            kind, fixed = 0x40, int((value - datetime(1601, 1, 1, tzinfo=UTC)).total_seconds()) * 10**7
        elif isinstance(value, int):
            kind, fixed = 0x03, value
        else:
            kind, fixed = {str: 0x1F, Narrow: 0x1E, bytes: 0x102, dict: 0x0D}[type(value)], 0
            storage[f"__substg1.0_{tag:04X}{kind:04X}"] = value.encode("utf-16-le") if kind == 0x1F else value
        table += struct.pack("<HHIQ", kind, tag, 6, fixed)
    return {**storage, "__properties_version1.0": table}


class _Sectors:
    def __init__(self, size):
        self.size, self.content, self.table = size, b"", []

    def add(self, content):
        """Returns the first sector of its chain."""
        first, count = len(self.table), -(-len(content) // self.size)
        self.content += content.ljust(count * self.size, b"\0")
        self.table += [*range(first + 1, first + count), END][:count]
        return first if count else END

    def packed_table(self):
        packed = struct.pack(f"<{len(self.table)}I", *self.table)
        return packed + b"\xff" * (-len(packed) % SECTOR)


def compound_file(root):
    """From nested dictionaries of bytes, up to 60 KiB in all."""
    large, small, entries = _Sectors(SECTOR), _Sectors(MINI_SECTOR), [b""]
    large.table.append(FAT_SECTOR)

    def add_children(storage):
        sibling = FREE
        for name, value in storage.items():
            if isinstance(value, dict):
                entry = _entry(name, 1, sibling, add_children(value), 0, 0)
            else:
                entry = _entry(name, 2, sibling, FREE, (small if len(value) < CUTOFF else large).add(value), len(value))
            entries.append(entry)
            sibling = len(entries) - 1
        return sibling

    child = add_children(root)
    entries[0] = _entry("Root Entry", 5, FREE, child, large.add(small.content), len(small.content))
    small_table = small.packed_table()
    places = (large.add(b"".join(entries)), 0, CUTOFF, large.add(small_table), len(small_table) // SECTOR, END, 0, 0)
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack("<16x5H10x9I", 0x3E, 3, 0xFFFE, 9, 6, 1, *places)
    return header.ljust(SECTOR, b"\xff") + large.packed_table() + large.content


def _entry(name, kind, sibling, child, start, size):
    spelt = f"{name}\0".encode("utf-16-le")
    return struct.pack("<64sHBB3I36xIQ", spelt, len(spelt), kind, 1, FREE, sibling, child, start, size)
