"""`symbolic-bounds check`."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..checking.files.outputs import require_replaceable
from ..checking.outcome import exit_status
from ..checking.results import Run
from ..checking.running import pool
from ..checking.running.named_papers import papers_named
from ..checking.running.settings import Settings
from ..checking.running.targets import expand
from ..language.errors import InputError
from . import options
from .annotations import show_github, show_lines
from .diagnostics import count
from .document import document, print_json
from .paper import show_run
from .terminal import complain, say, show_error, working
from .watch import keep_checking

_ADVICE = "% Each line was tried after those above it. Keep those that the paper means, in a file for --hypotheses."
_NO_ADVICE = "% No hypothesis was found that proves a further step."


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    LINES = "lines"
    GITHUB = "github"


def command(
    targets: options.Targets = None,
    json: options.Json = False,
    format: Annotated[
        Format, typer.Option(help="lines: one for each finding, for an editor. github: annotations.")
    ] = Format.TEXT,
    strict: Annotated[bool | None, typer.Option("--strict/--no-strict", help="Fail on all that is not proved.")] = None,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    seed: options.Seed = None,
    digits: options.Digits = None,
    no_cache: options.NoCache = False,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Show every step with its proof.")] = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Show only what fails.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Check again whenever a file changes.")] = False,
    discover: Annotated[
        bool, typer.Option("--discover", help="Pass over named files that are not ours to check.")
    ] = False,
    suggest: Annotated[
        bool, typer.Option("--suggest", help="LaTeX: print hypotheses that prove further steps.")
    ] = False,
    save_proofs: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Write the proofs, for `replay`.")
    ] = None,
    root: options.Root = None,
    main: options.Main = None,
    hypotheses: options.Hypotheses = None,
) -> None:
    """Check derivations, LaTeX papers and claims files."""
    from ..checking.running.runner import JUDGE

    if json and format not in (Format.TEXT, Format.JSON):
        raise InputError(f"--json and --format {format} exclude each other")
    json = json or format == Format.JSON
    given = {"strict": strict, "timeout": timeout, "jobs": jobs, "seed": seed, "digits": digits}
    latex = {"root": root, "main": main, "hypotheses": hypotheses}

    def check_once() -> int:
        settings = options.chosen_settings(no_cache=no_cache, **given)
        require_replaceable([save_proofs] if save_proofs else [])  # before the wait for the check
        if pool.cores() > 1:
            pool.warm_up(JUDGE)
        details = verbose or save_proofs is not None
        streams = format == Format.TEXT and not (json or quiet)
        run = options.checked(
            targets, settings, streams=streams, keep_going=True, discover=discover, details=details, **latex
        )
        advise = partial(_suggestions, targets or settings.targets, settings, root, main, hypotheses)
        is_advised = suggest and not run.errors
        if json:
            print_json({**document(run), "suggestions": advise()} if is_advised else document(run))
            for error in run.errors:
                show_error(error)
            if not run.results:
                complain("nothing was checked")
        else:
            if format == Format.TEXT:
                show_run(run, verbose=verbose, quiet=quiet, strict=settings.strict)
            else:
                (show_github if format == Format.GITHUB else show_lines)(run, settings.strict)
            if is_advised:  # after the report, which can be read meanwhile
                suggestions = advise()
                say("\n".join(["", *([_ADVICE, *suggestions] if suggestions else [_NO_ADVICE])]))
        if save_proofs and not run.errors:
            _save(run, save_proofs)
        return exit_status(run, settings.strict)

    if watch:
        beside = [str(path) for path in latex.values() if path]
        keep_checking([*(targets or options.chosen_settings().targets), *beside], check_once)
    raise typer.Exit(check_once())


def _save(run: Run, path: Path) -> None:
    from ..checking.running.saved_proofs import save_proofs

    save_proofs(run, path)


def _suggestions(
    targets: Sequence[str], settings: Settings, root: Path | None, main: Path | None, hypotheses: Path | None
) -> list[str]:
    from ..checking.papers.suggesting import suggestions
    from ..checking.running.advising import line_at, trial_of
    from ..checking.running.runner import Execution

    papers = [
        paper for target in targets for part, _ in expand(target) for paper in papers_named(str(part), root, main)
    ]
    with working() as progress:
        how = Execution(**settings.execution, progress=progress)
        return [
            line_at(each.place, paper, f"{each.directive} % proves {count(len(each.proves), 'step')}")
            for paper in papers
            for each in suggestions(trial_of(paper, hypotheses, settings.options, how))
        ]
