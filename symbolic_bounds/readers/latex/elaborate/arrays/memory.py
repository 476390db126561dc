"""The vectors and matrices that earlier displays have shown."""

from collections.abc import Sequence

from .....language.sorts import UNIT, Sort
from ....scope import Scope
from ....syntax import Syntax
from ...document.roles import Display
from ...document.scopes import Frame
from ...syntax.names import is_symbol, mentions, name_of, scripts
from ...syntax.signs import NUMBER, label, shows_arrays
from .declaring import shapes_in
from .inference import Inference

_LIFETIME = 12  # chains; small letters are soon used for something else


class Memory:
    def __init__(self) -> None:
        self._sorts: dict[str, tuple[Sort, int]] = {}  # by label, with the chain in which it was seen
        self._section: Frame | None = None
        self._chains = 0

    def recall(self, display: Display, formulas: Sequence[Syntax]) -> dict[str, Sort]:
        """Of the names of the next chain. A declaration that is no longer certain still shows a sort."""
        if display.frames[1] is not self._section:
            self._sorts, self._section = {}, display.frames[1]
        self._chains += 1
        found = {label(name): sort for each in display.possible for name, sort in shapes_in(each.formula, Scope())}
        found |= {key: sort for key, (sort, seen) in self._sorts.items() if self._chains - seen <= _LIFETIME}
        names = mentions(*formulas) if found else set()
        numbers = {key for each in display.entries if each.formula.callee in ("real", "integer") for key in each.free}
        return {key: sort for key, sort in found.items() if key.rstrip("_(") in names and key not in numbers}

    def learn(self, inference: Inference) -> None:
        for key in (key for key, kind in inference.kinds().items() if kind == NUMBER):
            self._sorts.pop(key, None)
        guessed = {each.label for each in inference.guessed}
        for key, sort in inference.arrays(inference.shown).items():
            is_usual = sort.is_vector or (key[0].isupper() and UNIT not in sort.parts)
            self._sorts |= {key: (sort, self._chains)} if is_usual or (key not in guessed and sort.rows != UNIT) else {}


def has_plain_norms(formulas: Sequence[Syntax]) -> bool:
    parts = [part for each in formulas for part in each.walk()]
    is_marked = any(
        part.kind == "script" and part.parts[0].text == "‖‖" and part.parts[1].kind != "nothing" for part in parts
    )
    return not is_marked and any(part.text == "‖‖" for part in parts)


def iterated(formulas: Sequence[Syntax]) -> frozenset[str]:
    """The names with a `t` above them, on which `^T` is the last round."""
    raised = (part for formula in formulas for part in formula.walk() if part.kind == "script")
    return frozenset(name_of(part.parts[0]) for part in raised if "t" in mentions(part.parts[2]))


def constants_as_vectors(formulas: Sequence[Syntax]) -> set[str]:
    """`e` is no constant where its length is taken or it is transposed."""
    parts = (part for formula in formulas if shows_arrays(formula) for part in formula.walk())
    measured = (part.parts[0] for part in parts if part.text == "‖‖" or is_symbol(scripts(part)[2], "\\top"))
    return {"e"}.intersection(map(name_of, measured))
