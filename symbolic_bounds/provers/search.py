"""The search for one step's proof."""

from collections.abc import Iterable, Mapping
from itertools import product
from math import inf

from ..kernel.proofs import Proof
from ..kernel.regularity import regularity
from ..kernel.rules.signs import Signs
from ..language.definitions import expand
from ..language.errors import InputError
from ..language.statements import Fact, Reason, Step, definedness
from ..language.terms import FALSE, TRUE, Term, apply, number, variable
from .core.arithmetic import arithmetic
from .core.budget import Budget
from .core.building import assume, by_logic
from .core.context import DEEP, OBVIOUS, ROUTINE, SEARCH, Context, Method, Search
from .core.instantiation import at_every_index, specialise
from .core.logic import bound_name
from .core.schemas import Schema
from .linear.convexity import signs_of_constants
from .linear.relevance import plainest, signs_of_bounds
from .order import STRATEGY

_AFTER_AN_UNMET_CONDITION = 1500  # work; the step is most likely a gap, whatever else proves it
_WITH_FEWER = 220
_FOR_AN_ERRATUM = 600  # enough to match its reason; a proof could not confirm it, so none is worth a long search


def cited_results(step: Step) -> dict[str, Fact]:
    return {fact.name: fact for fact in (*step.context, *(r.result for r in step.reasons if r.result is not None))}


def facts_named(name: str, library: Mapping[str, Fact]) -> list[Fact]:
    """A reason names a fact and its variants: `holder` also brings `holder_endpoint`."""
    name = name.strip().lower().replace("ö", "o").replace("-", "_").replace(" ", "_")
    return sorted((f for key, f in library.items() if f"{key}_".startswith(f"{name}_")), key=lambda f: f.name != name)


def schemas_of(reason: Reason, library: Mapping[str, Fact]) -> list[Schema]:
    """The facts that a reason names, and that can take its values."""
    fixed, schemas, errors = dict(reason.values), [], []
    for fact in [reason.result] if reason.result is not None else facts_named(reason.name, library):
        names = sorted(name.name for name in fact.variables)
        try:
            if strangers := sorted(fixed.keys() - names):
                raise InputError(f"{fact.name} has no name {strangers[0]}; its names are {', '.join(names)}")
            schemas.append(Schema(fact, fixed, reason.name))
        except InputError as error:
            errors.append(error)
    if errors and not schemas and reason.result is not None:
        raise errors[0]
    return schemas


def _has_closed_condition(claim: Term) -> bool:
    """Whether a divisor, a logarithm or a root in it has an argument with no name."""
    conditions = regularity(claim.args[1] if claim.op == "implies" else claim).required
    return any(not condition.free and Signs().proves(condition) is None for condition in conditions)


class StepSearch:
    """The contexts in which a step is tried: first with its reasons, then without."""

    def __init__(
        self, step: Step, library: Mapping[str, Fact], seconds: float, convergent: bool = False, work: float = inf
    ) -> None:
        self.definedness = definedness(expand(step.claim), convergent)
        self.step, self.library = step, library
        self.facts = {**library, **cited_results(step)}
        hypotheses = tuple(map(expand, step.hypotheses))
        names = frozenset(library) - cited_results(step).keys()
        self.search = Search(STRATEGY, self.facts, Budget(seconds, work), hypotheses=hypotheses, library=names)
        self.absurd_at: tuple[Term, ...] = ()  # a hypothesis, its variable, and a value at which it fails
        self.root = self._knowing(hypotheses)
        fewer = plainest(hypotheses, expand(step.claim))
        self.plain = self.root if len(fewer) == len(hypotheses) else self._knowing(fewer)

    def _knowing(self, hypotheses: Iterable[Term]) -> Context:
        context = Context(self.search)
        for hypothesis in hypotheses:
            context.add(assume(hypothesis))
        return context

    def contradiction(self) -> Proof | None:
        proof = None
        with self.search.budget.share(150):
            proof = self.plain.child().prove(FALSE, ROUTINE) if self.step.given else None
        return proof or self._undefined_instance()

    def _undefined_instance(self) -> Proof | None:
        """`a[k] >= 1/k`, said of every k, is false at 0, and would give any claim."""
        general = [hypothesis for hypothesis in self.search.hypotheses if hypothesis.op == "forall"]
        for hypothesis, point in product(general, map(number, (0, 1, -1))):
            body = hypothesis.args[0]
            if body.sort.domain.is_numeric and _has_closed_condition(apply(body, point)):
                context = self.root.child()
                with self.search.budget.share(50):
                    instance = specialise(context, assume(hypothesis), [point], OBVIOUS)
                    if instance and (absurd := arithmetic(context, FALSE, [instance], OBVIOUS, plain=True)):
                        self.absurd_at = hypothesis, variable(bound_name(body)), point
                        return absurd
        return None

    def _with_reasons(self) -> Context:
        context = self.root.child()
        schemas = [schema for reason in self.step.reasons for schema in schemas_of(reason, self.library)]
        schemas += [Schema(fact, label=fact.name) for fact in self.step.context]
        fixed = frozenset().union(*(hypothesis.free for hypothesis in self.search.hypotheses))
        for schema in schemas:
            fact = schema.source
            assert isinstance(fact, Fact)
            own = fact.name not in self.search.library and not schema.fixed
            shares_hypotheses = all(expand(given) in self.search.hypotheses for given in fact.given)
            if own and shares_hypotheses and fact.variables <= fixed | self.step.claim.free:
                context.add(context.instance(fact, {name: name for name in fact.variables}, OBVIOUS))
                # It is still of use as a general statement when it has a number or a point of its own.
                if fact.given and all(name.sort.kind in ("function", "law") for name in fact.variables - fixed):
                    continue
            context.hints += (schema,)
        for fact in self.step.context if not self.step.in_theorem else ():
            with context.budget.share(60):
                context.add(at_every_index(context, fact))
        return context

    def _attempt(self, context: Context, goal: Term) -> Proof | None:
        attempt: Method = Context.prove
        for reason in reversed(self.step.reasons):
            if reason.result is None and reason.name in STRATEGY.tactics:
                attempt = STRATEGY.tactics[reason.name](dict(reason.values), attempt)
        # A reason is tried before any other proof, so that a condition that it fails is found.
        for level in (SEARCH, DEEP) if context.hints and self.step.reasons else (OBVIOUS, ROUTINE, SEARCH, DEEP):
            with context.budget.share(_AFTER_AN_UNMET_CONDITION if self.search.unmet else inf):
                if (proof := attempt(context, goal, level)) is not None:
                    return proof
        return None if attempt is Context.prove else context.prove(goal, DEEP)

    def proof(self) -> Proof | None:
        """Of the claim together with its definedness."""
        proof = None
        for sign in (*signs_of_bounds(self.root), *signs_of_constants(self.root)):
            self.root.add(sign)
            self.plain.add(sign)
        if self.plain is not self.root and not self.step.reasons and self.definedness == TRUE:
            with self.search.budget.share(_WITH_FEWER):
                proof = self.plain.child().prove(self.step.claim, SEARCH)
            if proof is not None:
                return proof
        context = self._with_reasons()
        context.describe(*self.search.hypotheses)
        with self.search.budget.share(_FOR_AN_ERRATUM if self.step.erratum else inf):
            proof = self._attempt(context, expand(self.step.claim))
        if proof is None or self.definedness == TRUE:
            return proof
        defined = context.prove(self.definedness, SEARCH)
        return defined and by_logic(proof.conclusion & self.definedness, proof, defined)
