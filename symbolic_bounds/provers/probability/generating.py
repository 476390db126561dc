"""Bounds E exp(λg) by exp ψ(λ): from a hypothesis, a named law or a range, and through independent sums.

A bound is first planned as a formula in λ, so that a caller can choose λ, and is proved only at the value chosen.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from ...kernel.algebra import polynomials as poly
from ...kernel.algebra.normal_form import NormalForm
from ...kernel.proofs import Proof
from ...language.binding import open_binder, substitute
from ...language.definitions import expand
from ...language.operators import LAWS
from ...language.sorts import REAL
from ...language.terms import BASE, ONE, ZERO, Term, node, variable
from ..binders.linearity import Combination, grouped, linearised, parts
from ..core.binders import Binder, binder_at
from ..core.building import combined, is_order, leaves, surface
from ..core.cited import Cite
from ..core.context import ROUTINE, Context
from ..core.instantiation import specialise
from .independence import halves, independent
from .integrability import integrable
from .laws import law_facts, value
from .links import relate
from .ranges import learn_range, value_range

TILT = variable("λ#", REAL)
_HOPEFUL = NormalForm(lambda question: question.args[0].op == "num")


def tidy(term: Term) -> Term:
    return expand(poly.to_term(_HOPEFUL(expand(term))))


def at_tilt(term: Term, tilt: Term) -> Term:
    return expand(substitute(term, {TILT: tilt}))


@dataclass(frozen=True)
class Plan:
    """`prove(λ)` shows E exp(f) <= exp(a), for some f and a that differ from λg and ψ(λ) by one constant."""

    kind: str
    exponent: Term  # ψ, in TILT
    prove: Callable[[Term], Proof | None]


def total_of(combination: Combination) -> Term:
    return expand(combined("add", (part if constant == ONE else constant * part for constant, part in combination)))


def _varying(combination: Combination | None) -> Combination:
    return [(constant, part) for constant, part in combination or [] if part != ONE]


def _offset(combination: Combination | None) -> Term:
    return next((constant for constant, part in combination or [] if part == ONE), ZERO)


def simplify_means(context: Context, term: Term) -> None:
    """Learns what the expectations in one term come to, without looking at those of other facts."""
    found = [proof.conclusion for proof in linearised(context, term) if context.add(proof)]
    with_values(context, combined("add", leaves(term, *found)))


def with_values(context: Context, term: Term) -> Term:
    """Puts in what is known to equal each expectation, so that equal bounds are written alike."""
    for _ in range(3):
        values = {}
        for leaf in (leaf for leaf in leaves(term) if leaf.op == "E"):
            context.describe(leaf)
            context.add(value(context, leaf))
            equations = [fact.args for fact in context.known if fact.op in ("eq", "same") and leaf in fact.args]
            plain = [other for sides in equations for other in sides if not leaves(other)]
            if found := plain or [right for left, right in equations if left == leaf and right.op == "E"]:
                values[leaf] = found[0]
        term = expand(_outside_leaves(term, values))
    return term


def _outside_leaves(term: Term, values: dict[Term, Term]) -> Term:
    if term in values or term.op == "E":
        return values.get(term, term)
    return term.with_args(_outside_leaves(arg, values) for arg in term.args)


def plans(binder: Binder, body: Term) -> Iterator[Plan]:
    combination = parts(binder, body)
    for run in binder.outer.search.strategy.planners if _varying(combination) else ():
        for plan in run(binder, _varying(combination)):
            exponent = with_values(binder.outer, expand(plan.exponent + TILT * _offset(combination)))
            yield Plan(plan.kind, exponent, plan.prove)


def carried_out(binder: Binder, plan: Plan, tilt: Term, exponent: Term, bound: Term | None = None) -> Proof | None:
    """E exp(exponent) <= exp(bound), where the exponent is the tilt times the plan's function."""
    found = plan.prove(tilt)
    if found is None:
        return None
    leaf, limit = found.conclusion.args
    source = binder.at(leaf.args[0]).args[0]
    shift = _offset(parts(binder, expand(exponent - source)))
    bound = expand(binder.outer.normal_form.tidy(at_tilt(plan.exponent, tilt))) if bound is None else bound
    values = {"f": binder.function(source), "g": binder.function(exponent), "a": limit.args[0], "b": bound, "c": shift}
    claim = expand(limit.args[0] + shift <= bound)
    if not binder.outer.prove(claim, ROUTINE):
        relate(binder.outer, claim)
    return binder.outer.use(Cite.mgf_shift, ROUTINE, found, **values, P=binder.range[0])


