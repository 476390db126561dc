"""`symbolic-bounds check`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..checking.files.outputs import require_replaceable
from ..checking.outcome import exit_status
from ..checking.results import Run
from ..checking.running import pool
from ..checking.running.settings import Settings
from ..checking.running.targets import expand
from . import options
from .diagnostics import show_run
from .document import document, print_json
from .terminal import complain, say, show_error, working
from .watch import keep_checking


def command(
    targets: options.Targets = None,
    json: options.Json = False,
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
    suggest: Annotated[bool, typer.Option("--suggest", help="LaTeX: print the comments that would help most.")] = False,
    save_proofs: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Write the proofs, for `replay`.")
    ] = None,
    root: options.Root = None,
    main: options.Main = None,
    hypotheses: options.Hypotheses = None,
) -> None:
    """Check derivations, LaTeX papers and claims files."""
    from ..checking.running.runner import JUDGE

    given = {"strict": strict, "timeout": timeout, "jobs": jobs, "seed": seed, "digits": digits}
    latex = {"root": root, "main": main, "hypotheses": hypotheses}

    def check_once() -> int:
        settings = options.chosen_settings(no_cache=no_cache, **given)
        require_replaceable([save_proofs] if save_proofs else [])  # before the wait for the check
        if pool.cores() > 1:
            pool.warm_up(JUDGE)
        details = verbose or save_proofs is not None
        run = options.checked(targets, settings, keep_going=True, discover=discover, details=details, **latex)
        suggestions = _suggestions(targets or settings.targets, settings, latex) if suggest and not run.errors else None
        if json:
            print_json(document(run) if suggestions is None else {**document(run), "suggestions": suggestions})
            for error in run.errors:
                show_error(error)
            if not run.results:
                complain("nothing was checked")
        else:
            show_run(run, verbose=verbose, quiet=quiet, strict=settings.strict)
            if suggestions is not None:
                say("\n".join(["", *(suggestions or ["No comment to suggest."])]))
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


def _suggestions(targets: Sequence[str], settings: Settings, latex: dict[str, Path | None]) -> list[str]:
    from ..checking.papers.scheduling import suggest
    from ..checking.running.runner import Execution, judge_steps

    files = [Path(str(part)) for target in targets for part, _ in expand(target)]
    with working() as progress:
        judge = partial(
            judge_steps, options=settings.options, execution=Execution(**settings.execution, progress=progress)
        )
        return [line for file in files if file.suffix.lower() == ".tex" for line in suggest(file, judge, **latex)]
