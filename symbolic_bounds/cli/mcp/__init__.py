"""`symbolic-bounds mcp`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from ...checking.running.settings import Settings
from ...language.errors import InputError
from .. import options


def command(
    root: Annotated[
        Path, typer.Option(metavar="DIR", exists=True, file_okay=False, help="The only folder whose files are read.")
    ] = Path(),
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    no_cache: options.NoCache = False,
) -> None:
    """Serve the checker to an assistant, over standard input and output."""
    if not find_spec("mcp"):
        raise InputError("this command needs the `mcp` extra: pip install 'symbolic-bounds[mcp]'")
    from .server import serve

    # Not the project's settings, whose file may lie above the root.
    serve(root, Settings().overridden(timeout=timeout, jobs=jobs, cache=False if no_cache else None))
