"""Which pieces of a formula are names, and how plain notation spells them."""

import re
from collections.abc import Iterable

from ....language.errors import InputError
from ...syntax import Syntax, remembered
from ..tex import symbols
from .formulas import NOTHING, unparse

_DECORATED = re.compile(r"\\(?:math)?([a-z]+|Delta)\{(.*)\}")
_MARKS = {"*": "star", "+": "plus", "-": "minus", "\\dagger": "dagger", "\\infty": "oo", "\\sharp": "sharp"}
OTHER_BINDERS = ("\\bigcup", "\\bigcap", "limsup", "liminf", "argmin", "argmax")
# Marks that the prose puts on finite sets and mass functions; `elaborate/finite/survey.py` takes them in.
OF_SETS: tuple[str, ...] = ("listed", "inhabited", "small", "valued", "masses", "lives", "supported", "owns", "known")
OF_SETS += ("means", "memoryless", "feedback", "message", "capacity", "indexes", "binary_entropy", "simplex", "channel")
OF_SETS += ("density_function", "universe", "part", "stochastic", "expected", "improper", "divergence", "differential")
OF_SETS += (
    "neighbours",
    "sensitive",
    "private",
    "query",
    "normaliser",
    "lettered",
    "copies",
    "generic",
    "is_law",
    "open_loop",
    "seems_open_loop",
    "may_feed_back",
)
# Those on samples and losses, for `elaborate/chance/samples.py`.
OF_SAMPLING: tuple[str, ...] = ("sample", "paired", "drawn", "ghost", "apart", "typical", "ranged", "enveloped")
OF_SAMPLING += ("vectors", "averages")
_NO_NAMES = {"", "E_bb", "P_bb", "R_bb", *symbols.NO_NAMES, *(command[1:] for command in symbols.WORD_COMMANDS)}


def letter_name(text: str) -> str:
    """`\\hat{\\theta}` is `theta_hat`. Empty for a symbol that is no letter."""
    if len(text) == 1:
        return text if text.isalpha() else ""
    if text in symbols.LETTERS:
        return text[1:]
    decorated = _DECORATED.fullmatch(text)
    inner = letter_name(decorated[2]) if decorated and not text.startswith(("\\begin", "\\end")) else ""
    return f"{inner}_{decorated[1]}" if decorated and inner else ""


def _label(script: Syntax) -> str:
    """A subscript as part of a name."""
    if script.kind in ("num", "word", "words"):
        return re.sub(r"\W+", "_", script.text)
    if script.kind == "symbol":
        return letter_name(script.text) or _MARKS.get(script.text) or re.sub(r"\W+", "", script.text) or script.text
    if script.kind == "run" and all(part.kind in ("symbol", "num") and _label(part).isalnum() for part in script.parts):
        return "".join(map(_label, script.parts))
    return "{" + unparse(script) + "}"


def is_mark(superscript: Syntax) -> bool:
    """Whether a superscript belongs to the name, as in `\\theta^*`, `x^{(i)}` and `L^{\\mathrm{emp}}`."""
    if superscript.kind == "bracket":
        return superscript.text[:2] == "  " or (
            superscript.text == "()" and any(part.kind in ("symbol", "num") for part in superscript.parts)
        )
    return superscript.kind in ("word", "words") or (
        superscript.kind == "symbol" and superscript.text in _MARKS and superscript.text != "\\infty"
    )


@remembered
def name_of(syntax: Syntax) -> str:
    """Empty for anything but a name."""
    if syntax.kind == "name":
        return syntax.text
    if syntax.kind == "symbol":
        return letter_name(syntax.text)
    if syntax.kind == "word":
        return syntax.text
    if syntax.kind != "script":
        return ""
    base, below, above = syntax.parts
    stem = name_of(base)
    if not stem or (above is not NOTHING and not is_mark(above)):
        return ""
    marks = ["sub" * (below.text in _MARKS and below.text != "\\infty") + _label(below)] if below is not NOTHING else []
    if above is not NOTHING:
        marks.append(_label(above) if above.kind == "symbol" else "up_" + _label(above.bare))
    return "_".join([stem, *marks]) + syntax.text


def without(script: Syntax, *, below: bool = False, above: bool = False) -> Syntax:
    base, under, over = script.parts
    parts = (base, NOTHING if below else under, NOTHING if above else over)
    return (
        base
        if parts[1] is parts[2] is NOTHING and not script.text
        else Syntax("script", parts, script.text, script.place)
    )


def scripts(syntax: Syntax) -> tuple[Syntax, Syntax, Syntax]:
    """The base, subscript and superscript of any piece."""
    return (
        (syntax.parts[0], syntax.parts[1], syntax.parts[2]) if syntax.kind == "script" else (syntax, NOTHING, NOTHING)
    )


def mentions(*formulas: Syntax) -> set[str]:
    """Every name that they might refer to: `x_i^2` mentions `x`, `i` and `x_i`."""
    return set(_mentioned(formulas[0])) if len(formulas) == 1 else set().union(*map(_mentioned, formulas))


