"""Finds the entropies and informations, among some random elements, that the hypotheses or their form make zero."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from ...kernel.proofs import RULES, Proof
from ...kernel.rules.information_terms import SHANNON, components, well_posed
from ...kernel.rules.zero_information import index_conditions, is_function_of, stretch
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.sorts import OUTCOME, carrier
from ...language.terms import BASE, OMEGA, ZERO, Term, apply, node, number
from ..core.arithmetic import by_arithmetic
from ..core.building import by_order, noted
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, Context
from .elimination import combinations_of_two
from .indices import fails_on_small_integers

# Here a random element is a term in the bound outcome, as `components` gives it.
Elements = Sequence[Term]
MAX_STRETCHES = 8


def of_outcome(body: Term) -> Term:
    return Term("lam", (body,), OUTCOME, OMEGA)


def slot(parts: Iterable[Term]) -> Term:
    parts = tuple(parts)
    # The empty tuple keeps `expand` from folding the projections of one element into it.
    padding = (Term("tuple"),) if parts and parts[0].op == "proj" else ()
    return of_outcome(Term("tuple", parts + padding))


def as_one(parts: Elements) -> Term:
    """The value for a fact's random variable that stands for a group."""
    return of_outcome(parts[0]) if len(parts) == 1 else slot(parts)


def information(first: Elements, second: Elements, given: Elements = ()) -> Term:
    if first == second:
        return node("entropy", slot(first), slot(given))
    return node("information", slot(first), slot(second), slot(given))


def elements(*terms: Term) -> list[Term]:
    """Of measures, and of statements of independence."""
    return list(dict.fromkeys(part for term in terms for arg in term.args for part in components(arg)))


def definedness(context: Context, measures: Iterable[Term]) -> list[Proof] | None:
    return context.prove_all(dict.fromkeys(need for measure in measures for need in well_posed(measure)), ROUTINE)


def _null(context: Context, rule: str, measure: Term, *premises: Proof) -> Proof | None:
    claim, defined = expand(node("eq", measure, ZERO)), definedness(context, [measure])
    if defined is None:
        return None
    proof = Proof(rule, claim, [*premises, *defined])
    return proof if RULES[rule](claim, [premise.conclusion for premise in proof.premises], ()) else None


def _stated_nulls(context: Context) -> Iterator[Proof]:
    for fact, proof in list(context.known.items()):
        for measure, value in {"eq": (fact.args, fact.args[::-1]), "le": (fact.args,)}.get(fact.op, ()):
            if value == ZERO and measure.op == "div" and measure.args[0].op in SHANNON:  # in some unit
                context.describe(measure)
                in_nats = node("eq", measure.args[0], ZERO)
                if context.first_time("in nats", fact):
                    context.add(by_arithmetic(context, in_nats, OBVIOUS, proof))
                yield from filter(None, [context.known.get(in_nats)])
            if value == ZERO and measure.op in SHANNON:
                context.describe(measure)
                if sign := context.known.get(node("le", ZERO, measure)):
                    yield by_order(node("eq", measure, ZERO), proof, sign)


def _equations(context: Context) -> Iterator[tuple[Term, Term, Proof]]:
    """Random elements that are almost surely equal, either way round."""
    for fact, proof in list(context.known.items()):
        if fact.op == "ae" and fact.args[1] == BASE and (body := components(fact.args[0])[0]).op == "eq":
            yield from ((a, b, proof) for a, b in (body.args, body.args[::-1]) if a.loose)


def _sources(value: Term, known: Elements = ()) -> list[Term]:
    """The largest parts of a value that are known, or else plain random variables."""
    if not value.loose:
        return []
    is_entry = stretch(value) and not is_function_of(value.args[0], known)
    plain = value.op in ("lam", "bound") or is_entry or any(arg.op in ("bound", "lam") for arg in value.args)
    if value in known or plain:
        return [value]
    return list(dict.fromkeys(part for arg in value.args for part in _sources(arg, known)))


def connected(context: Context, chosen: Elements) -> list[Term]:
    """These elements, and all that a hypothesis or a formula ties to them."""
    ties = [elements(fact) for fact in context.known if fact.op in ("markov", "independent")]
    ties += [elements(proof.conclusion.args[0]) for proof in _stated_nulls(context)]
    ties += [[a, *_sources(b)] for a, b, _ in _equations(context)]
    ties += [[part, *_sources(part)] for part in (*chosen, *(part for tie in ties for part in tie))]
    found = dict.fromkeys(chosen)
    while more := [tie for tie in ties if 0 < len(found.keys() & tie) < len(set(tie))]:
        found.update(dict.fromkeys(part for tie in more for part in tie))
    return list(found)


def _by_structure(context: Context, chosen: Elements) -> Iterator[Proof | None]:
    for fact, proof in list(context.known.items()):
        if fact.op not in ("markov", "independent"):
            continue
        groups = [[part for part in components(group) if part in chosen] for group in fact.args]
        for k, group in enumerate(groups):
            past, future = ([part for other in side for part in other] for side in (groups[:k], groups[k + 1 :]))
            if fact.op == "independent" and past and group:
                null = _null(context, "separation", information(group, past), proof)
                yield null and noted(null, "independence", "independence")
            elif fact.op == "markov" and past and future and len(group) == len(components(fact.args[k])):
                null = _null(context, "separation", information(past, future, group), proof)
                yield null and noted(null, "markov_chain", "the Markov property")


