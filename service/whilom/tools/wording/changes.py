"""What a write did, or would do."""

from whilom.tools.wording.audit import signed
from whilom.tools.wording.text import block
from whilom.v1.changes_pb2 import SpaceErasure
from whilom.v1.writes_pb2 import Effect


def effect(source: Effect) -> str:
    return f"Facts: {source.added_count:,} added, {source.removed_count:,} removed."


def preview(source: Effect) -> str:
    lines = [signed("-", each) for each in source.removed] + [signed("+", each) for each in source.added]
    if unlisted := source.added_count + source.removed_count - len(lines):
        lines.append(f"and {unlisted:,} more")
    counts = f"{source.added_count:,} added, {source.removed_count:,} removed"
    return "\n".join([*lines, f"Facts that would be: {counts}. This dry run changed nothing."])


def erasure(source: SpaceErasure, dry_run: bool) -> str:
    what = f"{source.episodes:,} episode versions and {source.claims:,} claim versions from {source.space}"
    if dry_run:
        return f"{block(f'Would erase {what}.', *source.source_ids)}\n{preview(source.effect)}"
    return block(f"Erased {what}. {effect(source.effect)} Revision r{source.revision}.")
