"""The indices in a name's scripts, and the family that they pick an entry of."""

from __future__ import annotations

from ...syntax import Syntax, name, remembered
from .formulas import NOTHING, unparse
from .names import factors, is_enclosure, is_index_list, is_mark, items, mentions, name_of, scripts, without

_CHOICES = frozenset("AIJKNSXYZaijky") | {"pi", "sigma"}


def is_counter(above: Syntax) -> bool:
    """`^{(t)}`, `^{(0)}` or `^{(t+1)}`, which is an index where the document uses the first."""
    inside = above.bare
    if above.kind != "bracket" or above.text != "()":
        return False
    terms = inside.parts if inside.kind == "sum" and inside.text[0] == "+" and name_of(inside.parts[0]) else (inside,)
    return all(each.kind == "num" or (each.kind == "symbol" and name_of(each)) for each in terms)


def lower_indices(below: Syntax) -> tuple[Syntax, ...]:
    """`i,j` and `ij` are two. A word is none."""
    if below.kind in ("nothing", "word", "words") or below.text in ("*", "\\max", "\\min", "+", "-"):
        return ()
    if below.text[:2] == "  " and below.text[2:].strip(","):  # `P_{Y|X}`
        return ()
    is_letters = is_index_list(below) and all(each.kind == "num" or name_of(each) for each in below.parts)
    return below.parts if is_letters else items(below)


@remembered
def parted(written: Syntax) -> tuple[Syntax, tuple[Syntax, ...]]:
    """The stem and the indices: `w^` with `t` and `i` for `w_i^{(t)}`. A power is left out."""
    _, below, above = scripts(written)
    lower, upper = lower_indices(below), (above.bare,) if is_counter(above) else ()
    if not lower and not upper:
        return written, ()
    stem = without(written, below=bool(lower), above=bool(upper) or not is_mark(above))
    if not name_of(stem):
        return written, ()
    return name(name_of(stem) + "^", written.place) if upper else stem, (*upper, *lower)


def _form(index: Syntax) -> str:
    return ":" if index.kind == "colon" else index.text[:2] if index.kind == "bracket" and is_enclosure(index) else "·"


@remembered
def family_of(written: Syntax) -> str:
    """The same for `x_{ij}` and `x_{1,k}`, and another for `x_i`, `x_{(i)}` and `x_{1:t}`. Empty without indices."""
    stem, indices = parted(written)
    return f"{name_of(stem)} {''.join(map(_form, indices))}" if indices else ""


def is_wrapped(index: Syntax) -> bool:
    """As the `(i)` of an order statistic, or a slice."""
    return _form(index) != "·"


def is_choice(index: Syntax) -> bool:
    """The `A_t` of `\\mu_{A_t}`, or the `\\pi(i)` of `x_{\\pi(i)}`: it picks an entry, as a time `t_i` need not."""
    head, *rest = factors(index)
    is_picked = not any(map(is_wrapped, parted(head)[1])) and all(map(is_enclosure, rest))
    return is_picked and name_of(scripts(head)[0]) in _CHOICES


def is_shifted(index: Syntax) -> bool:
    index = index.bare
    return index.kind == "sum" and unparse(index).replace(" ", "")[1:] in ("+1", "-1") and bool(mentions(index))


def letters_of(index: Syntax) -> set[str]:
    """Those that it computes with: the `t` of `t+1`, and the `s` of `j_s`."""
    if name_of(index):
        return letters_of(scripts(index)[1]) if scripts(index)[1] is not NOTHING else {name_of(index)}
    return set().union(*map(letters_of, index.parts))
