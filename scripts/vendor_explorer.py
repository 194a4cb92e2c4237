"""Copy the explorer's libraries, unchanged and with their licences, from npm into the wheel's sources.

uv run scripts/vendor_explorer.py
"""

import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

VENDOR = Path(__file__).parents[1] / "service/whilom/web/explorer/vendor"
LIBRARIES = {
    "cytoscape@3.35.1": {"dist/cytoscape.min.js": "cytoscape.js"},
    "cytoscape-fcose@2.2.0": {"cytoscape-fcose.js": "cytoscape-fcose.js"},
    "cose-base@2.2.0": {"cose-base.js": "cose-base.js"},
    "layout-base@2.0.1": {"layout-base.js": "layout-base.js"},
    # This build of htm holds Preact, whose licence must therefore come too.
    "htm@3.1.1": {"preact/standalone.module.js": "htm-preact.js"},
    "preact@10.29.8": {},
}


def main() -> None:
    contents: dict[str, bytes] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for library, wanted in LIBRARIES.items():
            packed = subprocess.check_output(["npm", "pack", "--silent", library], cwd=scratch, text=True).strip()
            with tarfile.open(Path(scratch, packed)) as archive:
                for source, name in {**wanted, "LICENSE": f"{library.partition('@')[0]}.LICENSE"}.items():
                    member = archive.extractfile(f"package/{source}")
                    assert member, source
                    contents[name] = member.read()
    shutil.rmtree(VENDOR, ignore_errors=True)
    VENDOR.mkdir()
    for name, content in contents.items():
        (VENDOR / name).write_bytes(content)


if __name__ == "__main__":
    main()
