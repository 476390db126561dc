"""The search for one step's proof. Importing a method's module puts it on the list that every goal is tried against."""

from collections.abc import Callable, Mapping
from importlib import import_module
from pkgutil import iter_modules

from ..kernel.proofs import Proof
from ..language.definitions import expand
from ..language.errors import InputError
from ..language.statements import Fact, Reason, Step
from ..language.terms import FALSE, Term
from .budget import Budget
from .building import assume
from .context import DEEP, OBVIOUS, ROUTINE, SEARCH, TACTICS, Context, Search
from .schemas import Schema

for _module in iter_modules(import_module(__package__).__path__):
    if _module.name != "search":
        import_module(f"{__package__}.{_module.name}")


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


class StepSearch:
    """The contexts in which a step is tried: first with its reasons, then without."""

    def __init__(self, step: Step, library: Mapping[str, Fact], seconds: float) -> None:
        self.step, self.library = step, library
        self.facts = {**library, **cited_results(step)}
        hypotheses = tuple(map(expand, step.hypotheses))
        names = frozenset(library) - cited_results(step).keys()
        self.search = Search(self.facts, Budget(seconds), hypotheses=hypotheses, library=names)
        self.root = Context(self.search)
        for hypothesis in hypotheses:
            self.root.add(assume(hypothesis))

    def contradiction(self) -> Proof | None:
        proof = None
        with self.search.budget.share(150):
            proof = self.root.child().prove(FALSE, ROUTINE) if self.step.given else None
        return proof

    def _with_reasons(self) -> Context:
        context = self.root.child()
        schemas = [schema for reason in self.step.reasons for schema in schemas_of(reason, self.library)]
        schemas += [Schema(fact, label=fact.name) for fact in self.step.context]
        fixed = frozenset().union(*(hypothesis.free for hypothesis in self.search.hypotheses))
        for schema in schemas:
            fact = schema.source
            assert isinstance(fact, Fact)
            own = fact.name not in self.search.library and not schema.fixed
            if own and all(expand(given) in self.search.hypotheses for given in fact.given):
                if fact.variables <= fixed | self.step.claim.free:
                    context.add(context.instance(fact, {name: name for name in fact.variables}, OBVIOUS))
                    # It is still of use as a general statement when it has a number or a point of its own.
                    if fact.given and all(name.sort.kind in ("function", "law") for name in fact.variables - fixed):
                        continue
            context.hints += (schema,)
        return context

    def proof(self) -> Proof | None:
        goal, context = expand(self.step.claim), self._with_reasons()
        attempt: Callable[[Context, Term, int], Proof | None] = Context.prove
        for reason in reversed(self.step.reasons):
            if reason.result is None and reason.name in TACTICS:
                attempt = TACTICS[reason.name](dict(reason.values), attempt)
        context.describe(*context.search.hypotheses)
        # A reason is tried before any other proof, so that a condition that it fails is found.
        must_try = bool(context.hints and self.step.reasons)
        for level in (SEARCH, DEEP) if must_try else (OBVIOUS, ROUTINE, SEARCH, DEEP):
            if (proof := attempt(context, goal, level)) is not None:
                return proof
        return None if attempt is Context.prove else context.prove(goal, DEEP)