@remembered
def _mentioned(part: Syntax) -> frozenset[str]:
    own = {name_of(part)}
    if part.kind == "script":
        own = {name_of(part) or name_of(without(part, above=True))}
    elif part.kind == "name":
        own.update(part.text.split("_"))
    return frozenset(own - _NO_NAMES).union(*map(_mentioned, part.parts))


def items(syntax: Syntax) -> tuple[Syntax, ...]:
    """The entries of a list without brackets, or the one formula."""
    return syntax.parts if syntax.kind == "bracket" and syntax.text.rstrip(",") == "  " else (syntax,)


def is_index_list(script: Syntax) -> bool:
    """`ij`, `1k` and `k2` are two indices, where `2k` is a product: nobody writes a factor 1, or a number last."""
    is_product = script.parts[:1] and script.parts[0].kind == "num" and script.parts[0].text not in ("0", "1")
    return script.kind == "run" and not is_product


def is_monomial(parts: Iterable[Syntax]) -> bool:
    """Only numbers, letters and roots, with their scripts: what is read as one quantity after `/` or `\\log`."""
    bases = (scripts(part)[0] for part in parts)
    return all(base.kind in ("num", "sqrt") or (base.kind == "symbol" and name_of(base)) for base in bases)


def run_of(parts: list[Syntax] | tuple[Syntax, ...]) -> Syntax:
    return parts[0] if len(parts) == 1 else Syntax("run", tuple(parts), "", parts[0].place)


def factors(syntax: Syntax) -> tuple[Syntax, ...]:
    return syntax.parts if syntax.kind == "run" else (syntax,)


def is_symbol(syntax: Syntax, *texts: str) -> bool:
    return syntax.kind == "symbol" and syntax.text in texts


def is_enclosure(syntax: Syntax) -> bool:
    """Round, square or curly brackets, perhaps with a power."""
    base = scripts(syntax)[0]
    return base.kind == "bracket" and base.text[:2] in ("()", "[]", "{}") and bool(base.parts)


def is_foreign(part: Syntax) -> bool:
    """A matrix, or an operator such as `\\nabla` or `\\circ` whose reach is not known."""
    if part.bare.kind == "other":
        return True
    return part.kind == "symbol" and not name_of(part) and part.text not in ("\\infty", "*", "+", "-")


def not_known(syntax: Syntax) -> InputError:
    return syntax.error(f"`{unparse(syntax)}` has no meaning that is known here")


def bound_names(head: Syntax) -> set[str]:
    """The names that a subscripted operator binds, whether or not its range is understood."""
    base, below, _ = scripts(head)
    if (
        base.kind not in ("symbol", "word")
        or base.text not in (*symbols.BIG_OPERATORS, *OTHER_BINDERS, "esssup")
        or base.text == "\\int"
    ):
        return set()
    found = set()
    for each in items(below.parts[0] if below.kind == "colon" else below):
        sides = each.parts if each.kind == "compare" else (each,)
        sides = sides[1:-1] or (sides[1:] if sides[0].kind == "num" else sides[:1])
        subjects = [each.parts[0] if each.kind == "colon" else each for each in sides]
        found |= mentions(*subjects) - {index for each in subjects for index in mentions(*scripts(each)[1:])}
    return found


@remembered
def bound_in(formula: Syntax) -> set[str]:
    """The names that its operators and quantifiers bind."""
    found = {name for part in formula.walk() if part.kind == "script" for name in bound_names(part)}
    for first in (part.arguments[0] for part in formula.walk() if part.callee == "forall"):
        found |= mentions(first.parts[0] if first.kind == "colon" else first) if first.kind != "compare" else set()
    return found


@remembered
def free_names(formula: Syntax) -> frozenset[str]:
    """The names that it says something of: `x` and `x_i` for `x_i`, but no index, bound name or word of notation."""
    if formula.callee == "means":  # a definition by its text
        head = factors(formula.arguments[0])[0]
        return frozenset([name_of(scripts(head)[0]) or "TV"])
    indices = mentions(*(part.parts[1] for part in formula.walk() if part.kind == "script" and name_of(part.parts[0])))
    alone = {name_of(each) for part in formula.walk() if part.kind != "script" for each in part.parts}
    built_in = {part.callee for part in formula.walk()} & {"E", "uniformly", *OF_SETS, *symbols.PLAIN_WORDS} | {
        "integer",
        "on_simplex",
        *OF_SAMPLING,
    }
    sizes = (
        mentions(formula) - _beside_spaces(formula)
        if any(is_symbol(part, "\\mathbb{R}") for part in formula.walk())
        else set()
    )
    return frozenset(mentions(formula) - bound_in(formula) - (indices - alone) - built_in - sizes)


def _beside_spaces(part: Syntax) -> set[str]:
    """Its names, but for the `d` of `\\mathbb{R}^d`."""
    if part.kind == "script" and (is_symbol(part.parts[0], "\\mathbb{R}") or name_of(part.parts[0])):
        return set() if is_symbol(part.parts[0], "\\mathbb{R}") else mentions(part)
    return set().union(*map(_beside_spaces, part.parts)) if part.parts else mentions(part)
