"""Moves an expectation to the law of the variable in it, and works it out there when that law has a name."""

from collections.abc import Iterator

from ...kernel.proofs import Proof
from ...language.binding import bind, replace
from ...language.definitions import expand
from ...language.operators import LAWS
from ...language.terms import BASE, ONE, ZERO, Term, node
from ..analysis.evaluation import as_equation, worked_out
from ..analysis.piecewise import by_pieces
from ..binders.linearity import congruent, grouped, is_finite, nearby_leaves, parts
from ..core.binders import Binder, binder_at
from ..core.building import by_logic, by_order, combined, flipped, modus_ponens, rewrite, surface
from ..core.cited import Cite
from ..core.context import OBVIOUS, ROUTINE, SEARCH, Context
from ..core.instantiation import specialise
from .independence import entries, independent_groups
from .integrability import by_domination


def _parameters(law: Term) -> dict[str, Term]:
    return dict(zip(LAWS[law.op].parameters, law.args, strict=True))


def law_facts(context: Context) -> list[Proof]:
    """The known equations `law(X) = P`."""
    equations = [
        (fact, proof) for fact, proof in context.known.items() if fact.op == "eq" and fact.args[0].sort.kind == "law"
    ]
    return [
        proof if fact.args[0].op == "law" else flipped(proof)
        for fact, proof in equations
        if any(side.op == "law" and side.args[1] == BASE for side in fact.args)
    ]


def _definition(context: Context, law: Term, is_law: Proof | None = None) -> Proof | None:
    """Learns that a named law's parameters are valid, and returns where its mass lies."""
    both = context.use_if_declared(f"{law.op}_law", OBVIOUS, **_parameters(law))
    if both is None:
        return None
    criterion, support = (by_logic(part, both) for part in both.conclusion.args)
    valid = modus_ponens(criterion, is_law) if is_law else context.prove(criterion.conclusion.args[1], ROUTINE)
    if valid is None:
        return None
    context.add(valid)
    context.add(modus_ponens(criterion, valid, backwards=True), derived=True)
    surely = modus_ponens(support, valid)
    context.add(surely)
    return surely


def _carry_back(context: Context, equation: Proof, surely: Proof) -> None:
    """What is almost sure under the law of X is almost sure of X."""
    image = equation.conclusion.args[0]
    null = context.use(Cite.pushforward_null, ROUTINE, T=image.args[0], P=BASE, D=surely.conclusion.args[0])
    if null is not None:
        context.add(modus_ponens(rewrite(null, equation), surely))


def _gives_laws(fact: Term) -> bool:
    """Whether a hypothesis names the law of each entry of a family."""
    indexed = fact.op == "forall" and fact.args[0].sort.domain.kind == "integer"
    rule = fact.args[0].args[0] if indexed else fact
    return indexed and rule.op == "implies" and rule.args[1].op == "eq" and rule.args[1].args[0].op == "law"


def learn_entry(context: Context, index: Term) -> None:
    """The named law of one entry of a family, where its mass lies, and which of its means are finite."""
    for fact in context.search.hypotheses:
        named = _gives_laws(fact) and fact.args[0].args[0].args[1].args[1].op in LAWS
        if named and fact in context.known and context.add(specialise(context, context.known[fact], [index], ROUTINE)):
            _learn(context)
        rule = fact.args[0].args[0] if fact.op == "forall" and fact.args[0].sort.domain.kind == "integer" else fact
        if rule is not fact and rule.op == "implies" and rule.args[1].op == "finite" and fact in context.known:
            context.add(specialise(context, context.known[fact], [index], OBVIOUS))


def _reads_one_entry(rule: Term) -> bool:
    """An instance about `M[t] - M[t - 1]` would call for the one before it, without end."""
    parts = list(rule.subterms())
    indices = (part.args[1] for part in parts if part.op == "app" and part.args[0].sort.domain.kind == "integer")
    return all(part.op != "condexp" for part in parts) and all(index.op == "bound" for index in indices)


def _for_every_index(context: Context, fact: Term, proof: Proof) -> None:
    """Moves `almost surely` in front of a quantifier over the integers."""
    rule = fact.args[0].args[0]
    if _gives_laws(fact):
        context.add(specialise(context, proof, [ONE], ROUTINE))
    if rule.op == "ae" and not rule.args[1].loose and _reads_one_entry(rule):
        every = fact.args[0].with_args([rule.args[0]])
        context.add(context.use(Cite.surely_all, ROUTINE, proof, C=every, P=rule.args[1]))
    if rule.op != "implies" or rule.args[1].op != "ae" or rule.args[1].args[1].loose:
        return
    surely = rule.args[1]
    values = {"R": fact.args[0].with_args([rule.args[0]]), "C": fact.args[0].with_args([surely.args[0]])}
    context.add(context.use(Cite.surely_every, ROUTINE, proof, **values, P=surely.args[1]))


