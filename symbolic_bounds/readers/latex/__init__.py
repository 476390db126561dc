"""Papers and formulas in LaTeX. docs/latex-checking.md describes what is read."""

from collections.abc import Sequence

from ...language.errors import InputError, Place
from ...language.terms import Term
from ..declarations import as_integers, free_indices
from ..plain_grammar import parse_plain
from ..scope import distinct_variants
from .elaborate.reading import Reading
from .elaborate.setting import Setting
from .paper import Paper, read_paper
from .syntax.cleaning import clean
from .syntax.formulas import parse_formula
from .syntax.hypotheses import Entry
from .syntax.names import mentions
from .tex.expansion import Expander
from .tex.tokens import tokenize

__all__ = ["Paper", "read_latex_term", "read_paper"]


def read_latex_term(text: str, given: Sequence[str] = ()) -> Term:
    """One formula in its first reading, with the names that `given` declares in plain notation. Nothing is opaque."""
    formula = parse_formula(clean(Expander().fragment(tokenize(text, "formula"))), Place("formula", 1, 1))
    places = [Place(f"hypothesis {number}", 1, 1) for number in range(1, len(given) + 1)]
    entries = [Entry(parse_plain(each, place), place, is_plain=True) for each, place in zip(given, places, strict=True)]
    built = Setting.settled(entries, [formula], Reading(), distinct_variants(mentions(formula))).side(formula)
    if isinstance(built, InputError):
        raise built
    return as_integers(built.term, free_indices(built.term))
