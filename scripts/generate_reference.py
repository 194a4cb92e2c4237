"""Write docs/reference from the protos and the commands' help, or with --check fail if it differs.

uv run scripts/generate_reference.py [--check]
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from google.protobuf.descriptor_pb2 import DescriptorProto, FieldDescriptorProto, FileDescriptorProto, FileDescriptorSet
from typer.main import get_command

from whilom.cli import build_app

ROOT = Path(__file__).parents[1]
GENERATED = "Generated from {} by `scripts/generate_reference.py`."
MESSAGES, ENUMS, SERVICES, MEMBERS = 4, 5, 6, 2
"""Field numbers of descriptor.proto, by which a comment says what it is about."""


def api() -> Iterator[str]:
    built = subprocess.check_output(["buf", "build", "protos", "--exclude-imports", "-o", "-"], cwd=ROOT)
    files = sorted(FileDescriptorSet.FromString(built).file, key=lambda file: (not file.service, file.name))
    yield "# API reference"
    yield f"{GENERATED.format('the protos')} Call it over [gRPC](../api.md#grpc) or [HTTP](../http.md)."
    for file in files:
        yield from ProtoFile(file).sections()


class ProtoFile:
    def __init__(self, file: FileDescriptorProto) -> None:
        self._file = file
        self._comments = {tuple(each.path): each.leading_comments for each in file.source_code_info.location}

    def sections(self) -> Iterator[str]:
        yield f"## {Path(self._file.name).name}\n\n{self._comment(12)}"
        for number, service in enumerate(self._file.service):
            rows = [
                (
                    f"`{each.name}`",
                    "stream of " * each.client_streaming + link(each.input_type),
                    "stream of " * each.server_streaming + link(each.output_type),
                )
                for each in service.method
            ]
            yield self._section(service.name, (SERVICES, number), ("RPC", "Takes", "Gives"), rows)
        for number, message in enumerate(self._file.message_type):
            rows = [(f"`{each.name}`", type_of(each, message)) for each in message.field]
            yield self._section(message.name, (MESSAGES, number), ("Field", "Type"), rows)
        for number, enum in enumerate(self._file.enum_type):
            yield self._section(enum.name, (ENUMS, number), ("Value",), [(f"`{each.name}`",) for each in enum.value])

    def _section(self, name: str, path: tuple[int, int], header: tuple[str, ...], rows: list[Any]) -> str:
        described = [(*row, self._comment(*path, MEMBERS, number)) for number, row in enumerate(rows)]
        table = [f"| {' | '.join(row)} |" for row in [(*header, "Meaning"), ["---"] * (len(header) + 1), *described]]
        return "\n\n".join([f"### {name}", self._comment(*path), *["\n".join(table)] * bool(rows)])

    def _comment(self, *path: int) -> str:
        return " ".join(self._comments[path].split()).replace("|", r"\|")


def link(type_name: str) -> str:
    name = type_name.rpartition(".")[2]
    return f"[{name}](#{name.lower()})" if type_name.startswith(".whilom.") else type_name.lstrip(".")


def type_of(field: FieldDescriptorProto, message: DescriptorProto) -> str:
    if entry := next((each for each in message.nested_type if field.type_name.endswith(f".{each.name}")), None):
        return "map of " + " to ".join(type_of(each, entry) for each in entry.field)
    own = link(field.type_name) or FieldDescriptorProto.Type.Name(field.type).removeprefix("TYPE_").lower()
    if field.proto3_optional:
        return f"optional {own}"
    if field.HasField("oneof_index"):
        return f"{own}, as the one `{message.oneof_decl[field.oneof_index].name}`"
    return f"list of {own}" if field.label == field.LABEL_REPEATED else own


def commands() -> Iterator[str]:
    yield "# Command reference"
    yield f"{GENERATED.format('`--help`')} [Commands](../api.md#command-line) has what they share."
    yield from helps(get_command(build_app()), "whilom")


def helps(command: Any, name: str) -> Iterator[str]:
    if not hasattr(command, "commands"):
        context = command.context_class(command, info_name=name, terminal_width=116, max_content_width=116)
        yield f"## {name}\n\n```\n{command.get_help(context)}\n```"
    for word, below in getattr(command, "commands", {}).items():
        yield from helps(below, f"{name} {word}")


def main() -> None:
    for name, sections in {"api": api(), "commands": commands()}.items():
        page, text = ROOT / f"docs/reference/{name}.md", "\n\n".join(sections) + "\n"
        if "--check" not in sys.argv:
            page.write_text(text, encoding="utf-8")
        elif page.read_text(encoding="utf-8") != text:
            sys.exit(f"{page.name} is out of date; run: uv run scripts/generate_reference.py")


if __name__ == "__main__":
    main()