def _learn(context: Context) -> None:
    for fact in context.search.hypotheses:
        indexed = fact.op == "forall" and fact.args[0].sort.domain.kind == "integer"
        if indexed and fact in context.known and ("every index", fact) not in context.done:
            context.done.add(("every index", fact))
            _for_every_index(context, fact, context.known[fact])
    for equation in law_facts(context):
        image, law = equation.conclusion.args
        if law.op in LAWS and ("law learnt", image) not in context.done:
            context.done.add(("law learnt", image))
            is_law = context.prove(node("finite", image), OBVIOUS)
            if surely := _definition(context, law, is_law and rewrite(is_law, equation)):
                _carry_back(context, equation, surely)


def supports(context: Context, goal: Term, level: int) -> Proof | None:
    if goal.op == "finite" and goal.args[0].op in LAWS:
        _definition(context, goal.args[0])
    if ("supports",) not in context.done:
        context.done.add(("supports",))
        _learn(context)
    return context.known.get(goal)


def _entry_laws(context: Context, leaf: Term, binder: Binder) -> Iterator[Proof | None]:
    for fact, proof in list(context.known.items()):
        indices = entries(binder.at(leaf.args[0]), binder.at(fact.args[0])) if fact.op == "iid" else []
        if len(indices) == 1 and indices[0] != ONE and binder.point not in indices[0].free:
            yield context.use(Cite.iid_entry, ROUTINE, proof, S=fact.args[0], n=fact.args[1], i=indices[0])


def _joint_laws(context: Context, equations: list[Proof]) -> Iterator[Proof | None]:
    """The law of an independent pair, from the laws of its two members."""
    first, second = (equation.conclusion.args[0].args[0] for equation in equations)
    apart = independent_groups(context, [f.with_args([node("tuple", f.args[0])]) for f in (first, second)])
    product = apart and context.use(Cite.independence_law, ROUTINE, apart, U=first, V=second)
    yield product and rewrite(product, *equations)


def _function_of(binder: Binder, leaf: Term, variable: Term, law: Term) -> Term | None:
    value, y = binder.at(variable), binder.outer.fresh("x", law.sort.domain)
    pieces = {part: node("proj", y, data=k) for k, part in enumerate(value.args)} if value.op == "tuple" else {value: y}
    body = expand(replace(binder.at(leaf.args[0]), pieces))
    return bind(y, body) if y in body.free and binder.point not in body.free else None


def _pushed(context: Context, function: Term, image: Term) -> Proof | None:
    return context.use(Cite.pushforward, ROUTINE, h=function, T=image.args[0], P=image.args[1])


def transfer(context: Context, leaf: Term, equations: list[Proof]) -> Proof | None:
    """The same expectation, under the other side of an equation for a law."""
    binder = binder_at(context, leaf)
    assert binder is not None
    for equation in equations:
        image, law = equation.conclusion.args
        function = _function_of(binder, leaf, image.args[0], law)
        if function is None or (pushed := _pushed(context, function, image)) is None:
            continue
        steps = [rewrite(pushed, equation), *([_pushed(context, function, law)] if law.op == "law" else [])]
        last = steps[-1]
        if last is not None and pushed.conclusion.args[1] == leaf:
            return by_order(node("same", leaf, last.conclusion.args[law.op == "law"]), *filter(None, steps))
    return None


def _normal_sums(binder: Binder, leaf: Term, known: list[Proof]) -> Iterator[Proof | None]:
    """A combination of independent normal variables is normal, by its generating function."""
    context, body = binder.outer, binder.at(leaf.args[0])
    laws = {binder.at(image.args[0]): law for image, law in (equation.conclusion.args for equation in known)}
    for total in (part for part in surface(body) if part.op == "sum" and part.args[1] == ONE and body.op != "exp"):
        entry = laws.get(expand(total.args[0](ONE)))
        if entry is not None and entry.op == "normal" and any(fact.op == "iid" for fact in context.known):
            m, v = (total.args[2] * parameter for parameter in entry.args)
            if body.op in ("indicator", "abs"):
                yield context.child().use(Cite.normal_characterisation, SEARCH, Y=binder.function(total), m=m, v=v)
    for total in (part for part in reversed(list(surface(body))) if part.op == "add" and body.op != "exp"):
        found = [(weight, laws.get(part)) for weight, part in parts(binder, total) or [] if part != ONE]
        normals = [(weight, law) for weight, law in found if law is not None and law.op == "normal"]
        if len(normals) == len(found) > 1:
            offset = [weight for weight, part in parts(binder, total) or [] if part == ONE]
            mean = combined("add", [*(weight * law.args[0] for weight, law in normals), *offset])
            variance = combined("add", (weight**2 * law.args[1] for weight, law in normals))
            m, v = (context.normal_form.tidy(expand(part)) for part in (mean, variance))
            yield context.child().use(Cite.normal_characterisation, SEARCH, Y=binder.function(total), m=m, v=v)
            return


