"""What lists and programs add to a body, which the sender did not write."""

import re
from itertools import groupby

from whilom_ingest.readers.items import Skipped
from whilom_ingest.readers.mail.letters import ENCRYPTED, Line, Remark

_ROWS = r"(?:\n.++)"
_ASIDE = re.compile(
    rf"""^(?:
        (?P<scrubbed>(?:-{{14}}\ next\ part\ -{{14}}\n)?An?\ [\w -]{{1,60}}\ was\ scrubbed\.\.\.
            (?:\n(?:Name|Type|Size|Desc|From|Subject|Date|URL|Url)\ ?:.*+)*+)
        | -{{14}}\ next\ part\ -{{14}}
        | _{{20,}}+(?={_ROWS}{{0,4}}?\n.*(?:/listinfo/|To\ unsubscribe\ send\ an\ email)){_ROWS}{{1,6}}
        | (?:--\n)?You\ received\ this\ message\ because\ you\ are\ subscribed\ .*+{_ROWS}{{0,8}}
        | (?:-{{20,}}+|--?)\nTo\ unsubscribe(?:,\ e-mail|\ from\ this\ list):.*+{_ROWS}{{0,4}}
        | -----BEGIN\ PGP\ SIGNED\ MESSAGE-----(?:\nHash:.*+)?
        | -----BEGIN\ PGP\ (?:SIGNATURE|(?P<encrypted>MESSAGE))-----(?:\n(?!-----).*+)*+\n-----END\ PGP\ \w+-----
    )$""",
    re.MULTILINE | re.VERBOSE,
)
_SCRUBBED = Remark(Skipped, "the list's archive removed an attachment")


def set_aside(lines: list[Line]) -> tuple[list[Line], list[Line], list[Remark]]:
    """The lines that stay, those that were added, and what there is to report."""
    kept: list[Line] = []
    added: list[Line] = []
    remarks: list[Remark] = []
    for depth, group in groupby(lines, key=lambda line: line.depth):
        run = list(group)
        text = "" if depth else "\n".join(line.text for line in run)
        row = position = 0
        for match in _ASIDE.finditer(text):
            first = row + text.count("\n", position, match.start())
            kept += run[row:first]
            row, position = first + match[0].count("\n") + 1, match.end() + 1
            added += [] if match["encrypted"] else run[first:row]
            remarks += [ENCRYPTED] if match["encrypted"] else [_SCRUBBED] if match["scrubbed"] else []
        kept += run[row:]
    return kept, added, remarks
