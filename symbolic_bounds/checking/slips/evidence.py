"""Evidence of a slip in a chain, from its sketches alone. No test here needs the prose."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, product

from ..findings import Finding, Kind
from .comparing import Comparison
from .copies import faithful_copies, heads_of, unmatched
from .deriving import Derivation
from .edits import Change, Edit
from .indices import stray_indices
from .parts import AVERAGES, BINDERS, Part, number, terms_of
from .reasons import Reason
from .standard import GRADIENT, Notation, notations, upper_bounds
from .telling import has_constant, is_absorbed, is_excusable, ranges
from .trials import WIDE, Trials
from .worlds import Worlds

_MOST_REASONS = 6
_LIKE_EQUATIONS = ("\\approx", "\\simeq", "\\asymp", "\\equiv", ":=", "=:")


@dataclass
class Lead:
    """A link that looks false, with the edits that would mend it, the likeliest first."""

    link: int
    evidence: list[Finding]
    edits: list[Edit] = field(default_factory=list)
    is_exact: bool = False  # the first edit restores what another line has


def _quantities(part: Part) -> set[int]:
    """The parts that arithmetic sees as wholes."""
    if part.op in ("name", "unknown", "order", *BINDERS, *AVERAGES) or (part.op == "norm" and part.text):
        return set() if part.text in ("e", "pi") else {part.key}
    return set().union(*map(_quantities, part.args))


def _is_notable(part: Part) -> bool:
    return part.size >= 4 or (part.size == 3 and part.op == "div" and bool(part.heads))


def _is_like(chance: Part, side: Part) -> bool:
    """Whether the side still has a probability of that kind."""
    return any(part.op == "chance" if chance.op == "chance" else part.text == "union" for _, part in side.walk())


def _operations(side: Part) -> set[str]:
    return {head for head in side.heads if "(" in head}


def _has_cases(*sides: Part) -> bool:
    return any(part.text in ("abs", "max", "min", "floor", "ceil", "sqrt") for side in sides for _, part in side.walk())


def _has_decimals(*sides: Part) -> bool:
    return any(part.op == "number" and "/" in part.text for side in sides for _, part in side.walk())


def _may_be_matrices(heads: Iterable[str], sides: Iterable[Part]) -> bool:
    has_exponentials = any(part.text in ("e", "exp", "log", "ln") for side in sides for _, part in side.walk())
    return not has_exponentials and any(head[0].isupper() and head not in "KLNT" for head in heads)


def _has_vectors(side: Part) -> bool:
    """They may be orthogonal."""
    return any(part.op == "norm" or part.text in ("inner", "transpose") for _, part in side.walk())


def _fails_at_extremes(whole: Comparison, names: Iterable[str]) -> bool:
    """It may be meant for a quantity that is large or small enough, or with a constant that changes."""
    sides, excess = (whole.left, whole.right), 0.0
    for name, scale in product(sorted(names), (1e8, 1e-8)):
        trials = Trials(sides, whole.trials.definitions, scales={name: scale})
        extreme = Comparison(trials, whole.left, whole.direction, whole.right)
        if extreme.is_slack(~WIDE, 1e-3):
            return False
        excess = max(excess, extreme.excess)
    return excess > 2 * whole.excess or not any(map(has_constant, sides))


class Examiner(Worlds):
    def lead(self, n: int) -> Lead | None:
        if not self.lines.is_claimed(n):
            return None
        whole, is_consequence = self.world(n, {}), self.lines.statement.premise is not None and n == 0
        lead = whole and self._from_sketches(n, whole, is_consequence)
        lead = lead or (whole and not whole.holds and self._from_restatement(n)) or None
        lead = lead or (None if self.lines.statement.premise else self._from_turn(n))
        return lead and self._with_closure(lead)

    def _from_sketches(self, n: int, whole: Comparison, is_consequence: bool) -> Lead | None:
        if whole.holds and not whole.is_stepped:
            return None if is_consequence else self._from_signs(n, whole)
        worlds = [whole, *self.defined(n)]
        usual = [
            self.like(n, whole if each.curvature else worlds[-1], each) for each in notations((whole.left, whole.right))
        ]
        if worlds[1:] and any(self.like(n, whole, each).is_identity for each in notations((whole.left, whole.right))):
            return None
        if not is_consequence and (lead := self._from_bound(n, whole, usual)):
            return lead
        if not whole.fails.any() or any(each.holds for each in worlds) or any(each.is_identity for each in usual):
            return None
        if any(each.holds for each in usual if GRADIENT not in each.left.heads | each.right.heads):
            return None
        reasoned, derived = list(self.reasoned(n)), list(self.derived(n, whole))
        if any(each.holds for _, each in reasoned) or any(tight.holds and loose.holds for _, tight, loose in derived):
            return None
        tests: list[Iterable[Lead | None]] = [(self._from_derivation(n, *each) for each in derived)]
        if not is_consequence:
            tests = [
                (self._from_values(n, each) for each in worlds),
                (self._from_usual(n, each) for each in usual if not any(other.holds for other in usual)),
                (self._from_reason(n, *each) for each in reasoned[:_MOST_REASONS]),
                *tests,
                (
                    test(n, whole)
                    for test in (self._from_neighbours, self._from_copy, self._from_signs, self._from_index)
                ),
                (self._from_flat(n, each) for each in worlds[-1:]),
            ]
        return next(filter(None, chain.from_iterable(tests)), None)

    def mending(self, n: int) -> list[Edit]:
        """For a link that is known to be false: the edits that make its sides agree."""
        whole = [self.world(n, {}), *self.defined(n)][-1]
        if whole is None or whole.holds:
            return []
        exact = [entry for entry in self.holding(n, whole, (n + 1, n)) if entry[1].is_identity]
        return self.ranked(n, [entry for entry in exact if entry[1].left.key != entry[1].right.key]) if exact else []

    # The kinds of evidence.

    def _from_values(self, n: int, whole: Comparison) -> Lead | None:
        """It fails everywhere, and either one edit makes its sides agree or nothing unknown could."""
        if not whole.is_false(if_positive=True) or (whole.is_near and _has_decimals(whole.left, whole.right)):
            return None
        if not (whole.direction or whole.is_stepped) and whole.ties > 2 and _has_cases(whole.left, whole.right):
            return None  # it holds in one case, which the text may have chosen
        if whole.direction and n + 1 == len(self.lines.directions) and self.lines.is_by_contradiction:
            return None
        ours, theirs = unmatched(whole.trials, terms_of(whole.left), terms_of(whole.right))
        left, right = (heads_of(whole.trials.unfolded(part) for part in side) for side in (ours, theirs))
        is_zero = not (left and right) and len(self.lines.directions) > 1 and len(ours) + len(theirs) > 2
        if len(left ^ right) > 1 + whole.direction**2 * 2 and not is_zero:
            return None
        found = self.holding(n, whole, (n + 1, n))
        evidence = [Finding(Kind.FAILS_EVERYWHERE, number=whole.failures)]
        if telling := [entry for entry in found if self.is_telling(n, *entry)]:
            return Lead(n, evidence, self.ranked(n, found if whole.direction else telling))
        if self._is_beyond_saving(n, whole, ours, theirs):
            return Lead(n, evidence, self.ranked(n, found))
        return None

    def _is_beyond_saving(self, n: int, whole: Comparison, ours: list[Part], theirs: list[Part]) -> bool:
        sides = whole.left, whole.right
        if not whole.is_false() or self.lines.guessed & {n, n + 1} or any("order" in side.ops for side in sides):
            return False
        if not heads_of(sides):  # but a logarithm may be to base 10, and π a name
            parts = [part for side in sides for _, part in side.walk()]
            return not any(part.op == "name" or (part.text == "log" and len(part.args) == 1) for part in parts)
        if self.lines.is_by_contradiction or not (whole.left.heads and whole.right.heads):
            return False
        left, right = (heads_of(map(whole.trials.unfolded, side)) for side in (ours, theirs))
        if whole.direction:
            is_fair = left == right or (len(left ^ right) == 1 and len(left | right) <= 6)
            return is_fair and ranges(whole.left) == ranges(whole.right) and _fails_at_extremes(whole, left | right)
        left_parts, right_parts = (set().union(*map(_quantities, side)) for side in (ours, theirs))
        is_free = left.isdisjoint(self.bound) and not any(map(_has_vectors, (*ours, *theirs)))
        is_free &= not _may_be_matrices(left, sides)
        is_free &= _has_cases(*ours) == _has_cases(*theirs)
        return (
            is_free and len(self.lines.directions) > 1 and left_parts == right_parts and min(len(ours), len(theirs)) > 0
        )

    def _from_reason(self, n: int, reason: Reason, world: Comparison) -> Lead | None:
        """A result of the paper, put in, gives what is one edit away."""
        if not reason.is_named or not world.is_false(if_positive=True):
            return None
        if len(heads_of([world.trials.unfolded(world.left)]) ^ heads_of([world.trials.unfolded(world.right)])) > 1:
            return None
        found = [entry for entry in self.holding(n, world, (n + 1, n)) if self.is_telling(n, *entry)]
        return Lead(n, [Finding(Kind.REASON_DIFFERS, place=reason.place)], self.ranked(n, found)) if found else None

    def _from_neighbours(self, n: int, whole: Comparison) -> Lead | None:
        """The lines before and after have a part that this line has with one edit."""
        for line in (n + 1, n):
            if not 0 < line < len(self.lines.directions) or not (self.lines.link(line - 1) and self.lines.link(line)):
                continue
            before, own, after = map(self.signatures, self.lines.sketches[line - 1 : line + 2])
            lost = {key: part for key, part in before.items() if key in after and key not in own and _is_notable(part)}
            other = self.compared(line if line > n else line - 1)
            if not lost or other is None or other.is_identity:
                continue
            found = []
            for edit in self.edits(n, line, whole):
                old = self.lines.sketches[line]
                assert old is not None
                pairs = zip(old.along(edit.path), edit.sketch.along(edit.path), strict=True)
                sizes = [
                    lost[self.trials.signature(new)].size
                    for was, new in pairs
                    if self.trials.signature(new) in lost
                    and not {self.trials.signature(was)} & (before.keys() | after.keys())
                    and was.size >= 2 * (edit.moved.size if edit.moved else 0)
                    and was.size >= (4 if edit.is_arithmetical else 8 if edit.change == Change.NAME else 5)
                ]
                # Between two bounds on it, a line may well have something else than both.
                is_sandwiched = bool(whole.direction and other.direction)
                is_weak = not edit.is_arithmetical and (line in self.lines.guessed or edit.change == Change.FUNCTION)
                if is_weak or is_excusable(old, edit):
                    continue
                if sizes and not (is_sandwiched and (not edit.is_arithmetical or edit.change == Change.EXPONENT)):
                    found.append((max(sizes), edit))
            if found:
                edits = [edit for _, edit in sorted(found, key=lambda each: (-each[0], self.rank(n, each[1], True, 0)))]
                return Lead(n, [self._closing(line)], edits)
        return None

    def _closing(self, line: int) -> Finding:
        sketch = self.lines.sketches[line]
        assert sketch is not None
        return Finding(Kind.CHAIN_CLOSES, place=self.lines.statement.tokens[sketch.span[0]].place)

    def _from_copy(self, n: int, whole: Comparison) -> Lead | None:
        """Beside what the step brings in or takes out, the rest is one edit from being the same on both sides."""
        found = []
        for line, own, other in ((n + 1, whole.right, whole.left), (n, whole.left, whole.right)):
            for copy in islice(faithful_copies(whole.trials, other, own, is_equation=not whole.direction), 3):
                sides = (own, copy) if line == n else (copy, own)
                alone = Comparison(whole.trials, sides[0], whole.direction, sides[1])
                if alone.is_false(if_positive=True):
                    found += [
                        (edit, after)
                        for edit, after in self.holding(n, alone, [line], against=other)
                        if edit.is_arithmetical and self.is_telling(n, edit, after)
                        if own.along(edit.path)[-1].atoms <= other.atoms
                    ]
        return Lead(n, [Finding(Kind.PARTS_DIFFER)], self.ranked(n, found)) if found else None

    def _from_usual(self, n: int, world: Comparison) -> Lead | None:
        """With the field's meanings of variances, entropies, divergences and gradients."""
        if world.is_stepped:
            return None
        found = [
            (edit, after)
            for edit, after in self.holding(n, world, (n + 1, n))
            if (edit.is_arithmetical and self.is_telling(n, edit, after))
            or (edit.change == Change.ARGUMENTS and after.is_identity and self.is_fair(edit, after))
        ]
        evidence = [Finding(Kind.FAILS_EVERYWHERE, number=world.failures)]
        if found:
            return Lead(n, evidence, self.ranked(n, found), is_exact=True)
        notation, ours, theirs = world.trials.rules[-1], *map(world.trials.unfolded, (world.left, world.right))
        is_closed = isinstance(notation, Notation) and not notation.smooth and world.is_false()
        if world.direction and is_closed and _operations(ours) == _operations(theirs) != set():
            is_reversed = not world.is_slack(world.is_known) and (
                ours.heads <= theirs.heads or theirs.heads <= ours.heads
            )
            return Lead(n, evidence, self.turned(n)) if is_reversed and len(self.lines.directions) > 1 else None
        return None

    def _from_bound(self, n: int, whole: Comparison, usual: Sequence[Comparison]) -> Lead | None:
        """A named inequality gives what is one edit away, or gives the step the other way round."""
        rules = usual[0].trials.rules if usual else ()
        leads = []
        for side, other in ((whole.left, whole.right), (whole.right, whole.left)) if whole.direction else ():
            for path, part in side.walk():
                for title, bound in upper_bounds(part):
                    trials = Trials([side.replaced(path, bound), other], rules=rules)
                    trials.definitions = {part.key: bound}
                    world = Comparison(trials, whole.left, whole.direction, whole.right)
                    if trials.unfolded(side).heads != trials.unfolded(other).heads or _is_like(part, other):
                        continue
                    smaller = Comparison(trials, side.replaced(path, Part("div", (bound, number(2)))), 1, side)
                    is_used = smaller.holds == ((side is whole.left) == (whole.direction > 0))
                    evidence = [Finding(Kind.STANDARD_DIFFERS, text=title)]
                    if world.is_identity and not is_used:
                        leads.append(Lead(n, evidence, self.turned(n)))
                    elif is_used and world.holds:
                        return None
                    elif is_used and (found := self._exact(n, world)):
                        leads.append(Lead(n, evidence, self.ranked(n, found, may_turn=False)))
        return leads[0] if leads else None

    def _exact(self, n: int, world: Comparison, *, is_sided: bool = False) -> list[tuple[Edit, Comparison]]:
        """The telling edits. If it `is_sided`, the sides need only meet for one sign of a square's base."""
        return [
            (edit, after)
            for edit, after in self.holding(n, world, (n + 1, n))
            if edit.is_arithmetical or (edit.change == Change.FACTOR and world.is_false(if_positive=True))
            if self.is_telling(n, edit, after)
            or (is_sided and edit.is_arithmetical and after.is_tight and self.is_fair(edit, after))
        ]

    def _from_derivation(self, n: int, derivation: Derivation, tight: Comparison, loose: Comparison) -> Lead | None:
        """It is one edit from a form of its premise, or from what the relations before it give together."""
        reasons = derivation.reasons
        is_implied, is_named = reasons[0].is_premise, any(each.is_named for each in reasons)
        if any(each.has_slip for each in reasons) or (self.lines.chain.is_tentative and not is_implied):
            return None
        if tight.direction and self.lines.is_by_contradiction:
            return None
        evidence = [Finding(Kind.REASON_DIFFERS, place=reasons[0].place)]
        if tight.holds:
            return Lead(n, evidence, self.turned(n)) if tight.is_identity and loose.is_false(if_positive=True) else None
        is_clear = tight.is_false(if_positive=True) or is_implied
        is_clear |= is_named and len(tight.left.atoms | tight.right.atoms) > 2
        is_alone = len(self.lines.directions) == 1 or not tight.right.heads  # it may be one more of a system
        is_alone &= not (is_implied or is_named)
        found = [
            (edit, after)
            for edit, after in self._exact(n, tight, is_sided=is_implied)
            if is_clear or (edit.change in (Change.SIGN, Change.INVERSION) and not edit.is_negation)
            if not (is_alone and edit.change in (Change.CONSTANT, Change.OFFSET))
            and (tight.right.heads or not is_alone)
            and (check := self.compared(n, edit, loose.trials))
            and check.holds
        ]
        return Lead(n, evidence, self.ranked(n, found, may_turn=False)) if found else None

    def _from_restatement(self, n: int) -> Lead | None:
        """A theorem and its proof say the same of one quantity, but for one edit."""
        lines, new = self.lines, self.lines.sketches[n + 1]
        assert new is not None
        if n + 1 < len(lines.directions) and not lines.chain.statement_of:
            return None  # the slip may come further on
        pairs = [
            (way, reason)
            for first, way, last in lines.spans()
            if last == n + 1 and first in (0, n) and (old := lines.sketches[first]) and old.size + new.size > 4
            for reason in self.paper.restatements(lines.chain)
            if reason.old.key == old.key and reason.new.atoms == new.atoms
        ]
        trials = Trials([new, *(reason.new for _, reason in pairs)])
        same = [(way, each) for way, each in pairs if Comparison(trials, each.new, 0, new).is_identity]
        if any(each.direction in (way, 0) for way, each in same) or lines.is_by_contradiction:
            return None
        for way, reason in pairs:
            evidence = [Finding(Kind.REASON_DIFFERS, place=reason.place)]
            if (way, reason) in same:
                if way and lines.directions[n] and (lines.chain.statement_of or not lines.chain.is_tentative):
                    return Lead(n, evidence, self.turned(n))
            elif way == reason.direction and new.size > 2 and self._is_stronger(trials, way, new, reason):
                found = self.holding(n, Comparison(trials, reason.new, 0, new), [n + 1])
                if found := [each for each in found if each[0].is_arithmetical and not is_absorbed(new, *each)]:
                    return Lead(n, evidence, self.ranked(n, found, may_turn=False))
        return None

    @staticmethod
    def _is_stronger(trials: Trials, way: int, new: Part, reason: Reason) -> bool:
        """Than the other, at least somewhere. A weaker bound may be a rounded one."""
        return not way or not Comparison(trials, reason.new, way, new).holds

    def _from_flat(self, n: int, world: Comparison) -> Lead | None:
        """It fails where the usual inequalities are tight, and after one edit it always holds and is tight there."""
        left, right = map(world.trials.unfolded, (world.left, world.right))
        is_closed = left.heads and right.heads and (left.heads <= right.heads or right.heads <= left.heads)
        if not world.direction or world.is_stepped or not is_closed or ranges(left) != ranges(right):
            return None
        if self.lines.guessed & {n, n + 1}:
            return None
        flat = self.like(n, world, is_flat=True)
        if flat.holds:
            return None
        is_false = flat.is_false(if_positive=True) and left.heads == right.heads
        found = [
            (edit, after)
            for edit, after in self.holding(n, flat, (n + 1, n))
            if edit.is_arithmetical or (edit.change == Change.FACTOR and self.is_telling(n, edit, after))
            if not edit.is_negation and self.is_fair(edit, after) and self.effect(n, edit) > -2
            if (after.is_identity and is_false) or (after.is_tight and not after.is_identity)
            if (check := self.compared(n, edit, world.trials)) and check.holds and not check.is_identity
        ]
        found.sort(key=lambda entry: self.rank(n, entry[0], True, 0))
        evidence = [Finding(Kind.FAILS_EVERYWHERE, number=flat.failures)]
        return Lead(n, evidence, [edit for edit, _ in found], is_exact=True) if found else None

    def _from_signs(self, n: int, whole: Comparison) -> Lead | None:
        """The triangle inequality, or that of Cauchy and Schwarz, the wrong way round."""
        sides = whole.left, whole.right
        if (
            not whole.direction
            or whole.is_stepped
            or whole.left.atoms != whole.right.atoms
            or len(whole.left.atoms) < 2
        ):
            return None
        calls = {part.text or part.op for side in sides for _, part in side.walk()}
        if calls.isdisjoint(("norm", "abs")) or not calls.isdisjoint(("max", "min")) or self.lines.is_by_contradiction:
            return None
        if whole.is_slack(whole.is_known) or whole.failures < 4 or whole.ties < 4:
            return None
        return Lead(n, [Finding(Kind.FAILS_EVERYWHERE, number=whole.failures)], self.turned(n))

    def _from_index(self, n: int, whole: Comparison) -> Lead | None:
        """The terms of a sum have an index that nothing binds."""
        sketches = self.lines.sketches
        for line in (n + 1, 0)[: 1 + (n == 0)]:
            own, others = sketches[line], [each for at, each in enumerate(sketches) if each and at != line]
            if own and line not in self.lines.guessed and (edits := list(stray_indices(line, own, others))):
                return Lead(n, [Finding(Kind.STRAY_INDEX)], edits)
        return None

    def _from_turn(self, n: int) -> Lead | None:
        """One inequality points against all the others, so that the chain relates nothing."""
        directions, symbols = self.lines.directions, [self.lines.texts[at] for at in self.lines.statement.relations]
        others = [at for at, each in enumerate(directions) if at != n and each]
        if not others or {directions[at] for at in others} != {-(directions[n] or 0)}:
            return None
        if any(way is None and symbol not in _LIKE_EQUATIONS for way, symbol in zip(directions, symbols, strict=True)):
            return None
        if len(others) == 1:  # either may be the slip; and `<` with `>` may be brackets
            is_likelier = self._doubt(n) > self._doubt(others[0])
            if not is_likelier or {symbols[n], symbols[others[0]]} == {"<", ">"}:
                return None
        return Lead(n, [Finding(Kind.TURNED_ROUND)], self.turned(n))

    def _doubt(self, n: int) -> tuple[int, bool]:
        """Most chains bound from above."""
        whole = self.world(n, {})
        worlds = [whole, *(self.like(n, whole, each) for each in notations((whole.left, whole.right)))] if whole else []
        score = sum(not each.is_slack(each.is_known) and each.failures > 0 for each in worlds)
        return score - sum(not each.failures for each in worlds), self.lines.directions[n] == -1

    def _with_closure(self, lead: Lead) -> Lead:
        if not lead.edits or lead.edits[0].is_turn:
            return lead
        edit = lead.edits[0]
        effect, is_closed = self.effect(lead.link, edit), lead.evidence[0].kind == Kind.CHAIN_CLOSES
        if effect > 1 and not is_closed:
            lead.evidence.append(self._closing(edit.line))
        return replace(lead, is_exact=lead.is_exact or lead.evidence[0].kind != Kind.FAILS_EVERYWHERE)