def _as_difference(binder: Binder, leaf: Term, known: list[Proof]) -> Proof | None:
    """A comparison of normal variables is one of their difference, which is normal, with 0."""
    body = binder.at(leaf.args[0])
    event = body.args[0] if body.op == "indicator" else body
    if event.op not in ("le", "lt") or not all(binder.point in side.free for side in event.args):
        return None
    other = expand(node("indicator", node(event.op, ZERO, event.args[1] - event.args[0])))
    moved = transfer(binder.outer, binder.of(other), list(filter(None, _normal_sums(binder, binder.of(other), known))))
    same = moved and congruent(binder, body, other)
    return moved and same and by_order(node("same", leaf, moved.conclusion.args[1]), same, moved)


def _moved(context: Context, leaf: Term) -> Proof | None:
    binder = binder_at(context, leaf)
    assert binder is not None
    known = [each for each in law_facts(context) if each.conclusion.args[1].op != "multinormal"]  # see means/
    if proof := transfer(context, leaf, [*known, *filter(None, _entry_laws(context, leaf, binder))]):
        return proof
    if proof := transfer(context, leaf, list(filter(None, _normal_sums(binder, leaf, known)))):
        return proof
    if proof := _as_difference(binder, leaf, known):
        return proof
    inside = set(binder.at(leaf.args[0]).subterms())
    pair = [equation for equation in known if binder.at(equation.conclusion.args[0].args[0]) in inside]
    if len(pair) == 2 and binder.at(leaf.args[0]).op in ("indicator", "abs", "max", "min"):
        return transfer(context, leaf, list(filter(None, _joint_laws(context, pair))))
    return None


def describe(context: Context, leaf: Term) -> None:
    law = leaf.args[1]
    if law.op in LAWS:
        _definition(context, law)
    elif law == BASE and any(fact.op == "iid" for fact in context.known):
        binder = binder_at(context, leaf)
        assert binder is not None
        if same := transfer(context, leaf, list(filter(None, _entry_laws(context, leaf, binder)))):
            context.describe(same.conclusion)
            context.add(same)
            if defined := context.by_sign(node("defined", leaf)):
                context.add(by_order(node("eq", *same.conclusion.args), same, defined))
    _learn(context)


def _by_lemma(binder: Binder, leaf: Term) -> Proof | None:
    context, law, body = binder.outer, leaf.args[1], binder.at(leaf.args[0])
    if parts(binder, body) != [(ONE, body)]:
        return None
    (monomial,) = grouped(binder.context.normal_form(body), binder.point)
    if len(monomial) == 1 and monomial[0][0] == binder.point:
        name = f"{law.op}_moment_{monomial[0][1]}"
        return context.use_if_declared(name, ROUTINE, **_parameters(law))
    tilt = expand(binder.context.normal_form.tidy(expand(node("log", body) / binder.point)))
    if any(atom.op != "exp" for atom, _ in monomial) or binder.point in tilt.free:
        return None
    value = context.use_if_declared(f"{law.op}_mgf", ROUTINE, **_parameters(law), t=tilt)
    same = value and congruent(binder, body, binder.at(value.conclusion.args[0].args[0]))
    return value and same and by_order(node("eq", leaf, value.conclusion.args[1]), same, value)


def _by_definition(binder: Binder, leaf: Term, level: int) -> Proof | None:
    context, law, body = binder.outer, leaf.args[1], binder.at(leaf.args[0])
    if LAWS[law.op].series and any(part.op == "indicator" for part in surface(body)):
        return None
    if not (LAWS[law.op].masses or binder.everywhere(body >= 0, ROUTINE) or is_finite(context, leaf)):
        is_power = body.op == "pow" and body.args[0] == binder.point and body.args[1].op == "num"
        even = expand(binder.context.normal_form.tidy(expand(body * binder.point if is_power else body**2)))
        context.add(by_domination(binder, body, [(ONE, ONE), (ONE, even)]))
    name = f"{law.op}_density" if LAWS[law.op].density else f"{law.op}_masses"
    aside = context.child()  # the quantified conditions would be taken for hypotheses
    aside.done.add(("law value", leaf))
    formula = aside.use_if_declared(name, ROUTINE, **_parameters(law), f=leaf.args[0])
    if formula is None:
        return None
    for fact, known in context.known.items():
        if fact.op == "eq" and fact.args[0] == formula.conclusion.args[1]:
            return by_order(node("eq", leaf, fact.args[1]), formula, known)
    pieces = by_pieces(context, formula.conclusion.args[1], level)
    if pieces is not None:
        formula = by_order(node("eq", leaf, pieces.conclusion.args[1]), formula, pieces)
    return worked_out(context, formula, level)