def _as_exponential(binder: Binder, fact: Proof | None) -> Proof | None:
    """From a bound on E exp(f), or on its logarithm."""
    if fact is None:
        return None
    context, (side, limit) = binder.outer, fact.conclusion.args
    if fact.conclusion.op == "le" and side.op == "E" and limit.op == "exp":
        return fact
    context.add(fact)
    context.describe(fact.conclusion)
    if side.op == "E":
        side, limit = node("log", side), expand(node("log", limit))
    function = binder.function(binder.at(side.args[0].args[0]).args[0])
    return context.use(Cite.mgf_of_cgf, ROUTINE, f=function, a=limit, P=binder.range[0])


def _ratio(ours: Combination, theirs: Combination) -> Term | None:
    weights = {part: constant for constant, part in theirs}
    if weights.keys() != {part for _, part in ours}:
        return None
    ratios = {tidy(constant / weights[part]) for constant, part in ours}
    return ratios.pop() if len(ratios) == 1 else None


def _general_bounds(binder: Binder) -> Iterator[tuple[Proof, Term, Term, Term]]:
    """Each known `forall` that bounds a generating function: its name, the exponent, and ψ."""
    for fact, proof in list(binder.outer.known.items()):
        if fact.op != "forall" or fact.args[0].sort.domain != REAL:
            continue
        name, claim = open_binder(fact.args[0])
        claim = expand(claim.args[1] if claim.op == "implies" else claim)
        if claim.op in ("le", "eq") and claim.args[0].sort.is_numeric:
            side, limit = claim.args
            leaf = side.args[0] if side.op == "log" else side
            if leaf.op == "E" and leaf.args[1:] == binder.range and (body := binder.at(leaf.args[0])).op == "exp":
                yield proof, name, body.args[0], limit if side.op == "log" else tidy(node("log", limit))


def by_hypothesis(binder: Binder, varying: Combination) -> Iterator[Plan]:
    binder.outer.describe(*(binder.of(part) for _, part in varying))
    for proof, name, exponent, limit in _general_bounds(binder):
        theirs = parts(binder, expand(substitute(exponent, {name: ONE})))
        if (ratio := _ratio(varying, _varying(theirs))) is None:
            continue

        def prove(tilt: Term, proof: Proof = proof, ratio: Term = ratio) -> Proof | None:
            point = expand(binder.outer.normal_form.tidy(expand(ratio * tilt)))
            return _as_exponential(binder, specialise(binder.outer, proof, [point], ROUTINE))

        yield Plan("stated", expand(substitute(limit - name * _offset(theirs), {name: ratio * TILT})), prove)


def named(binder: Binder, varying: Combination) -> Iterator[Plan]:
    stated = law_facts(binder.outer) if binder.range == (BASE,) else []
    laws = {binder.at(image.args[0]): law for image, law in (proof.conclusion.args for proof in stated)}
    weight, part = varying[0]
    law = binder.range[0] if part == binder.point else laws.get(part)
    if len(varying) > 1 or law is None or law.op not in LAWS:
        return

    def prove(tilt: Term) -> Proof | None:
        leaf = binder.of(node("exp", binder.outer.normal_form.tidy(expand(weight * tilt)) * part))
        return _as_exponential(binder, value(binder.outer, expand(leaf)))

    if cumulants := LAWS[law.op].cumulants:
        yield Plan("stated", expand(cumulants(weight * TILT, *law.args)), prove)


def split(binder: Binder, varying: Combination) -> Iterator[Plan]:
    summands = {total_of([pair]): pair for pair in varying}
    for first, second in ((combined("add", a), combined("add", b)) for a, b in halves(list(summands))):
        if independent(binder, first, second):
            ours, theirs = list(plans(binder, first)), list(plans(binder, second))
            alike = [(a, b) for a in ours for b in theirs if a.kind == b.kind]
            for a, b in alike or zip(ours[:1], theirs[:1], strict=False):
                yield Plan(a.kind, expand(a.exponent + b.exponent), _multiplied(binder, (first, a), (second, b)))
            return


