"""Applying a fact to a subterm, forwards."""

from collections.abc import Iterator
from itertools import islice, product

from ..language.binding import bind, open_binder, substitute
from ..language.definitions import expand
from ..language.sorts import Sort, match_spaces
from ..language.statements import Fact, Reason, Step
from ..language.terms import Term, conjuncts, node
from ..library import catalogue
from ..provers.core.budget import Budget
from ..provers.core.building import assume
from ..provers.core.context import Context, Search
from ..provers.core.instantiation import (
    completed,
)
from ..provers.core.matching import Match, matches
from ..provers.core.schemas import Schema
from ..provers.order import STRATEGY
from ..provers.search import schemas_of
from .solving import holds, readable

_RELATIONS = ("le", "lt", "ge", "gt", "eq", "same")


def _written(schema: Schema, match: Match) -> Term:
    """The fact's claim at a match, in the form in which the fact was declared."""
    assert isinstance(schema.source, Fact)
    values = {name: readable(match.values[unknown]) for name, unknown in schema.names.items()}
    spaces: dict[Sort, Sort] = {}
    for name, value in values.items():
        match_spaces(name.sort, value.sort, spaces)
    return substitute(schema.source.claim, values, spaces)


def _replacements(schema: Schema, part: Term, context: Context) -> Iterator[Term]:
    if not isinstance(schema.source, Fact) or schema.quantified:
        return
    for position, written in enumerate(conjuncts(schema.source.claim)):
        for side in (0, 1) if written.op in _RELATIONS else ():
            pattern = schema.pattern(written.args[side])
            for match in (
                islice(matches(pattern, expand(part), schema.start), 3) if pattern.op == expand(part).op else ()
            ):
                for whole in islice(completed(schema, context, expand(part), match), 2):
                    yield list(conjuncts(_written(schema, whole)))[position].args[1 - side]


def _rewritings(term: Term, only: Term | None, schema: Schema, context: Context) -> Iterator[Term]:
    if term.op == "lam":
        point, body = open_binder(term)
        yield from (bind(point, inner) for inner in _rewritings(body, only, schema, context))
        return
    if term.sort.is_numeric and (only is None or expand(only) == expand(term)):
        yield from _replacements(schema, term, context)
    for k, arg in enumerate(term.args if term.op != "named" else ()):
        for inner in _rewritings(arg, only, schema, context):
            yield term.with_args((*term.args[:k], inner, *term.args[k + 1 :]))


def applied(reason: Reason, line: Term, only: Term | None, given: tuple[Term, ...]) -> tuple[str, Term] | None:
    """The relation and the next line. Where several fit, the first that can be proved."""
    context = Context(Search(STRATEGY, catalogue.facts(), Budget(30), library=frozenset(catalogue.facts())))
    for hypothesis in given:
        context.add(assume(hypothesis))
    for schema in schemas_of(reason, catalogue.facts()):
        assert isinstance(schema.source, Fact)
        is_equation = all(part.op in ("eq", "same", "finite") for part in conjuncts(schema.source.claim))
        candidates = list(islice(_rewritings(line, only, schema, context), 6))
        # The wrong direction can only time out, so both get a short try first.
        for seconds, candidate, relation in product((0.5, 5), candidates, ("eq",) if is_equation else ("le", "ge")):
            if holds(Step("derived", given, node(relation, line, candidate), (reason,)), seconds):
                return relation, candidate
    return None
