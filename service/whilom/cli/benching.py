"""The command that measures Whilom beside Graphiti."""

import json
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from whilom.cli.output import report
from whilom.domain.errors import Reason, WhilomError, invalid

app = typer.Typer()

_SIZES = (1_000, 20_000, 100_000)


@app.command()
def bench(
    facts: Annotated[
        list[int] | None, Option(min=200, max=1_000_000, metavar="N", help="A size of space; else 1000, 20000, 100000.")
    ] = None,
    spaces: Annotated[int, Option(min=0, max=100_000, metavar="N", help="Tiny spaces beside the largest.")] = 2_000,
    seconds: Annotated[float, Option(min=0, max=3_600, metavar="S", help="For each measurement.")] = 10,
    data: Annotated[Path | None, Option(file_okay=False, help="Keep the stores here, to load them only once.")] = None,
    plot: Annotated[Path | None, Option(dir_okay=False, metavar="FILE", help="Draw a .png or .svg too.")] = None,
    alone: Annotated[bool, Option("--alone", help="Without Graphiti.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Measure speed, cost and correctness beside graphiti-core, on stores of its own and with a scripted model.

    Example: whilom bench --facts 1000 --facts 20000 --spaces 100 --plot bench.png
    """
    from tempfile import TemporaryDirectory

    from whilom.cli.process import prepare_process
    from whilom.server.settings import Settings
    from whilom.tools.bench.run import Bench
    from whilom.tools.bench.store import MOST_LOADED

    if any(each > MOST_LOADED and each % MOST_LOADED for each in facts or ()):
        raise invalid(f"past {MOST_LOADED}, --facts must be a multiple of that, since such a space is made of copies")
    if (not alone and not find_spec("graphiti_core")) or (plot and not find_spec("matplotlib")):
        raise WhilomError(Reason.MISCONFIGURED, "Graphiti and the plot need an extra; install whilom[bench]")
    if plot and (plot.suffix.lower() not in (".png", ".svg") or not plot.parent.is_dir()):
        raise invalid("--plot takes a .png or .svg file, in a folder that exists")
    prepare_process()
    with TemporaryDirectory(prefix="whilom-bench-") as scratch:
        run = Bench(data or Path(scratch), facts or _SIZES, spaces, seconds, Settings.load(), report)
        try:
            run.measure(with_peer=not alone)
        finally:
            # What took an hour is worth having, though the rest was interrupted.
            print(json.dumps(run.findings.fields()) if as_json else "\n".join(run.findings.lines()).rstrip())
    if plot:
        run.findings.plot(plot)
