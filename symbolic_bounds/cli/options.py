"""The arguments that several commands share. One left out takes its value from the settings."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..checking.results import Run
from ..checking.running.loading import bundled_names
from ..checking.running.settings import Settings, read_settings
from .terminal import working


def _complete_target(incomplete: str) -> list[str]:
    folder, slash, _ = incomplete.rpartition("/")
    paths = [folder + slash + path.name + "/" * path.is_dir() for path in Path(folder + slash).glob("[!.]*")]
    return [name for name in (*bundled_names(), *sorted(paths)) if name.startswith(incomplete)]


Targets = Annotated[
    list[str] | None,
    typer.Argument(
        help=".py, .tex or .jsonl files, archives of papers, folders, FILE::ID, paper.tex::LABEL, paper.tex:120-180, "
        "bundled names or ids. Default: all bundled derivations.",
        autocompletion=_complete_target,
        show_default=False,
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Timeout = Annotated[float | None, typer.Option(metavar="SECONDS", help="Processor time for each step.  [default: 10]")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", metavar="N", envvar="SYMBOLIC_BOUNDS_JOBS", help="Workers.  [default: all cores]"),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Seed of the numeric trials.  [default: 0]")]
Digits = Annotated[int | None, typer.Option(metavar="N", help="Digits of the numeric trials.  [default: 50]")]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write the cache.")]
Root = Annotated[Path | None, typer.Option(metavar="DIR", help="LaTeX: the folder that \\input may read from.")]
Main = Annotated[Path | None, typer.Option(metavar="FILE", help="LaTeX: the document that has the preamble.")]
Hypotheses = Annotated[Path | None, typer.Option(metavar="FILE", help="LaTeX: hypotheses kept outside the paper.")]


def chosen_settings(*, no_cache: bool = False, **given: Any) -> Settings:
    return read_settings().overridden(cache=False if no_cache else None, **given)


def checked(
    targets: list[str] | None, settings: Settings | None = None, *, streams: bool = False, **keywords: Any
) -> Run:
    """Checks the targets with progress shown; the keywords go to `runner.check`."""
    from ..checking.running.runner import check

    settings = settings or read_settings()
    with working() as progress:
        keywords |= {"on_result": progress.found} if streams else {}
        return check(targets or settings.targets, settings.options, progress=progress, **settings.execution, **keywords)
