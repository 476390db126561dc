"""The choices that an author can make about how mathematics looks."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ...language.errors import InputError
from ...language.operators import FUNCTIONS, LAWS

_LAID_OUT = ("sqrt", "abs", "floor", "ceil", "min", "max", "binomial", "factorial", "xlogx")  # they have no symbol
# What a user's macro may stand for. One with #1, #2 takes the arguments; any other replaces the symbol alone.
SYMBOLS = {
    "E": r"\mathbb{E}",
    "Pr": r"\mathbb{P}",
    "Var": r"\operatorname{Var}",
    "Cov": r"\operatorname{Cov}",
    "esssup": r"\operatorname*{ess\,sup}",
    "indicator": r"\mathbf{1}",
    "law": "P",
    "d": "d",
    "e": "e",
    "entropy": "H",
    "differential_entropy": "h",
    "information": "I",
    "sibson": "I",
    "leakage": r"\mathcal{L}",
    "KL": "D",
    "renyi": "D",
    "chi2": r"\chi^2",
    "TV": r"\operatorname{TV}",
    "hellinger2": "H^2",
    **{op: record.latex or rf"\operatorname{{{op.capitalize()}}}" for op, record in LAWS.items()},
    **{op: record.latex or rf"\operatorname{{{op}}}" for op, record in FUNCTIONS.items() if op not in _LAID_OUT},
}


@dataclass(frozen=True)
class Style:
    """`symbols` maps a variable's or an abbreviation's name to LaTeX, and `macros` an operator's."""

    symbols: Mapping[str, str] = field(default_factory=dict)
    macros: Mapping[str, str] = field(default_factory=dict)
    short_subscripts: bool = True  # E_{P_X}[f(X)] for E_{x ~ P_X}[f(x)], and P_X P_Y for their product

    def __post_init__(self) -> None:
        if unknown := sorted(self.macros.keys() - SYMBOLS.keys()):
            raise InputError(f"no operator is called `{unknown[0]}`; a macro can stand for {', '.join(SYMBOLS)}")
        for name, source in (*self.symbols.items(), *self.macros.items()):
            bare = source.replace("\\\\", "").replace(r"\{", "").replace(r"\}", "")
            if not source.strip() or bare.count("{") != bare.count("}"):
                raise InputError(f"the LaTeX for `{name}` is empty, or its braces do not match")
