"""`symbolic-bounds prove`."""

from typing import Annotated

import typer

from ..checking.outcome import exit_status
from ..checking.results import Run
from ..language.errors import InputError, Place
from . import options
from .diagnostics import details
from .document import document, print_json
from .terminal import paint, working

# A claim may start with a minus sign. Only long options are known here, or `-h*x` would ask for help.
CONTEXT = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


def command(
    claim: Annotated[str, typer.Argument(help="A relation in plain notation, such as 'log(1+x) <= x'.")],
    given: Annotated[
        list[str] | None, typer.Option(metavar="HYP", help="A hypothesis or declaration; may be repeated.")
    ] = None,
    json: options.Json = False,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    seed: options.Seed = None,
    digits: options.Digits = None,
    no_cache: options.NoCache = False,
) -> None:
    """Check one claim, and print its proof or a counterexample."""
    from ..checking.running import pool, runner

    settings = options.chosen_settings(timeout=timeout, jobs=jobs, seed=seed, digits=digits, no_cache=no_cache)
    pool.warm_up(runner.JUDGE)
    from ..checking.running.claims_files import unreadable
    from ..readers.plain import read_claim

    try:
        step = read_claim(claim, given or [])
    except InputError as error:
        if json:
            print_json(document(Run((unreadable("claim", Place(), str(error)),), errors=(error,))))
        raise
    if not json:
        _load_wording()
    with working():
        run = Run(tuple(runner.run_steps([step], settings.options, **settings.execution)), options=settings.options)
    if json:
        print_json(document(run))
    else:
        result = run.results[0]
        typer.echo("\n".join([paint(result.verdict, result.verdict), *details(result)]))
    raise typer.Exit(exit_status(run, strict=True))


def _load_wording() -> None:
    """All that explaining a proof will need, loaded while the worker starts."""
    from ..library import catalogue
    from ..reports import terminal  # noqa: F401

    catalogue.facts()
