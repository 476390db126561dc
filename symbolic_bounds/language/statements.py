"""Facts, steps and theorems as plain, picklable values."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from .binding import bind, fresh, open_binder
from .errors import Place, SortError
from .exhibits import Figure, Table
from .operators.sets import with_sets_declared
from .signatures import COMPARISONS, DIVERGENCES, FUNCTION_ARITIES
from .sorts import INTEGER, PROPOSITION
from .terms import BASE, INFINITY, OMEGA, TRUE, Term, TermLike, as_term, conjunction, conjuncts, node

_INFORMATION = ("entropy", "differential_entropy", "information", "sibson", "leakage", "renyi", *DIVERGENCES)
_OVER_A_RANGE = ("integral", "sum", "product", "max_over", "min_over")
_AT_A_POINT = {"grad": "grad", "bregman": "grad", "hessian": "hessian", "projection": "projection"}
_GRANTED = ("E", "matrix_mean", "covariance", "Var", "Cov", "cgf", *_INFORMATION)


def statement(written: Any) -> Term:
    """A proposition; one about random variables holds almost surely."""
    term = as_term(written)
    if term.sort != PROPOSITION:
        raise SortError(f"{term!r} is a value, where a statement such as `a <= b` is expected")
    return node("ae", bind(OMEGA, term), BASE) if OMEGA in term.free else term


def _operands(term: Term) -> list[Term]:
    is_arithmetic = term.op in ("add", "mul", "div", "neg", "pow", *FUNCTION_ARITIES)
    return [part for arg in term.args for part in _operands(arg)] if is_arithmetic else [term]


def _is_about_finiteness(term: Term) -> bool:
    with_infinity = term.op in COMPARISONS and any(side in (INFINITY, -INFINITY) for side in term.args)
    return with_infinity or term.op in ("finite", "defined")


def grant(claim: Term, given: Iterable[Term] = ()) -> tuple[Term, ...]:
    """The hypotheses that a claim's own expectations and information terms are finite, unless that is in question."""
    sides = (side for term in filter(_is_about_finiteness, claim.subterms()) for side in term.args)
    questioned = {part for side in sides for part in _operands(side)}
    found: dict[Term, None] = {}
    for term in claim.subterms():
        # A conditional expectation or a covariance speaks of means that it does not show.
        means = {"condexp": term.args[:1], "matrix_condexp": term.args[:1], "Cov": term.args[:2]}.get(term.op, ())
        law = term.args[-1] if term.op == "Cov" else BASE
        for part in (term, *(node("E", function, law) for function in means)):
            is_constant = not part.loose and OMEGA not in part.free
            if part.op in _GRANTED and is_constant and questioned.isdisjoint((term, part)):
                found[node("finite", part)] = None
    in_question = any(part.op in _AT_A_POINT for side in questioned for part in side.subterms())
    return (*found, *(() if in_question else _existence((claim, *given))))


def _implied_by(claim: Term) -> list[Term]:
    """That the means which a claim bounds above are finite, where their functions are plainly not negative."""
    bounds = (part for part in conjuncts(claim) if part.op in ("le", "lt", "ge", "gt"))
    means = (bound.args[bound.op in ("ge", "gt")] for bound in bounds)
    return [node("finite", m) for m in means if m.op == "Var" or (m.op == "E" and _is_unsigned(m.args[0]))]


def _is_unsigned(term: Term) -> bool:
    if term.op in ("lam", "named"):
        return _is_unsigned(term.args[0])
    if term.op == "pow":
        return _is_unsigned(term.args[0]) or (term.args[1].op == "num" and term.args[1].data % 2 == 0)
    return term.op in ("abs", "exp", "norm", "indicator")


def _existence(statements: tuple[Term, ...]) -> list[Term]:
    """To write the gradient of a named function, or the projection on a named set, says that it has one everywhere."""
    differentiable = {each.args[0] for each in statements[1:] if each.op in ("smooth", "differentiable")}
    found: dict[Term, None] = {}
    for term in (part for each in statements for part in each.subterms() if part.op in _AT_A_POINT):
        named, indices = term.args[0], list[Term]()
        while named.op == "app":
            named = named.args[0]
            indices.insert(0, fresh("t", named.sort.domain, (*term.free, *indices)))
        is_said = _AT_A_POINT[term.op] == "grad" and named in differentiable
        if named.op == "var" and not is_said and all(index.sort == INTEGER for index in indices):
            point = fresh("x", term.args[1].sort, [named])
            everywhere = node(_AT_A_POINT[term.op], named(*indices), point)
            for name in reversed((*indices, point)):
                everywhere = bind(name, everywhere)
            found[node("finite", everywhere)] = None
    return list(found)