def _inversions(value: Term, result: Term) -> Iterator[tuple[Term, Term]]:
    """Parts of `value`, each with a formula that may recover it when `value` equals `result`."""
    args = value.args
    undone = {
        "add": lambda: [(args[0], result - args[1]), (args[1], result - args[0])],
        "mul": lambda: [(args[0], result / args[1]), (args[1], result / args[0])],
        "div": lambda: [(args[0], result * args[1])],
        "neg": lambda: [(args[0], -result)],
        "exp": lambda: [(args[0], node("log", result))],
        "log": lambda: [(args[0], node("exp", result))],
    }
    for part, formula in undone.get(value.op, list)():
        if part.loose:
            yield part, expand(formula)
            yield from _inversions(part, formula)


def _under_binders(context: Context, value: Term, others: Elements) -> Proof | None:
    """A function of other elements that mentions them inside a sum or a sequence, where the kernel does not look."""
    if not any(part.op == "lam" for part in value.subterms()):
        return None
    outcome = context.fresh("w", OUTCOME)
    body = apply(of_outcome(value), outcome)
    inside = set(body.subterms())
    used = {part: there for part in others if (there := apply(of_outcome(part), outcome)) in inside}
    points = {there: context.fresh("x", carrier(there.sort)) for there in used.values()}
    body = replace(body, points)
    if not points or outcome in body.free:
        return None
    return context.use(
        Cite.entropy_of_function, C=of_outcome(Term("tuple", (*used,))), f=bind((*points.values(),), body)
    )


def _by_formula(context: Context, chosen: Elements) -> Iterator[Proof | None]:
    """A function of some elements, and an argument that can be recovered from a function's value."""
    for value, formula, equation in [*((part, part, None) for part in chosen), *_equations(context)]:
        others = [part for part in chosen if part != value]
        if value not in chosen:
            continue
        if is_function_of(formula, others):
            measure = information([value], [value], _sources(formula, others))
            yield _null(context, "function_of", measure, *([equation] if equation else []))
        elif equation is None:
            yield _under_binders(context, value, others)
        for part, inverse in _inversions(formula, value):
            rest = [other for other in chosen if other != part]
            if part in others and is_function_of(inverse, rest):
                undone = context.prove(node("ae", of_outcome(node("eq", part, inverse)), BASE), ROUTINE)
                yield undone and _null(
                    context, "function_of", information([part], [part], _sources(inverse, rest)), undone
                )


def _by_elimination(context: Context, chosen: Elements) -> Iterator[Proof | None]:
    """One sum of variables that is a combination of two others, as X + Y + Z is of X + Y and Z."""
    if sum(part.op == "add" for part in chosen) < 2:
        return
    for part, first, second, (a, b) in combinations_of_two(chosen):
        claim = node("eq", part, number(a) * first + number(b) * second)
        if equation := context.prove(node("ae", of_outcome(claim), BASE), ROUTINE):
            yield _null(context, "function_of", information([part], [part], [first, second]), equation)


def _by_indices(context: Context, measure: Term, *sample: Proof) -> Proof | None:
    needs = index_conditions(measure, *(proof.conclusion for proof in sample))
    if needs is None or any(fails_on_small_integers(context, need) for need in needs):
        return None
    shown = context.prove_all(needs, OBVIOUS)
    return None if shown is None else _null(context, "entries", measure, *sample, *shown)


def _covers(context: Context, part: Term, others: Elements) -> Iterator[Proof]:
    """Least sets of entries and slices that hold all the entries of one."""
    if not others or _by_indices(context, information([part], [part], others)) is None:
        return
    found: list[set[Term]] = []
    for size in sorted({1, 2, 3, len(others)}):
        for cover in combinations(others, size):
            if not any(smaller <= set(cover) for smaller in found):
                context.budget.spend(0.5)
                if (proof := _by_indices(context, information([part], [part], cover))) is not None:
                    found.append(set(cover))
                    yield proof


def _by_entries(context: Context, chosen: Elements) -> Iterator[Proof | None]:
    families: dict[Term, list[Term]] = {}
    for part in chosen:
        if (found := stretch(part)) is not None:
            families.setdefault(found[0], []).append(part)
    for sequence, parts in families.items():
        samples = [
            p for fact, p in context.known.items() if fact.op == "iid" and components(fact.args[0]) == (sequence,)
        ]
        for part in parts if len(parts) <= MAX_STRETCHES else ():
            others = [other for other in parts if other != part]
            empty = _by_indices(context, information([part], [part])) if part.op == "slice" else None
            yield from [empty] if empty else _covers(context, part, others)
            for sample in samples:
                apart = [other for other in others if _by_indices(context, information([part], [other]), sample)]
                null = _by_indices(context, information([part], apart), sample) if apart else None
                yield null and noted(null, "independence", "independence")


def null_terms(context: Context, chosen: Elements) -> list[Proof]:
    """Proofs of `measure = 0`, for measures of these elements alone."""
    stated = [proof for proof in _stated_nulls(context) if set(elements(proof.conclusion.args[0])) <= set(chosen)]
    key = ("nulls", frozenset(chosen), sum(fact.op in ("markov", "independent", "iid") for fact in context.known))
    if key not in context.memo:
        # Side conditions are proved apart, so that they do not crowd the context.
        inner = context.child()
        found = (
            *_by_structure(inner, chosen),
            *_by_formula(inner, chosen),
            *_by_entries(inner, chosen),
            *_by_elimination(inner, chosen),
        )
        context.memo[key] = [
            noted(proof, "function", "functional dependence") if proof.rule != "logic" else proof
            for proof in found
            if proof is not None
        ]
    return list({proof.conclusion: proof for proof in (*stated, *context.memo[key])}.values())
