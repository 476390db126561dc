"""Points that are named in passing, and whether a property holds as it is stated."""

from __future__ import annotations

from ...syntax import Syntax, call, name
from ..prose.arrays import MODULI, is_whole_space
from ..prose.clauses import Clause, Role
from ..prose.sentences import is_hedged
from ..prose.vocabulary import phrases
from ..syntax.formulas import NOTHING
from ..syntax.names import name_of, scripts
from .scopes import Context

_POINT = phrases(
    "against|at|to any|every|each fixed? point|comparator?, "
    "starts|start|starting|begins at|from|with some|any|a|an? arbitrary? initial? point?"
)
# The position of the function among the arguments.
OF_OBJECTIVES = {**dict.fromkeys((*MODULI, "convex_function", "lipschitz"), 0), "minimiser": 1, "subgradient": 1}


def named_points(clause: Clause, context: Context) -> list[Syntax]:
    """ "against any $u \\in K$", "starts at $x_1 \\in K$": a new point of a convex set, in words that no rule reads."""
    texts = clause.texts
    if clause.is_read or clause.is_denied or clause.role not in (Role.ASSERT, Role.DESCRIBE):
        return []
    sets = {each.entry.formula.arguments[0].text for each in context.facts if each.entry.formula.callee == "convex_set"}
    found = []
    for start in range(len(texts)) if sets else ():
        match = _POINT.at(texts, start)
        member = clause.words[match[1]].formula if match and match[1] < len(texts) else None
        if member is not None and member.text == "in" and name_of(member.parts[1]) in sets:
            is_new = name_of(member.parts[0]) not in ("", *context.seen)
            found += [member] * (is_new and not is_hedged(texts[:start]) and member not in found)
    return found


def innermost(statement: Syntax) -> Syntax:
    while statement.callee == "forall":
        statement = statement.arguments[-1]
    return statement


def is_of_arrays(statement: Syntax, context: Context) -> bool:
    inner = innermost(statement)
    if inner.callee == "lipschitz" and inner.arguments[0].kind == "name":
        domain = context.name(inner.arguments[0].text).domain
        return domain is not None and domain.kind == "script" and is_whole_space(domain)
    return inner.callee in (*OF_OBJECTIVES, "symmetric", "invertible")


def as_stated(statement: Syntax, context: Context) -> Syntax | None:
    """None where the words may mean something else, or may hold on a part of the space only."""
    inner = innermost(statement)
    facts = [innermost(fact.entry.formula) for fact in context.facts if not fact.entry.target]
    if inner.callee not in OF_OBJECTIVES:  # a set, a law or a function may be symmetric too
        stem = name_of(scripts(inner.arguments[0])[0])
        matrices = {name_of(scripts(each.arguments[0])[0]) for each in facts if each.callee == "matrix"}
        is_product = not stem and inner.callee == "invertible" and bool(matrices)
        return statement if stem in matrices - {""} or is_product else None
    function = inner.arguments[OF_OBJECTIVES[inner.callee]]
    if function is NOTHING:  # "its minimiser"
        shaped = {name_of(each.arguments[0]) for each in facts if each.callee in (*MODULI, "convex")}
        if len(shaped) != 1:
            return None
        function = name(shaped.pop(), statement.place)
    keys = name_of(function), name_of(scripts(function)[0])
    if any((domain := context.name(key).domain) and not is_whole_space(domain) for key in keys):
        return None
    if inner.callee != "minimiser" or inner is not statement:
        return statement
    within = [each for each in inner.arguments[2:] if not is_whole_space(each)]
    sets = {name_of(each.arguments[0]) for each in facts if each.callee == "convex_set"}
    is_constrained = bool(sets) or any(
        not {"set", "domain", "region"}.isdisjoint(each.words) for each in context.names.values()
    )
    if (within and name_of(within[0]) not in sets) or (
        is_constrained and not inner.arguments[2:] and function.kind != "arrow"
    ):
        return None
    plain = [name(name_of(each), each.place) if each.kind == "symbol" else each for each in (function, *within)]
    return call("minimiser", statement.place, inner.arguments[0], *plain)
