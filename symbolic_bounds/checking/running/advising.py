"""Hypotheses for a paper from outside it: our suggestions, and an assistant's answers."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...language.errors import InputError, Place
from ...readers.inputs import recording
from ...readers.latex import read_paper
from ...readers.latex.tex.directives import QUOTING
from ..papers.scheduling import Pace
from ..papers.trying import Outcome, Trial
from ..results import Options
from .archives import as_named
from .named_papers import NamedPaper
from .pool import cores
from .runner import Execution, judge_steps

_FEWEST_WORDS = 3
_COMMENT = re.compile(r"(?<!\\)((?:\\\\)*)%.*")


def trial_of(paper: NamedPaper, hypotheses: Path | None, options: Options, how: Execution) -> Trial:
    judge = partial(judge_steps, options=options, execution=replace(how, details=True, progress=None))
    pace = Pace(how.jobs or cores(), how.progress)
    return Trial(paper.path, judge, root=paper.root, main=paper.main, hypotheses=hypotheses, only=paper.only, pace=pace)


def line_at(place: Place, paper: NamedPaper, directive: str) -> str:
    """A line of a hypotheses file. It names its source from the paper's folder, so that both can be moved."""
    file, folder = Path(place.file), paper.path.parent
    name = file.relative_to(folder) if file.is_relative_to(folder) else Path(file.name)
    return f"{name.as_posix()}:{place.line}: % sb: {directive}"


def quoted_at(paper: NamedPaper, quote: str) -> Place:
    """Where the paper has these words, outside comments and whatever the spacing."""
    if len(quote.split()) < _FEWEST_WORDS:
        raise InputError(f"quote at least {_FEWEST_WORDS} words of the source")
    with recording() as inputs:
        read_paper(paper.path, root=paper.root, main=paper.main)
    # Whole words only: "negative" is not what "non-negative" says.
    words = re.compile(r"(?<![\w-])" + r"\s+".join(map(re.escape, quote.split())) + r"(?!\w)")
    for path, source in inputs.texts.items():
        text = _COMMENT.sub(r"\1", source).partition("\\end{document}")[0]
        if path.suffix not in (".sty", ".cls") and (found := words.search(text)):
            return as_named(Place(str(path), text.count("\n", 0, found.start()) + 1))
    raise InputError("the source does not have these words: copy them exactly, with their LaTeX")


def answer(
    trial: Trial, paper: NamedPaper, file: Path, step: str | None, directive: str, quote: str
) -> tuple[str, Outcome]:
    """Appends it to the file unless the outcome has a flaw. It holds from that step's display, or else throughout."""
    directive, quote = " ".join(directive.split()), " ".join(quote.split())
    if not directive.startswith(("given ", "let ")) or "%" in directive:
        raise InputError("an answer is `given HYPOTHESIS` or `let NAME = EXPRESSION`, with no `%`")
    quoted_at(paper, quote)
    text = f'{directive}{QUOTING}{quote}"'
    if step is None:
        line = f"% sb: {text}"
    elif relation := trial.check.by_id.get(step):
        line = line_at(trial.check.chain_of[relation].start, paper, text)
    else:
        raise InputError(f"the paper has no step with the id `{step}`")
    outcome = trial.add(line)
    if not outcome.flaw:
        is_open = file.exists() and file.read_bytes()[-1:] not in (b"", b"\n")
        with file.open("a", encoding="utf-8") as appended:
            appended.write("\n" * is_open + line + "\n")
    return line, outcome