def _range(binder: Term, point: Term) -> Term:
    """Where a binder reads its function. For a limit or a derivative, a range that is sure to be enough."""
    op, ends = binder.op, binder.args[1:]
    if op in _OVER_A_RANGE and op != "integral":
        return (ends[0] <= point) & (point <= ends[1])
    if op == "integral":
        return ((ends[0] < point) & (point < ends[1])) | ((ends[1] < point) & (point < ends[0]))
    if op in ("sup", "inf"):
        above, below = ("le" if end in "[]" else "lt" for end in binder.data)
        return node(above, ends[0], point) & node(below, point, ends[1])
    if op == "limit" and ends[0] in (INFINITY, -INFINITY):
        return point > 1 if ends[0] == INFINITY else point < -1
    if op == "limit" and binder.data:
        return point > ends[0] if binder.data == "+" else point < ends[0]
    return TRUE


def _convergence(term: Term) -> list[Term]:
    """That each integral in a term is finite, at every value of the variables bound around it."""
    if all(part.op != "integral" for part in term.subterms()):
        return []
    needs = [node("finite", term)] if term.op in _OVER_A_RANGE else []
    for arg in term.args:
        if arg.op != "lam":
            needs += _convergence(arg)
            continue
        point, body = open_binder(arg, term.free)
        for need in _convergence(body):
            within = node("implies", _range(term, point), need)
            needs.append(node("forall", bind(point, within)) if point in need.free else need)
    return list(dict.fromkeys(needs))


def _summands(term: Term) -> list[Term]:
    return [part for arg in term.args for part in _summands(arg)] if term.op in ("add", "neg") else [term]


def _readable(claim: Term, convergent: bool) -> list[Term]:
    """That each comparison has defined sides, where those to its left do not settle the matter."""
    op, args = claim.op, claim.args
    if op in COMPARISONS:
        sides = [node("defined", side) for side in args if side.sort.is_numeric]
        return [*sides, *conjuncts(definedness(claim, convergent))]
    if op not in ("not", "iff", "and", "or", "implies"):
        return []
    needs = _readable(args[0], convergent)
    for k, part in enumerate(args[1:], 1):
        later = _readable(part, convergent)
        before = conjunction(~earlier if op == "or" else earlier for earlier in args[:k])
        needs += [node("implies", before, conjunction(later))] if later and op in ("or", "implies") else later
    return needs


def definedness(claim: Term, convergent: bool = False) -> Term:
    """What a claim could be true without, and must not be.

    The comparisons under a `not` or an `iff` have defined sides. With `convergent`, its integrals are finite.
    """
    op, args = claim.op, claim.args
    if op in (*COMPARISONS, "defined", "finite", "integer", "same", "continuous") and convergent:
        said = {node("finite", part) for part in _summands(args[0])} if op == "finite" else set()
        return conjunction(need for need in _convergence(claim) if need not in said)
    if op == "not" and args[0].op == "not":
        return definedness(args[0].args[0], convergent)
    if op in ("not", "iff"):
        return conjunction(_readable(claim, convergent))
    if op == "or":
        needs = [definedness(part, convergent) for part in args]
        return TRUE if set(needs) == {TRUE} else claim.with_args(map(Term.__and__, args, needs))
    if op == "and":
        return conjunction(needed for part in args if (needed := definedness(part, convergent)) != TRUE)
    if op not in ("implies", "forall", "ae"):
        return TRUE
    inner = definedness(args[1] if op == "implies" else args[0].args[0], convergent)
    if inner != TRUE:
        inner = claim.with_args((args[0], inner) if op == "implies" else (args[0].with_args([inner]), *args[1:]))
    # A premise that denies something of a divergent integral is true, where the kernel may find it false.
    denied = (part for part in args[0].subterms() if part.op in ("not", "iff", "implies", "same"))
    if op == "implies" and convergent and any(each.op == "integral" for part in denied for each in part.subterms()):
        return conjunction([*_convergence(args[0]), *conjuncts(inner)])
    return inner


