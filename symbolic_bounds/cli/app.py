"""The commands, and how a failure becomes an exit status."""

import gc
import io
import os
import signal
import sys
import traceback
from importlib import import_module
from typing import Annotated

import typer

from ..checking.results import InternalError
from ..checking.running.worker import allow_deep_terms, describe
from ..language.errors import InputError
from .terminal import complain, show_error

# Each is a module beside this one, whose function `command` is the command. They import what is heavy late.
COMMANDS = (
    "check",
    "prove",
    "bound",
    "report",
    "latex",
    "explain",
    "mutate",
    "replay",
    "rules",
    "mcp",
)


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"symbolic-bounds {version('symbolic-bounds')}")
        raise typer.Exit


def _main(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Check derivations in information theory and learning theory, symbolically and numerically."""


def build() -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_main)
    for name in COMMANDS:
        module = import_module(f"{__package__}.{name}")
        app.command(name, context_settings=getattr(module, "CONTEXT", None))(module.command)
    return app


def run() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it too ends the workers
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    status = invoke(sys.argv[1:])
    gc.freeze()  # or the interpreter would sweep every term on its way out
    sys.exit(status)


def invoke(arguments: list[str]) -> int:
    """Runs one command line, and returns its exit status."""
    allow_deep_terms()
    try:
        build()(arguments, prog_name="symbolic-bounds")
    except SystemExit as ending:
        return int(ending.code or 0)
    except KeyboardInterrupt:
        return 130
    except InputError as error:
        show_error(error)
        return 2
    except OSError as error:
        complain(f"{error.filename}: error: {error.strerror}" if error.filename else f"error: {error}")
        return 2
    except Exception as error:
        if os.environ.get("SYMBOLIC_BOUNDS_DEBUG"):
            traceback.print_exc()
        complain(f"internal error: {error if isinstance(error, InternalError) else describe(error)}")
        complain("This is a defect of symbolic-bounds, and says nothing about the mathematics.")
        return 3
    return 0
