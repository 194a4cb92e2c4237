# /// script
# requires-python = ">=3.11,<3.14"
# dependencies = ["grpcio-tools==1.71.0"]
# ///
"""Write the Python stubs of the protos, or with --check fail if the committed ones differ.

    uv run scripts/generate_stubs.py [--check]

Stubs refuse any runtime older than their generator. So this runs in an environment of its own with an
old one, and callers need not upgrade protobuf.
"""

import sys
import tempfile
from importlib.resources import files
from pathlib import Path

from grpc_tools import protoc

ROOT = Path(__file__).parents[1]
STUBS = ROOT / "service/whilom/v1"


def generate() -> dict[str, bytes]:
    protos = ROOT / "protos"
    command = ["protoc", f"-I{protos}", f"-I{files('grpc_tools') / '_proto'}"]
    with tempfile.TemporaryDirectory() as out:
        messages = [f"--python_out={out}", f"--pyi_out={out}", *map(str, sorted(protos.rglob("*.proto")))]
        service = [f"--grpc_python_out={out}", str(protos / "whilom/v1/service.proto")]
        if protoc.main([*command, *messages]) or protoc.main([*command, *service]):
            sys.exit("protoc failed")
        return read_stubs(Path(out, "whilom/v1"))


def read_stubs(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.glob("*_pb2*.py*")}


def main() -> None:
    stubs = generate()
    if "--check" in sys.argv:
        if stubs != read_stubs(STUBS):
            sys.exit("The stubs are out of date; run: uv run scripts/generate_stubs.py")
        return
    for name in read_stubs(STUBS):
        (STUBS / name).unlink()
    for name, content in stubs.items():
        (STUBS / name).write_bytes(content)


if __name__ == "__main__":
    main()