def _multiplied(binder: Binder, *summands: tuple[Term, Plan]) -> Callable[[Term], Proof | None]:
    def prove(tilt: Term) -> Proof | None:
        shown = [carried_out(binder, plan, tilt, expand(tilt * body)) for body, plan in summands]
        if shown[0] is None or shown[1] is None:
            return None
        (f, a), (g, b) = ((binder.at(p.conclusion.args[0].args[0]), p.conclusion.args[1]) for p in shown if p)
        apart = independent(binder, f, g)
        values = {"X": binder.function(f.args[0]), "Z": binder.function(g.args[0]), "a": a.args[0], "b": b.args[0]}
        return apart and binder.outer.use(Cite.independence_mgf_pair, ROUTINE, apart, shown[0], shown[1], **values)

    return prove


def dependent(binder: Binder, varying: Combination) -> Iterator[Plan]:
    """Whatever the dependence, the roots of two variance proxies add, by Hölder's inequality."""
    bodies = [total_of(varying[:1]), total_of(varying[1:])]
    if len(varying) < 2 or independent(binder, *bodies):
        return
    found = [plan for body in bodies if (plan := next(plans(binder, body), None))]
    sizes = [poly.to_term(grouped(_HOPEFUL(plan.exponent), TILT).get(((TILT, 2),), {})) for plan in found]
    if len(found) < 2 or ZERO in sizes:
        return
    roots = [tidy(node("sqrt", size)) for size in sizes]
    shares = [expand(root / (roots[0] + roots[1])) for root in roots]

    def prove(tilt: Term) -> Proof | None:
        scales = [expand(tilt / share) for share in shares]
        shown = [
            carried_out(binder, *each[:2], expand(each[1] * each[2]))
            for each in zip(found, scales, bodies, strict=True)
        ]
        if shown[0] is None or shown[1] is None:
            return None
        (f, a), (g, b) = ((binder.at(p.conclusion.args[0].args[0]), p.conclusion.args[1]) for p in shown if p)
        values = {"f": binder.function(f.args[0]), "g": binder.function(g.args[0]), "a": a.args[0], "b": b.args[0]}
        return binder.outer.use(
            Cite.holder_mgf, ROUTINE, shown[0], shown[1], **values, theta=shares[0], P=binder.range[0]
        )

    parts_of_sum = (share * at_tilt(plan.exponent, TILT / share) for plan, share in zip(found, shares, strict=True))
    yield Plan("dependent", expand(combined("add", parts_of_sum)), prove)


def _by_lemma(binder: Binder, name: Cite, body: Term, **values: Term) -> Callable[[Term], Proof | None]:
    def prove(tilt: Term) -> Proof | None:
        shown = binder.outer.use(name, ROUTINE, f=binder.function(body), t=tilt, P=binder.range[0], **values)
        return _as_exponential(binder, shown)

    return prove


def _second_moment(binder: Binder, body: Term) -> Term:
    """Or the bound that a hypothesis gives for it."""
    context, leaf = binder.outer, expand(binder.of(body**2))
    simplify_means(context, leaf)
    stated = [fact for fact in context.search.hypotheses if fact.op in ("le", "eq") and is_order(fact)]
    limits = [fact.args[1] for fact in stated if leaves(fact.args[0]) and not leaves(fact.args[1])]
    variances = [part for fact in context.search.hypotheses for part in leaves(fact) if _is_square(part)]
    # At a typical index a centred moment holds a mean at that index, which only its expansion can put right.
    indexed = any(move[0] == "index" and move[1] in leaf.free for move in context.done)
    expansions = [fact.args[1] for fact in context.known if indexed and fact.op == "eq" and fact.args[0] == leaf]
    plain = next((side for side in expansions if side.op != "E"), leaf)
    return next((limit for limit in (*limits, *variances) if context.prove(leaf <= limit, ROUTINE)), plain)


