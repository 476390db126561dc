"""What a reader wants from a checked proof: the reasons that carry the step, and every named fact in it.

A proof also shows that terms are finite and have signs, and its search leaves detours. None of that is a reason.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from typing import Any

from ..kernel import storage
from ..kernel.proofs import Proof
from ..language.binding import bind, fresh, substitute
from ..language.definitions import expand
from ..language.operators import FUNCTIONS
from ..language.statements import Step
from ..language.terms import OMEGA, ZERO, Term, apply, conjuncts, node
from ..library import catalogue

MAX_USES = 12
_BOOKKEEPING = ("finite", "defined", "integer")
_UNREMARKABLE = ("_congruence", "_nonnegative", "_positive", "_constant", "_finite", "_lower", "sample_law")
# These take a relation at each point to one between the means, the sums or the integrals.
_LIFTING = tuple(f"{op}_{how}" for op in ("expectation", "sum", "integral") for how in ("monotone", "congruence"))
_LIFTING += ("esssup_least",)
_ARITHMETICAL = ("arithmetic", "monotone", "sign")


class Form(Enum):
    """Beside each is what a `Use` of that form holds."""

    FACT = auto()  # of the library
    RESULT = auto()  # an earlier step or theorem, or a user's own fact
    METHOD = auto()  # `inner` holds the reasons inside it
    HYPOTHESIS = auto()  # the instance is the hypothesis as it was written
    POINTWISE = auto()  # the instance holds at each point, and the name is that of the fact which lifts it
    MONOTONE = auto()  # the name is a function's
    CASES = auto()  # the instance is the first case, and `inner` holds the reasons in the other
    POINT = auto()  # `values` holds the variable of a `sup` or an `inf`, and where it is taken


class Ground(StrEnum):
    """Why a side condition holds, when no fact says so."""

    HYPOTHESIS = "hypothesis"
    CONSEQUENCE = "from the hypotheses"
    EVIDENT = ""


@dataclass(frozen=True)
class Use:
    """One thing as a proof used it."""

    form: Form
    name: str
    instance: Term
    title: str = ""  # of a fact or a method
    values: tuple[tuple[Term, Term], ...] = ()  # each of the fact's variables, and what stood for it
    conditions: tuple[tuple[Term, Ground | str], ...] = ()  # each side condition, with its ground or a fact's name
    inner: tuple["Use", ...] = ()


@dataclass(frozen=True)
class Explanation:
    reasons: tuple[Use, ...] = ()  # what carries the step; empty for algebra
    uses: tuple[Use, ...] = ()  # the named facts and methods: those that the author cites, then from the outside in


def _core(statement: Term) -> Term:
    """What is claimed, beneath its quantifiers and conditions."""
    while statement.op in ("forall", "ae", "implies"):
        statement = statement.args[1] if statement.op == "implies" else statement.args[0].args[0]
    return statement


def is_bookkeeping(statement: Term) -> bool:
    core = _core(statement)
    return all(map(is_bookkeeping, core.args)) if core.op == "and" else core.op in _BOOKKEEPING


def is_among(name: str, cited: Iterable[str]) -> bool:
    """To cite `jensen` is to cite `jensen_exp` too."""
    return any(name == stem or name.startswith(f"{stem}_") for stem in cited)


def _is_sign(statement: Term) -> bool:
    core = _core(statement)
    return (
        all(map(_is_sign, core.args))
        if core.op in ("and", "not")
        else core.op in ("le", "lt", "ne") and ZERO in core.args
    )


def _is_range(hypothesis: Term) -> bool:
    """`n >= 1` or `a < b`, which a reader has in mind without being told."""
    core = hypothesis.args[0] if hypothesis.op == "not" else hypothesis
    return is_bookkeeping(core) or (core.op in ("le", "lt", "ne") and core.depth <= 2)


def _is_routine(inference: Proof) -> bool:
    """Signs, congruences, and bounds such as that a probability is at most 1."""
    name, values = inference.data
    constant = any(value.op == "num" or (value.op == "lam" and value.args[0].op == "num") for _, value in values)
    return name.endswith(_UNREMARKABLE) or (constant and name.endswith(("_monotone", "_least")))


def _is_method(inference: Proof) -> bool:
    return inference.rule == "logic" and bool(inference.data)


def _plain_names(terms: Iterable[Term], taken: Iterable[Term] = ()) -> dict[Term, Term]:
    """The search numbers the variables that it introduces. Each gets a name that nothing else in sight has."""
    free = frozenset().union(*(term.free for term in terms))
    names: dict[Term, Term] = {}
    for name in sorted((name for name in free if "#" in name.name), key=lambda name: name.name):
        is_outcome = name.sort == OMEGA.sort and OMEGA not in (*free, *names.values())
        stem = name.name.partition("#")[0]
        names[name] = OMEGA if is_outcome else fresh(stem, name.sort, [*free, *taken, *names.values()])
    return names


def readable(term: Term) -> Term:
    return substitute(term, _plain_names([term]))


def named_in(proof: Proof, step: Step) -> list[Proof]:
    """The uses of facts and methods that have a name: those that the author cites, then from the outside in."""
    queue, seen, shown = [proof], {id(proof)}, []
    for inference in queue:
        if _is_method(inference) or (inference.rule == "fact" and not _is_routine(inference)):
            shown.append(inference)
        for premise in inference.premises:
            if id(premise) not in seen and (is_bookkeeping(proof.conclusion) or not is_bookkeeping(premise.conclusion)):
                seen.add(id(premise))
                queue.append(premise)
    cited = tuple(reason.name for reason in step.reasons)
    shown.sort(key=lambda inference: not inference.data[0].startswith(cited))
    distinct: dict[Term, Proof] = {}
    for inference in shown:
        distinct.setdefault(inference.conclusion, inference)
    return list(distinct.values())[:MAX_USES]


def _opaque(term: Term) -> set[Term]:
    """The means, sums and the like, which arithmetic does not look into."""
    if term.sort.is_numeric and any(arg.op == "lam" for arg in term.args):
        return {term}
    return set().union(*map(_opaque, term.args))


def _bearing(proof: Proof) -> list[Proof]:
    """Arithmetic keeps some premises that it does not need. A bound on a mean that nothing else mentions is one."""
    if proof.rule != "arithmetic" or _is_sign(proof.conclusion):
        return list(proof.premises)
    claims = {premise.conclusion for premise in proof.premises}
    told = (claim for claim in claims if not (_is_sign(claim) or is_bookkeeping(claim)))
    mentions = Counter(part for claim in (proof.conclusion, *told) for part in _opaque(claim))
    return [
        premise
        for premise in proof.premises
        if _is_sign(premise.conclusion)
        or premise.conclusion.op not in ("le", "lt")
        or all(mentions[part] != 1 for part in _opaque(premise.conclusion))
    ]


def _assumed(proof: Proof) -> set[Term]:
    steps = list(proof.nodes())
    discharged = {step.conclusion.args[0] for step in steps if step.rule == "implies_intro"}
    return {step.conclusion for step in steps if step.rule == "assume"} - discharged


def _at_point(term: Term, point: Term) -> Term:
    """Each expectation replaced by its integrand there."""
    if term.op == "E":
        return apply(term.args[0], point) if term.args[0].sort.domain == point.sort else term
    return term if term.op == "lam" else term.with_args(_at_point(arg, point) for arg in term.args)


class _Reader:
    def __init__(self, proof: Proof, step: Step) -> None:
        self.proof, self.step = proof, step
        self.hypotheses = {part: written for written in step.hypotheses for part in conjuncts(expand(written))}
        self.hypotheses |= {expand(written): written for written in step.hypotheses}
        self.cited = {reason.name for reason in step.reasons}
        self.results = {fact.name for fact in step.context} | {r.name for r in step.reasons if r.result is not None}
        self.is_about_finiteness = is_bookkeeping(proof.conclusion)
        self._found: dict[tuple[int, bool], tuple[Use, ...]] = {}

    def _is_result(self, name: str) -> bool:
        return name in self.results or name not in catalogue.facts()

    def _is_asked(self, name: str) -> bool:
        return is_among(name, self.cited)

    def _why(self, proof: Proof) -> Ground | str | None:
        """None for the case in hand: what the proof around it assumes and discharges."""
        if proof.conclusion in self.hypotheses:
            return Ground.HYPOTHESIS
        assumed = _assumed(proof)
        if not assumed <= self.hypotheses.keys():
            return None
        names = {use.name for use in self.reasons(proof, signs=True) if use.form in (Form.FACT, Form.RESULT)}
        if len(names) == 1:
            return names.pop()
        is_plain = not names and any(
            not self.hypotheses[term].free.isdisjoint(proof.conclusion.free) for term in assumed
        )
        return Ground.CONSEQUENCE if is_plain and not _is_sign(proof.conclusion) else Ground.EVIDENT

    def _holds_outright(self, proof: Proof) -> bool:
        """At each point that it speaks of, and not only in one case of a split."""
        local = _assumed(proof) - self.hypotheses.keys()
        return all(any("#" in name.name for name in term.free) for term in local)

    def _named(self, use: Use) -> Use:
        terms = [use.instance, *(value for _, value in use.values), *(term for term, _ in use.conditions)]
        names = _plain_names(terms, self.step.as_fact().variables)
        return replace(
            use,
            instance=substitute(use.instance, names),
            values=tuple((name, substitute(value, names)) for name, value in use.values),
            conditions=tuple((substitute(term, names), why) for term, why in use.conditions),
        )

    def use(self, proof: Proof) -> Use:
        name = proof.data[0]
        if _is_method(proof):
            inner = self._integrated(proof) or self._beneath(proof, signs=True)
            return self._named(Use(Form.METHOD, name, proof.conclusion, proof.data[1], inner=inner))
        needs = {
            premise.conclusion: self._why(premise)
            for premise in proof.premises
            if not is_bookkeeping(premise.conclusion)
        }
        values = tuple(sorted(proof.data[1], key=lambda pair: pair[0].name))
        conditions = tuple((term, why) for term, why in needs.items() if why is not None)
        form = Form.RESULT if self._is_result(name) else Form.FACT
        title = catalogue.facts()[name].title if form == Form.FACT else name
        return self._named(Use(form, name, proof.conclusion, title, values, conditions))

    def _integrated(self, method: Proof) -> tuple[Use, ...]:
        """The inequality between integrands that the method proved, if that is how it went and no fact gave it."""
        goal = method.conclusion
        for inference in method.nodes() if goal.op in ("le", "lt") else ():
            for point in inference.conclusion.free - goal.free if inference.conclusion.op == goal.op else ():
                if inference.conclusion == expand(_at_point(goal, point)) and self._holds_outright(inference):
                    law = next(
                        p.args[1] for p in goal.subterms() if p.op == "E" and p.args[0].sort.domain == point.sort
                    )
                    pointwise = Use(Form.POINTWISE, "", node("ae", bind(point, inference.conclusion), law))
                    proofs = [inference, *(each for each in method.nodes() if each.conclusion == pointwise.instance)]
                    found = tuple(use for each in proofs for use in self.reasons(each, signs=True))
                    if not all(side.free for side in goal.args):  # a mean's range is told by its variable's
                        sure = (term for term in self.hypotheses if term.op == "ae" and term in _assumed(method))
                        found += tuple(Use(Form.HYPOTHESIS, "", self.hypotheses[term]) for term in sure)
                    return (*(use for use in found if use.form != Form.MONOTONE), pointwise)
        return ()

    def _beneath(self, proof: Proof, signs: bool) -> tuple[Use, ...]:
        """The reasons in the premises. Those for signs, or for the inequalities behind an equation, come last."""
        is_equation = _core(proof.conclusion).op in ("eq", "same") and ZERO not in _core(proof.conclusion).args
        chief: list[Use] = []
        minor: list[Proof] = []
        for premise in _bearing(proof):
            is_side = _is_sign(premise.conclusion) or (
                is_equation and _core(premise.conclusion).op in ("le", "lt", "and")
            )
            if is_side and proof.rule in (*_ARITHMETICAL, "fact") and not _is_sign(proof.conclusion):
                minor.append(premise)
            else:
                chief += self.reasons(premise, signs)
        if signs and not is_equation and all(use.form == Form.MONOTONE for use in chief):
            chief += [use for premise in minor for use in self.reasons(premise, signs)]
        return tuple(dict.fromkeys(chief))

    def reasons(self, proof: Proof, signs: bool) -> tuple[Use, ...]:
        """With `signs`, a fact that gives only a sign counts, where nothing else does."""
        if (id(proof), signs) not in self._found:
            self._found[id(proof), signs] = tuple(self._reasons(proof, signs))
        return self._found[id(proof), signs]

    def _reasons(self, proof: Proof, signs: bool) -> Iterator[Use]:
        claim = proof.conclusion
        if is_bookkeeping(claim) and not self.is_about_finiteness:
            return
        if claim in self.hypotheses:
            if not _is_range(claim) or proof is self.proof:
                yield Use(Form.HYPOTHESIS, "", self.hypotheses[claim])
            return
        if _is_method(proof):
            yield from self._method(proof)
        elif proof.rule == "fact":
            yield from self._fact(proof, signs)
        else:
            yield from self._rule(proof)
            yield from self._beneath(proof, signs)

    def _method(self, proof: Proof) -> Iterator[Use]:
        use = self.use(proof)
        if use.name in ("pointwise", "termwise") and use.inner:
            yield from use.inner
            return
        yield use
        told = (Form.RESULT, Form.HYPOTHESIS)
        yield from (inner for inner in use.inner if inner.form in told or self._is_asked(inner.name))

    def _fact(self, proof: Proof, signs: bool) -> Iterator[Use]:
        name = proof.data[0]
        is_quiet = name not in self.cited and not self._is_result(name)
        inner = self._beneath(proof, signs and is_quiet)
        if is_quiet and name in _LIFTING:
            lifted = [
                p for p in proof.premises if p.conclusion.op in ("ae", "forall") and not is_bookkeeping(p.conclusion)
            ]
            yield from inner
            if lifted and all(use.form == Form.MONOTONE for use in inner) and self._holds_outright(lifted[-1]):
                yield self._named(Use(Form.POINTWISE, name, lifted[-1].conclusion))
        elif is_quiet and (_is_routine(proof) or "_reflects" in name) and proof is not self.proof:
            yield from inner
        else:
            yield self.use(proof)
            inner = tuple(use for premise in proof.premises for use in self.reasons(premise, signs=True))
            yield from (use for use in inner if use.form == Form.RESULT or self._is_asked(use.name))

    def _rule(self, proof: Proof) -> Iterator[Use]:
        claim = proof.conclusion
        if (
            proof.rule == "monotone"
            and (record := FUNCTIONS.get(claim.args[0].op))
            and record.slope
            and not record.branch(ZERO)
        ):
            yield Use(Form.MONOTONE, claim.args[0].op, readable(claim))
        elif proof.rule == "known_factor":
            yield Use(Form.METHOD, proof.rule, readable(claim), "taking out what is known")
        elif proof.rule == "cases":
            split = (value for reason in self.step.reasons if reason.name == "cases" for _, value in reason.values)
            yield from (
                Use(Form.CASES, "", case, inner=self.reasons(proof.premises[1], signs=True))
                for case in split
                if expand(case) == proof.data[0]
            )
        elif proof.rule == "extremum" and proof.data[0] == "attained":
            _, extremum, point = proof.data
            if point.free <= extremum.free | self.step.as_fact().variables:
                yield Use(Form.POINT, extremum.op, claim, values=((extremum, point),))


def explain(proof: Proof, step: Step) -> Explanation:
    reader = _Reader(proof, step)
    reasons = reader.reasons(proof, signs=False)
    if all(use.form == Form.MONOTONE for use in reasons):
        reasons = reader.reasons(proof, signs=True)
    return Explanation(tuple(dict.fromkeys(reasons)), tuple(map(reader.use, named_in(proof, step))))


def explain_saved(saved: Mapping[str, Any], step: Step) -> Explanation:
    return explain(storage.load(saved)[0], step)