def _iterated(context: Context, leaf: Term, level: int) -> Proof | None:
    """Under a product, the inner expectation is worked out first, in the order that leaves no integral."""
    first, second = leaf.args[1].args
    unfinished = None
    for order in (Cite.tonelli, Cite.tonelli_swapped):
        nested = context.use(order, ROUTINE, f=leaf.args[0], P=first, Q=second)
        binder = None if nested is None else binder_at(context, nested.conclusion.args[1])
        if nested is None or binder is None:
            continue
        outer = nested.conclusion.args[1]
        inner = value(binder.context, binder.at(outer.args[0]), level)
        surely = inner and binder.close(by_order(node("same", *inner.conclusion.args), inner))
        if inner is None or surely is None:
            continue
        same = binder.compare("same", outer.args[0], binder.function(inner.conclusion.args[1]), surely, ROUTINE)
        last = same and value(context, same.conclusion.args[1], level)
        if same and last:
            found = by_order(node("eq", leaf, last.conclusion.args[1]), nested, same, last)
            if all(part.op != "integral" for part in last.conclusion.args[1].subterms()):
                return found
            unfinished = unfinished or found
    return unfinished


def _is_named(law: Term) -> bool:
    return law.op in LAWS or (law.op == "product_law" and all(map(_is_named, law.args)))


def _value(context: Context, leaf: Term, level: int) -> Proof | None:
    binder = binder_at(context, leaf)
    assert binder is not None
    context.describe(leaf)
    if leaf.args[1].op == "product_law":
        return _iterated(context, leaf, level)
    if leaf.args[1] != BASE:
        return _by_lemma(binder, leaf) or _by_definition(binder, leaf, level)
    same = _moved(context, leaf)
    if same is None:
        return None
    moved = same.conclusion.args[1]
    if moved.args[1].op == "product_law":
        context.add(same)
    if _is_named(moved.args[1]) and (found := value(context, moved, level)):
        return by_order(node("eq", leaf, found.conclusion.args[1]), same, found)
    context.describe(moved)
    context.add(same)
    return as_equation(context, same) or as_equation(context, flipped(same))


def value(context: Context, leaf: Term, level: int = ROUTINE) -> Proof | None:
    """`leaf = value`, from what is known of a law."""
    if leaf.op != "E" or not (_is_named(leaf.args[1]) or (leaf.args[1] == BASE and law_facts(context))):
        return None
    if ("law value", leaf) in context.done:
        return None
    if ("law value", leaf) not in context.memo:
        context.memo["law value", leaf] = None
        with context.budget.share(4000):
            context.memo["law value", leaf] = _value(context, leaf, level)
    return context.memo["law value", leaf]


def _is_simplest(context: Context, leaf: Term) -> bool:
    """Linearity goes first: the parts of a function are quicker to integrate than the whole."""
    binder = binder_at(context, leaf)
    found = binder and parts(binder, binder.at(leaf.args[0]))
    return not found or (len(found) == 1 and found[0][0] == ONE)


def finite_by_law(context: Context, goal: Term, level: int) -> Proof | None:
    leaf = goal.args[0] if goal.op == "finite" else goal
    if leaf.op != "E" or not (_is_named(leaf.args[1]) or law_facts(context)) or not _is_simplest(context, leaf):
        return None
    found = value(context, leaf)
    if found is not None and context.prove(node("finite", found.conclusion.args[1]), ROUTINE):
        context.add(found)
    return context.by_sign(goal)


def finite_as_first_entry(context: Context, goal: Term, level: int) -> Proof | None:
    leaf = goal.args[0] if goal.op == "finite" else goal
    for fact in list(context.known) if leaf.op == "E" and any(fact.op == "iid" for fact in context.known) else ():
        if fact.op == "same" and fact.args[0] == leaf and context.prove(node("finite", fact.args[1]), ROUTINE):
            context.signs.learn(fact)
            return context.by_sign(goal)
    return None


def known_laws(context: Context, goal: Term, level: int) -> Iterator[Proof | None]:
    for leaf in nearby_leaves(context, goal):
        if leaf.op == "E" and (_is_named(leaf.args[1]) or law_facts(context)) and ("valued", leaf) not in context.done:
            context.done.add(("valued", leaf))
            if _is_simplest(context, leaf) or not context.by_sign(node("finite", leaf)):
                yield value(context, leaf)