def _is_square(leaf: Term) -> bool:
    return leaf.op == "E" and leaf.args[0].args[0].op == "pow"


def _by_variance(binder: Binder, body: Term, high: Term, mean: Term, kind: str) -> Iterator[Plan]:
    if not binder.outer.prove(high > 0, ROUTINE) or not integrable(binder, expand(body**2)):
        return
    shapes = {
        Cite.bernstein: TILT**2 / (2 * (1 - TILT * high / 3)),
        Cite.bennett: (node("exp", TILT * high) - 1 - TILT * high) / high**2,
    }
    second = _second_moment(binder, body)
    for name, shape in shapes.items():
        yield Plan(f"{name} {kind}", expand(TILT * mean + second * shape), _by_lemma(binder, name, body, b=high))


def bounded(binder: Binder, varying: Combination) -> Iterator[Plan]:
    body = total_of(varying)
    low, high = value_range(binder, body)
    if high is None or not integrable(binder, body):
        return
    mean = expand(combined("add", (constant * binder.of(part) for constant, part in varying)))
    if low is not None:
        proof = _by_lemma(binder, Cite.hoeffding_lemma, body, a=low, b=high)
        yield Plan("hoeffding", expand(TILT * mean + TILT**2 * (high - low) ** 2 / 8), proof)
    if not leaves(high):
        yield from _by_variance(binder, body, high, mean, "raw")
    excess = tidy(high - mean) if leaves(high) else None if low is None else tidy(high - low)
    if excess is not None and tidy(with_values(binder.outer, mean)) != ZERO:
        for leaf in leaves(mean):
            learn_range(binder, leaf)
        yield from _by_variance(binder, expand(body - mean), excess, mean, "centred")


def one_signed(binder: Binder, varying: Combination) -> Iterator[Plan]:
    """A function that is never positive needs no range, only a second moment."""
    body = total_of(varying)
    if value_range(binder, body)[1] == ZERO and integrable(binder, expand(body**2)):
        mean = combined("add", (constant * binder.of(part) for constant, part in varying))
        exponent = expand(TILT * mean + _second_moment(binder, body) * TILT**2 / 2)
        yield Plan("one sign", exponent, _by_lemma(binder, Cite.mgf_nonpositive, body))


def like_a_coin(binder: Binder, varying: Combination) -> Iterator[Plan]:
    """A function between 0 and a constant is no more spread than a coin, and that than a Poisson variable."""
    weight, part = varying[0]
    low, high = value_range(binder, part) if len(varying) == 1 else (None, None)
    if low != ZERO or high is None or not binder.outer.prove(high > 0, ROUTINE) or not integrable(binder, part):
        return
    share, mean = (value if high == ONE else expand(value / high) for value in (part, binder.of(part)))
    growth = node("exp", tidy(weight * high * TILT))

    def prove(name: Cite, tilt: Term) -> Proof | None:
        scaled = expand(binder.outer.normal_form.tidy(expand(weight * high * tilt)))
        return _by_lemma(binder, name, share)(scaled)

    yield Plan("poisson", expand(mean * (growth - 1)), partial(prove, Cite.mgf_below_poisson))
    yield Plan("bernoulli", expand(node("log", 1 - mean + mean * growth)), partial(prove, Cite.mgf_below_bernoulli))


def fitting(binder: Binder, body: Term, goal: Term) -> Iterable[Plan]:
    """The plans, and first those whose formula has the look of the goal's."""
    outside = surface(goal)
    logs = [part for part in outside if part.op == "log" and not any(leaf.op == "E" for leaf in leaves(part))]
    towers = [part for part in outside if part.op == "pow" and part.args[1].free]
    nested = [p for p in outside if p.op == "mul" and any(q.op == "add" and q.args[0].op == "exp" for q in p.args)]
    if any(part.op == "kl" for part in outside):
        return sorted(plans(binder, body), key=lambda plan: plan.kind != "bernoulli")
    if towers or nested or any(part.args[0].op == "add" for part in logs):
        return sorted(plans(binder, body), key=lambda plan: plan.kind != "poisson")
    return _logarithms_last(plans(binder, body))


