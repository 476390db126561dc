"""Linear programs over joint entropies, with sets of variables as bit masks. HiGHS proposes; the kernel checks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

from ...kernel.rules.information_terms import Triple
from ...kernel.rules.shannon import has_settled
from ...kernel.rules.zero_information import union
from ..core.budget import Budget
from ..core.linear_systems import weights_for

Entropies = Sequence[tuple[int, int]]  # joint entropies with their signs
Vector = dict[int, Fraction]

MAX_ORDERED_ROWS = 6000
_NEGLIGIBLE = 1e-9
_UNBOUNDED = 1e30


class Column(NamedTuple):
    entropies: Entropies
    cost: float = 1
    signed: bool = False  # its multiplier may be negative


def negated(entropies: Entropies) -> Entropies:
    return [(joint, -sign) for joint, sign in entropies]


def combination(parts: Iterable[tuple[Fraction, Entropies]]) -> Vector:
    total: Vector = defaultdict(Fraction)
    for weight, entropies in parts:
        for joint, sign in entropies:
            total[joint] += sign * weight
    return {joint: value for joint, value in total.items() if value}


def subsets(blocks: Sequence[int]) -> list[int]:
    found = [0]
    for block in blocks:
        found += [subset | block for subset in found]
    return found


def blocks_of(terms: Iterable[Triple]) -> list[int]:
    """Variables that always stand together count as one."""
    sets = sorted({part for term in terms for part in term})
    blocks: dict[tuple[bool, ...], int] = defaultdict(int)
    everything = union(sets)
    for bit in (1 << k for k in range(everything.bit_length()) if everything >> k & 1):
        blocks[tuple(bool(part & bit) for part in sets)] |= bit
    return list(blocks.values())


def elemental_rows(blocks: Sequence[int]) -> list[Triple]:
    """These generate every Shannon inequality."""
    everything = union(blocks)
    rows = [Triple(block, block, everything & ~block) for block in blocks]
    for a, b in combinations(blocks, 2):
        rows += [Triple(a, b, given) for given in subsets([other for other in blocks if other not in (a, b)])]
    return rows


def ordered_rows(terms: Iterable[Triple], blocks: Sequence[int]) -> list[Triple]:
    """Expand each joint entropy by the chain rule in one order, then compare each variable's conditional entropies.

    This is how Han's and Shearer's inequalities are proved, with polynomially many rows.
    """
    joints, rows, earlier = {joint for term in terms for joint, _ in term.entropies()}, [], 0
    for block in blocks:
        conditions = sorted({joint & earlier for joint in joints if joint & block})
        rows += [Triple(block, block, given) for given in conditions]
        rows += [Triple(block, more & ~less, less) for less, more in combinations(conditions, 2) if not less & ~more]
        earlier |= block
        if len(rows) > MAX_ORDERED_ROWS:
            return []
    return rows


def _highs() -> Any:
    """A new one for each programme, since HiGHS counts its time over all the runs of one object."""
    import highspy

    solver = highspy.Highs()
    for option, value in {"output_flag": False, "threads": 1, "time_limit": 4.0}.items():
        solver.setOptionValue(option, value)
    return solver


def minimise(columns: Sequence[Column], target: Vector, budget: Budget) -> list[float] | None:
    """The cheapest multipliers with which the columns add up to the target."""
    import highspy

    position = {joint: k for k, joint in enumerate(target)}
    indices, values, lengths = [], [], []
    for column in columns:
        merged: dict[int, int] = defaultdict(int)
        for joint, sign in column.entropies:
            merged[position.setdefault(joint, len(position))] += sign
        indices += [row for row, sign in merged.items() if sign]
        values += [float(sign) for sign in merged.values() if sign]
        lengths.append(len(values))
    budget.spend(1 + len(columns) / 50 + len(columns) * len(position) / 8000)
    program = highspy.HighsLp()
    program.num_col_, program.num_row_ = len(columns), len(position)
    program.col_cost_ = [float(column.cost) for column in columns]
    program.col_lower_ = [-_UNBOUNDED if column.signed else 0.0 for column in columns]
    program.col_upper_ = [_UNBOUNDED] * len(columns)
    program.row_lower_ = program.row_upper_ = [float(target.get(joint, 0)) for joint in position]
    program.a_matrix_.start_, program.a_matrix_.index_, program.a_matrix_.value_ = [0, *lengths], indices, values
    solver = _highs()
    solver.passModel(program)
    solver.run()
    solved = solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return list(solver.getSolution().col_value) if solved else None


def exact_multipliers(columns: Sequence[Column], target: Vector, budget: Budget) -> dict[int, Fraction] | None:
    """Rational multipliers, by the position of their column, that give the target exactly."""
    if not target:
        return {}
    scale = max(map(abs, target.values()))
    rough = minimise(columns, {joint: value / scale for joint, value in target.items()}, budget) if columns else None
    if rough is None:
        return None
    used = [k for k, value in enumerate(rough) if abs(value) > _NEGLIGIBLE]
    support = [columns[k].entropies for k in used]
    exact = [scale * Fraction(rough[k]).limit_denominator(5000) for k in used]
    if combination(zip(exact, support, strict=True)) != target:
        exact = weights_for(target, [combination([(Fraction(1), column)]) for column in support]) or exact
    found = {k: value for k, value in zip(used, exact, strict=True) if value}
    feasible = all(value > 0 or columns[k].signed for k, value in found.items())
    return found if feasible and combination(zip(exact, support, strict=True)) == target else None


def deepest_cut(
    terms: Sequence[Triple], values: Sequence[float], cone: Sequence[Column], budget: Budget
) -> list[Fraction] | None:
    """Weights for the terms whose sum is never negative, and is most negative at these values."""
    size, total = max(map(abs, values), default=0), -1  # no set of variables has the mask `total`
    if not size:
        return None
    columns = [
        Column([*((joint, -side * sign) for joint, sign in term.entropies()), (total, 1)], side * value / size)
        for term, value in zip(terms, values, strict=True)
        for side in (1, -1)
    ]
    free = [Column([(total, 1)], 0), *(column._replace(cost=0) for column in cone)]
    rough = minimise(columns + free, {total: Fraction(1)}, budget)
    if rough is None or sum(column.cost * y for column, y in zip(columns, rough, strict=False)) > -1e-7:
        return None
    weights = [rough[2 * k] - rough[2 * k + 1] for k in range(len(terms))]
    unit = min(abs(weight) for weight in weights if abs(weight) > _NEGLIGIBLE)
    return [Fraction(weight / unit).limit_denominator(100) for weight in weights]


def copies(blocks: Sequence[int]) -> Iterator[tuple[int, int, list[int]]]:
    """Each way to copy one variable over some of the others: the source, those others, and their subsets."""
    for size in range(2, len(blocks) - 1):
        for over in combinations(blocks, size):
            yield from ((source, union(over), subsets(over)) for source in blocks if source not in over)


def limit_order(upper: Iterable[Triple], bounded: Sequence[Triple], budget: Budget) -> list[int] | None:
    """Variables to refine first, in turn, so that each of these terms settles; see the kernel's `shannon` rule."""
    dead_ends: set[tuple[int, frozenset[Triple]]] = set()

    def extend(exact: int, terms: Iterable[Triple]) -> list[int] | None:
        waiting = frozenset(term for term in terms if not has_settled(term, exact, bounded))
        if not waiting:
            return []
        if (exact, waiting) in dead_ends or any(term.first & exact and term.second & exact for term in waiting):
            return None
        budget.spend(0.1)
        dead_ends.add((exact, waiting))
        wanted = union(term.given for term in waiting) & ~exact
        for bit in (1 << k for k in range(wanted.bit_length()) if wanted >> k & 1):
            if (rest := extend(exact | bit, waiting)) is not None:
                return [bit, *rest]
        return None

    return extend(0, upper)
