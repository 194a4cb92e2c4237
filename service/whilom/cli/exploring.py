"""The commands for a browser, and for other languages."""

import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from whilom.cli.options import Address, Remote, Token
from whilom.cli.process import prepare_process

app = typer.Typer()


@app.command()
def ui(
    address: Address = Remote.address,
    space: Annotated[str | None, Option(envvar="WHILOM_SPACE", metavar="NAME", help="The one to open.")] = None,
    token: Token = None,
    listen: Annotated[str, Option(metavar="HOST:PORT", help="Where to serve it.")] = "127.0.0.1:7422",
    browser: Annotated[bool, Option(help="Open it in a browser, if run in a terminal.")] = True,
) -> None:
    """Serve the explorer, and the API as HTTP and JSON. It needs a running service.

    The link that it prints signs a browser in with --token. Any other caller brings a token of its own.
    """
    from whilom.client import Client, Reason, WhilomError
    from whilom.web import listening, site

    prepare_process()
    with Client(address, token=token) as client:
        try:
            next(client.spaces(), None)
        except WhilomError as error:
            # With no token of ours, the page asks for one.
            if token or error.reason is not Reason.UNAUTHENTICATED:
                raise
    with Client(address, token=lambda: "") as tokenless:
        listener = listening.listen(listen, "--listen", partial(listening.is_refused, tokenless))
    with site.serving(listener, address, token or "") as served:
        offer(served.link(space=space), browser)


def offer(link: str, browser: bool = True) -> None:
    """It returns at Ctrl-C."""
    import webbrowser

    with suppress(KeyboardInterrupt):
        print(f"The explorer is at {link}\nCtrl-C stops it.", flush=True)
        if browser and sys.stdout.isatty():
            webbrowser.open(link)
        while True:
            time.sleep(60)


@app.command()
def protos(folder: Annotated[Path, Argument(file_okay=False, help="They go into FOLDER/whilom/v1.")]) -> None:
    """Write this version's .proto files, to generate stubs in any language.

    Example: whilom protos protos && buf generate protos
    """
    import shutil
    from importlib.resources import files

    shutil.copytree(str(files("whilom_protos") / "whilom"), folder / "whilom", dirs_exist_ok=True)
    print(f"Wrote the protos to {folder / 'whilom' / 'v1'}.")