def _logarithms_last(found: Iterable[Plan]) -> Iterator[Plan]:
    """A coin's own cumulant function is the sharpest, and the hardest to compare with a plain formula."""
    later = []
    for plan in found:
        if any(p.op == "log" and TILT in p.free and p.args[0].op == "add" for p in surface(plan.exponent)):
            later.append(plan)
        else:
            yield plan
    yield from later


def _exponent_of(binder: Binder, leaf: Term) -> Term | None:
    body = binder.at(leaf.args[0])
    return body.args[0] if body.op == "exp" else None


def _tilted(binder: Binder, exponent: Term) -> tuple[Term, Term]:
    """An exponent as a tilt times a function, in which a range is more plainly seen."""
    combination = parts(binder, exponent) or []
    weights = [constant for constant, _ in _varying(combination)]
    names = [name for name in exponent.free if name.sort == REAL and all(name in w.free for w in weights)]
    for name in sorted(names, key=lambda name: name.name) if weights else ():
        if name not in (body := tidy(exponent / name)).free and binder.point != name:
            return name, body
    return ONE, exponent


def generating_functions(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    for leaf in ours:
        binder = binder_at(context, leaf)
        exponent = None if binder is None else _exponent_of(binder, leaf)
        if binder is None or exponent is None:
            continue
        tilt, body = _tilted(binder, exponent)
        for plan in fitting(binder, body, goal):
            if (bound := carried_out(binder, plan, tilt, exponent)) is not None:
                logarithm = node("log", leaf) <= bound.conclusion.args[1].args[0]
                in_logs = any(part.op == "log" and leaf in leaves(part) for part in goal.subterms())
                values = {"f": binder.function(exponent), "a": logarithm.args[1], "P": binder.range[0]}
                yield context.use(Cite.cgf_of_mgf, ROUTINE, bound, **values) if in_logs else bound


def proxies(binder: Binder) -> Iterator[tuple[Term, Term]]:
    """Each function that is known to be sub-Gaussian, with its variance proxy."""
    for _, name, exponent, limit in list(_general_bounds(binder)):
        proxy = tidy(2 * limit / name**2)
        centred = exponent.args[1] if exponent.op == "mul" and exponent.args[0] == name else exponent
        if name not in proxy.free and centred.op == "add":
            yield centred.args[0], limit.args[0].args[1] if limit.op == "div" and limit.args[0].op == "mul" else proxy


def variance_proxy(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    """A variance is at most its sub-Gaussian proxy."""
    binder = next((binder_at(context, leaf) for leaf in ours if _is_square(leaf)), None)
    for body, proxy in proxies(binder) if binder else ():
        assert binder is not None
        yield context.use(Cite.subgaussian_variance, ROUTINE, f=binder.function(body), P=binder.range[0], v=proxy)


def low_moments(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    """A sub-Gaussian function has finite moments, which other links may then use."""
    binder = binder_at(context, ours[0]) if ours else None
    bodies = (binder.at(leaf.args[0]) for leaf in ours if binder and leaf.args[1:] == binder.range)
    if binder is None or not any(body.op in ("abs", "max", "min", "pow") for body in bodies):
        return
    for body, proxy in proxies(binder):
        shown = context.use(Cite.subgaussian_moments, ROUTINE, f=binder.function(body), P=binder.range[0], v=proxy)
        if shown is not None and context.add(shown):
            context.describe(shown.conclusion)
            yield shown


def squared_exponents(context: Context, goal: Term, ours: list[Term], nearby: list[Term]) -> Iterator[Proof | None]:
    """The exponential of a sub-Gaussian square has no larger a mean than that of a normal one."""
    for leaf in ours:
        binder = binder_at(context, leaf)
        exponent = None if binder is None else _exponent_of(binder, leaf)
        if binder is None or exponent is None:
            continue
        for body, proxy in proxies(binder):
            square = tidy(body**2)
            for rate in (weight for weight, part in parts(binder, exponent) or [] if part == square):
                functions = {"f": binder.function(body), "g": binder.function(exponent)}
                yield context.use(Cite.subgaussian_square, ROUTINE, **functions, P=binder.range[0], v=proxy, c=rate)
