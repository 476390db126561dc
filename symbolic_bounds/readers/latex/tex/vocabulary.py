"""What LaTeX and its packages define, as far as the reader must know it."""

import re
from functools import cache
from pathlib import Path

from .symbols import commands

DISPLAYS = re.compile(
    r"(equation|align|gather|multline|eqnarray|subeqnarray|IEEEeqnarray|x{0,2}alignat|flalign|displaymath|dmath)\*?"
)
GRIDS = re.compile(r"(.*align.*|.*gather.*|.*array|.*matrix|[dr]?cases|split|multline|tabular)\*?")
_FOR_TEXT = re.compile(
    "figure|wrapfig|subfig|table|tabular|tabbing|longtable|itemize|enumerate|description|center|minipage|algorithm|frame|axis"
)
TEXT_BOXES = commands("text textrm textup textit textbf textsf texttt textnormal mbox hbox intertext shortintertext")
# These take their arguments before any macro in them is expanded. `^`, `_`, `\sqrt` and `\overline` do not.
ARGUMENT_COUNTS = {
    **dict.fromkeys(commands("frac dfrac tfrac cfrac nicefrac sfrac binom dbinom tbinom overset underset stackrel"), 2),
    **dict.fromkeys(commands("mathbf mathrm mathit mathsf mathtt mathcal mathbb mathbbm mathds mathscr mathfrak"), 1),
    **dict.fromkeys(commands("bm boldsymbol pmb operatorname underbrace overbrace underline substack pmod"), 1),
    **dict.fromkeys(commands("hat tilde bar vec check dot ddot breve mathring") | TEXT_BOXES, 1),
}


@cache
def defined_by() -> dict[str, frozenset[str]]:
    """The commands of `latex` itself and of each common class and package. benchmarks/tex_commands.py lists them."""
    blocks = Path(__file__).with_name("commands.txt").read_text(encoding="ascii").split("\n\n")
    return {block.split(maxsplit=1)[0]: commands(block.partition(" ")[2]) for block in blocks}


def is_common(command: str) -> bool:
    return any(command in names for names in defined_by().values())


def is_for_text(environment: str) -> bool:
    return bool(_FOR_TEXT.match(environment))


def opens_display(text: str, following: str) -> bool:
    """`following` is the next token, or after `\\begin` the name."""
    return text == "\\[" or text == following == "$" or (text == "\\begin" and bool(DISPLAYS.fullmatch(following)))
