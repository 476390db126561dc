"""How blocks of random variables are written: `X^n`, `(X_1, \\dots, X_n)`, and one as a function of others."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...syntax import Syntax, bracket
from .formulas import NOTHING
from .masses import is_variable
from .names import factors, is_symbol, name_of, run_of, scripts, without


def stem_of(written: Syntax) -> Syntax:
    """The `X` of `X^n`, `X_i` or `X_1^n`."""
    return without(written, below=True, above=True) if written.kind == "script" else written


def is_block(written: Syntax) -> bool:
    """`X^n` or `Y^{i-1}`. A number above is a power."""
    _, below, above = scripts(written)
    first = above.parts[0] if above.kind == "sum" else above
    return name_of(first) in tuple("ijkmntNT") and below.text in ("", "1") and is_variable(stem_of(written))


def is_letter(written: Syntax) -> bool:
    """`X_i`."""
    return name_of(scripts(written)[1]) in tuple("ijkt") and bool(name_of(written)) and is_variable(stem_of(written))


def is_element(written: Syntax) -> bool:
    return is_variable(written) or is_block(written) or is_letter(written)


def listed_entries(listed: Syntax) -> tuple[Syntax, Syntax] | None:
    """The `X` and the `n` of `(X_1, \\dots, X_n)`."""
    if not listed.is_tuple or len(listed.parts) not in (3, 4) or not is_symbol(listed.parts[-2], "\\dots"):
        return None
    entries = (*listed.parts[:-2], listed.parts[-1])
    if not all(each.kind == "script" and name_of(each) for each in entries):
        return None
    stems = {without(each, below=True) for each in entries}
    is_counted = [each.parts[1].text for each in entries[:-1]] in (["1"], ["1", "2"])
    return (stems.pop(), entries[-1].parts[1]) if len(stems) == 1 and is_counted else None


def spells_block(formula: Syntax) -> bool:
    """`X^n = (X_1, \\dots, X_n)`, which says what the notation does anyway."""
    found = listed_entries(formula.parts[1]) if formula.kind == "compare" and formula.text in ("eq", ":=") else None
    return (
        bool(found) and is_block(formula.parts[0]) and found == (stem_of(formula.parts[0]), formula.parts[0].parts[2])
    )


def as_function(value: Syntax, body: Syntax) -> tuple[Syntax, tuple[Syntax, ...]] | None:
    """The `f` and the arguments of `X^n = f(M)`, where all that goes in and out is random."""
    head, brackets = factors(body) if len(factors(body)) == 2 else (NOTHING, NOTHING)
    if brackets.kind != "bracket" or brackets.text.rstrip(",") != "()" or not brackets.parts:
        return None
    is_named = name_of(scripts(head)[0]) in ("f", "g", "phi", "varphi", "psi", "Enc", "Dec", "enc", "dec")
    are_random = all(map(is_element, (value, *brackets.parts)))
    return (head, brackets.parts) if is_named and are_random and name_of(head) else None


def measure(letter: str, parts: Sequence[Syntax], separators: str) -> Syntax:
    """`H(X | Y)` or `I(X; Y)`, as a paper writes it."""
    place = parts[0].place
    return run_of([Syntax("symbol", (), letter, place), Syntax("bracket", tuple(parts), "()" + separators, place)])


def size_of_range(where: Syntax) -> Syntax | None:
    """The `M` of `[M]` or `\\{1, \\dots, M\\}`."""
    texts = [each.text for each in where.parts]
    is_counted = where.text[:2] == "{}" and texts[:-1] in (["1", "\\dots"], ["1", "2", "\\dots"])
    if where.text == "[]" and where.parts and where.parts[0].kind == "colon":  # `[1:M]`
        return where.parts[0].parts[1] if where.parts[0].parts[0].text == "1" else None
    return where.parts[-1] if is_counted or (where.text == "[]" and where.parts) else None


def ordered_entries(chain: Syntax) -> tuple[Syntax, Syntax, str] | None:
    """The `p`, the `m` and the `ge` of `p_1 \\ge \\dots \\ge p_m`, which may end with `> 0`."""
    count = len(chain.parts) - (chain.kind == "compare" and chain.parts[-1].text == "0")
    relations = set(chain.text.split()[: count - 1])
    found = listed_entries(bracket(*chain.parts[:count])) if relations in ({"ge"}, {"le"}) else None
    return (*found, relations.pop()) if found else None


def renamed(part: Syntax, values: dict[str, Syntax]) -> Syntax:
    """With other names for some, primed ones included."""
    if name_of(part) in values:
        return values[name_of(part)]
    return replace(part, parts=tuple(renamed(each, values) for each in part.parts)) if part.parts else part