@dataclass(frozen=True)
class Reason:
    """Why a step holds: an earlier result, or the name of a fact or method; `values` fixes some of its names."""

    name: str
    values: tuple[tuple[str, Term], ...] = ()
    result: Fact | None = None  # set when it cites a step, a theorem or a user's own fact, whose id is `name`

    def where(self, **values: TermLike) -> Reason:
        """`lambda_` stands for `lambda`."""
        fixed = tuple((name.removesuffix("_"), as_term(value)) for name, value in values.items())
        return Reason(self.name, self.values + fixed, self.result)


@dataclass(frozen=True)
class Fact:
    """`claim` holds for all values of its names, and all abstract spaces, for which `given` holds."""

    name: str
    given: tuple[Term, ...]
    claim: Term
    title: str = ""  # completes "by ...", as in "Hölder's inequality"
    source: str = ""
    intuition: str = ""
    equality: str = ""

    @property
    def variables(self) -> frozenset[Term]:
        """Those that an instance gives values to. A dimension follows from their sorts."""
        names = self.claim.free.union(*(hypothesis.free for hypothesis in self.given))
        return frozenset(name for name in names if name.sort.kind not in ("dimension", "unit"))


@dataclass(frozen=True)
class Step:
    """One claim with all that is needed to judge it."""

    id: str
    given: tuple[Term, ...]
    claim: Term
    reasons: tuple[Reason, ...] = ()
    granted: tuple[Term, ...] = ()  # finiteness hypotheses from `grant`
    context: tuple[Fact, ...] = ()  # earlier results that it may use without citing them
    place: Place = field(default_factory=Place)
    tag: str = ""  # the author's equation number
    note: str = ""
    assumed: bool = False
    erratum: str = ""  # "refuted" or "gap" when the author expects the step, as printed, to fail
    witness: tuple[tuple[str, Any], ...] = ()  # values that the author proposes as a counterexample
    in_theorem: bool = False  # an author's line, which is likelier to hold than a lone claim
    is_lone: bool = False  # in neither a theorem nor a paper, where writing a term presupposes that it is defined

    @property
    def hypotheses(self) -> tuple[Term, ...]:
        return self.given + self.granted

    @property
    def is_scalar(self) -> bool:
        """With no law in sight, an infinite integral counts as divergent."""
        parts = (part for statement in (self.claim, *self.given) for part in statement.subterms())
        return not any(part.sort.kind in ("law", "outcome") for part in parts)

    def as_fact(self, title: str = "") -> Fact:
        return Fact(self.id, self.as_asserted if self.assumed else self.hypotheses, self.claim, title)

    @property
    def as_asserted(self) -> tuple[Term, ...]:
        """The hypotheses of a step that is taken on trust. Its bound on a mean says that the mean is finite.

        A proof may have leant on that finiteness, so a proved step keeps it.
        """
        return self.given + tuple(each for each in self.granted if each not in _implied_by(self.claim))


@dataclass(frozen=True)
class Block:
    """One display of a proof. In a chain each step's left side is the right side of the step before."""

    steps: tuple[Step, ...]
    is_chain: bool = False


@dataclass(frozen=True)
class Derivation:
    """A theorem and its proof. `conclusion` is the theorem's own entry, and cites the steps."""

    conclusion: Step
    blocks: tuple[Block, ...] = ()
    title: str = ""
    kind: str = "theorem"  # or lemma, corollary, proposition, remark, example, claim
    source: str = ""
    remarks: tuple[str, ...] = ()
    examples: tuple[Mapping[str, Any], ...] = ()  # values for its names, at which reports tabulate its lines
    exhibits: tuple[Figure | Table, ...] = ()

    @property
    def steps(self) -> tuple[Step, ...]:
        return (*(step for block in self.blocks for step in block.steps), self.conclusion)


def hypotheses(written: Iterable[Any]) -> tuple[Term, ...]:
    """Each conjunct as a statement of its own."""
    return tuple(statement(part) for item in written for part in conjuncts(as_term(item)))


def paper_step(identifier: str, given: Iterable[Any], claim: Any, place: Place | None = None) -> Step:
    """A relation of a paper, which is granted the finiteness of its own terms."""
    stated = statement(claim)
    known = with_sets_declared(hypotheses(given), stated)
    return Step(identifier, known, stated, granted=grant(stated, known), place=place or Place())


def lone_claim(identifier: str, given: Iterable[Any], claim: Any, place: Place | None = None) -> Step:
    """A claim with no text around it. Its own terms are granted to be finite where their arguments are defined."""
    return replace(paper_step(identifier, given, claim, place), is_lone=True)
