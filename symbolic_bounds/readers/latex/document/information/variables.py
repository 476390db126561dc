"""Random variables that come with their mass function: "$X$ and $Y$ have the joint pmf $p(x, y)$"."""

from __future__ import annotations

from ....syntax import Syntax
from ...prose import vocabulary as known
from ...syntax.blocks import is_block, is_letter, stem_of
from ...syntax.formulas import NOTHING
from ...syntax.masses import Use, capital, is_variable, use_of
from ...syntax.names import factors, is_symbol, items, name_of
from .laws import home, on_product
from .scanning import Scan

_VARIABLES = known.phrases("be|are|is a|two? discrete|finite? random variable|variables")
_WITH_MASSES = known.phrases(
    "with|has|have|having the|a? joint? pmf, with|has|have|having the|a? joint? probability? mass function, "
    "with|has|have|having the|a? joint distribution|law"
)
_MARGINALS = known.phrases("and|with marginal|marginals")
_IID = known.phrases("iid, independent and? identically distributed, independent copies, discrete? memoryless source")


def _use(written: Syntax) -> Use | None:
    return use_of(*factors(written)) if len(factors(written)) == 2 else None


def _joint_masses(scan: Scan) -> None:
    for _, start, end in scan.matches(_WITH_MASSES):
        formula = scan.formula(end)
        is_positive = formula.text == "gt" and formula.parts[1].text == "0"
        use = _use(formula.parts[0] if is_positive else formula)
        if use is None or use.is_conditional or use.key not in ("p", "P") or len(set(use.letters)) < 2:
            continue
        noun = next((at for _, at, stop in scan.matches(_VARIABLES) if stop == start), start)
        positions = scan.listed(noun - 1, -1)
        listed = [
            part
            for at in positions
            for each in items(scan.formula(at))
            for part in (each.parts if each.is_tuple else (each,))
        ]
        if (
            [name_of(each) for each in listed] != [*map(capital, use.letters)]
            or not scan.is_plain(start)
            or scan.is_claimed(start)
        ):
            continue
        for each in listed:
            scan.mark("random", each)
            scan.introduced.add(name_of(each))
        scan.mark("lettered", use.head, *listed)
        if is_positive:
            scan.mark("supported", use.head)
        where, stop = home(scan, end + 1)
        is_placed = where is NOTHING or on_product(scan, listed, where, is_discrete=True)
        if marginals := _MARGINALS.at(scan.texts, stop):
            own = scan.listed(marginals[1])
            uses = [_use(each) for at in own for each in items(scan.formula(at))]
            if own and all(each and each.key == use.key and set(each.letters) < set(use.letters) for each in uses):
                stop = own[-1] + 1
        scan.used |= {*range(positions[0], stop)} if is_placed else set()


def _copies(scan: Scan) -> None:
    """ "$(X_i, Y_i)$ are i.i.d.", perhaps "copies of $(X, Y)$"."""
    said = [start for _, start, _ in scan.matches(_IID)]
    if not said or not known.words("given conditionally conditioned pairwise under but").isdisjoint(scan.texts):
        return
    formulas = [each for _, each in scan.formulas()]
    for at, formula in scan.formulas():
        pair = items(formula)[0] if len(items(formula)) > 1 and items(formula)[0].is_tuple else formula
        pair = pair.parts[0] if pair.text == "~" else pair
        if not pair.is_tuple or len(pair.parts) != 2 or not scan.is_plain(at) or scan.is_claimed(at):
            continue
        is_listed = any(is_symbol(each, "\\dots") for each in items(formula)) and all(
            each.kind == "script" for each in pair.parts
        )
        stems = [stem_of(each) for each in pair.parts]
        between = set(scan.texts[min(at, said[0]) : max(at, said[0])]) - {"$", ",", "be", "are", "is", "drawn", "an"}
        is_pair = is_listed or all(map(is_letter, pair.parts)) or all(map(is_block, pair.parts))
        if (
            is_pair
            and all(map(is_variable, stems))
            and stems[0] != stems[1]
            and between <= {"memoryless", "source", "discrete"}
        ):
            scan.mark("copies", *stems)
            if any(each.is_tuple and list(each.parts) == stems for each in formulas) and "copies" in scan.texts:
                scan.mark("generic", *stems)


def _conditioning(scan: Scan) -> None:
    """The `V = v` of "the law of $X$ given $V = v$" supposes nothing."""
    for at, formula in scan.formulas():
        clause = scan.clause(at)
        is_value = formula.text == "eq" and is_variable(formula.parts[0])
        if clause and is_value and at > 1 and scan.text(at - 1) == "given" and scan.text(at - 2) == "$":
            clause.said.statements = [each for each in clause.said.statements if each != formula]


def find(scan: Scan) -> None:
    for read in (_joint_masses, _copies, _conditioning):
        read(scan)
