"""Terms as plain notation, with the fewest brackets that keep the tree. Operators bind as they do in Python."""

from collections.abc import Callable, Iterable

from .display import as_written, chained, digits, is_mark, measured, opened, room_for, spine
from .linear_signatures import SCALAR_FORMS
from .operators import BINDERS, sets
from .signatures import COMPARISONS, NAMED_LAWS, RATES
from .sorts import INTEGER, OUTCOME, REAL, UNIT, Sort
from .terms import BASE, INFINITY, OMEGA, Term

_OR, _AND, _NOT, _RELATION, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(9)
_RELATIONS = {"eq": "=", "ne": "!=", "le": "<=", "lt": "<", "ge": ">=", "gt": ">", "dominated": "<<"}
_CALLED = {"max_over": "max", "min_over": "min", "ite": "if_else", "ae": "almost_surely", "Pr_given": "Pr"}
_CALLED |= {**SCALAR_FORMS, "p_norm": "norm", "operator_norm": "norm", "multinormal": "Normal"}
_Printed = tuple[str, int]


def to_plain(term: Term) -> str:
    """Any well-sorted term. A variable whose binder lies outside it is `#0`, `#1`, counting outwards."""
    with room_for(term):
        if term.op == "ae" and term.args[1] == BASE and OMEGA not in term.free:
            _, (claim,) = opened(term.args[:1])
            if OMEGA in claim.free:  # a statement about random variables holds almost surely without saying so
                return _text(claim)
        return _text(term)


def _text(term: Term, at_least: int = _OR) -> str:
    if is_mark(term):
        return f"«{_text(term.args[0], at_least)}»"
    term = as_written(term)
    if (spelt := sets.spelling(term)) is not None:
        printed = _with_sets(spelt)
    else:
        printed = _OPERATORS[term.op](term) if term.op in _OPERATORS else _call(term, *map(_text, term.args))
    text, binding = printed if isinstance(printed, tuple) else (printed, _ATOM)
    return text if binding >= at_least else f"({text})"


def _call(term: Term, *arguments: str) -> str:
    name = _CALLED.get(term.op, term.op)
    return f"{name}({', '.join(arguments)})" if term.args else name


def _with_sets(spelt: sets.Spelling) -> _Printed | str:
    word, arguments, point, elements = spelt
    name = "" if elements is None else sets.set_name(elements)
    if word == "in":
        return f"{_text(arguments[0], _SUM)} in {name}", _RELATION
    parts = [*map(_text, arguments), *([] if not name else [name] if point is None else [f"{point.name} in {name}"])]
    return f"{_CALLED.get(word, word)}({', '.join(parts[:: -1 if word in ('forall', 'exists') else 1])})"


def _listed(terms: Iterable[Term]) -> str:
    return ", ".join(map(_text, terms))


def _operand(term: Term, at_least: int) -> str:
    """A right operand: a sign straight after an operator is legal, but hard to read."""
    text = _text(term, at_least)
    return f"({text})" if text.startswith("-") else text


def _add(term: Term) -> _Printed:
    left, right = term.args[0], as_written(term.args[1])
    sign, right = ("-", right.args[0]) if right.op in ("neg", "matrix_neg") else ("+", right)
    return f"{_text(left, _SUM)} {sign} {_operand(right, _PRODUCT)}", _SUM


def _product(term: Term) -> _Printed:
    sign = "/" if term.op in ("div", "matrix_div") else "*"
    return f"{_text(term.args[0], _PRODUCT)}{sign}{_operand(term.args[1], _SIGN)}", _PRODUCT


def _power(term: Term) -> _Printed:
    return f"{_text(term.args[0], _ATOM)}**{_text(term.args[1], _ATOM)}", _POWER


def _relation(term: Term) -> _Printed | str:
    left, right = term.args
    if term.op == "eq" and left.op == "law" and left.args[1] == BASE and right.op in NAMED_LAWS:
        point, (value,) = opened(left.args[:1])
        if point == OMEGA:
            return f"{right.op}({_listed((value, *right.args))})"
    return f"{_text(left, _SUM)} {_RELATIONS[term.op]} {_text(right, _SUM)}", _RELATION


def _connective(term: Term) -> _Printed:
    if chained(term):
        links = (f"{_RELATIONS[link.op]} {_text(link.args[1], _SUM)}" for link in term.args)
        return " ".join((_text(term.args[0].args[0], _SUM), *links)), _RELATION
    binding = _AND if term.op == "and" else _OR
    return f" {term.op} ".join(_text(part, binding + 1) for part in term.args), binding


def _application(term: Term) -> str:
    head, arguments = spine(term)
    text, in_call = _text(head, _ATOM), False
    sort = head.sort
    for argument in arguments:
        while sort.domain == OUTCOME and argument.sort != OUTCOME:
            sort = sort.result
        # A function of several arguments is called once; a sequence is indexed.
        if in_call and (head.op == "var" or sort.domain != INTEGER):
            text = f"{text[:-1]}, {_text(argument)})"
        elif sort.domain == INTEGER:
            text += f"[{_text(argument)}]"
        else:
            text, in_call = f"{text}({_text(argument)})", sort.domain != OUTCOME
        sort = sort.result
    return text


def _sort(sort: Sort) -> str:
    if sort.kind == "tuple":
        return f"({', '.join(map(_sort, sort.parts))})"
    if sort.kind == "law":
        return f"law({', '.join(map(_sort, sort.domain.parts if sort.domain.kind == 'tuple' else [sort.domain]))})"
    return f"sequence({_sort(sort.result)})" if sort.kind == "function" and sort.domain == INTEGER else str(sort)


def _typed(point: Term) -> str:
    return _text(point) if point.sort == REAL else f"{_text(point)}: {_sort(point.sort)}"


def _lambda(term: Term) -> str:
    point, (body,) = opened([term])
    return _text(body, _ATOM) if point == OMEGA else f"({_typed(point)} -> {_text(body)})"


def _forall(term: Term) -> str:
    point, (body,) = opened(term.args)
    if point.sort == REAL and body.op == "implies":
        condition, claim = body.args
        if condition.op in COMPARISONS and condition.args[0] == point:
            return _call(term, _text(condition), _text(claim))
    return _call(term, _typed(point), _text(body))


def _over_range(term: Term) -> str:
    point, (body,) = opened(term.args[:1], term.args[1:])
    option = [f'"{term.data}"'] if term.data not in (None, "", "()") else []
    return _call(term, _text(body), f"({', '.join([_listed((point, *term.args[1:])), *option])})")


def _derivative(term: Term) -> str:
    function, at = term.args
    if at.op == "var" and at.sort == REAL and all(free.name != at.name for free in function.free):
        return _call(term, _text(function(at)), _text(at))
    return _over_range(term)


def _rate(term: Term) -> str:
    point, bodies = opened(term.args)
    return _call(term, _listed((*bodies, point)))


def _shape(term: Term) -> str:
    whole_line = term.args[1:] == (-INFINITY, INFINITY)
    return _call(term, _listed(term.args[:1] if whole_line else term.args))


def _under_law(term: Term) -> str:
    *rest, law = term.args
    count = 2 if term.op in ("Cov", "Pr_given") else 1
    if term.op == "Pr" and rest[0].op == law.op == "var":
        return f"{law.name}({rest[0].name})"
    point, bodies = opened(rest[:count], term.args[count:])
    if term.op == "law" and bodies[0].op == "tuple" and len(bodies[0].args) > 1:
        bodies = list(bodies[0].args)
    parts = [(" | " if term.op == "Pr_given" else ", ").join(map(_text, bodies)), *map(_text, rest[count:])]
    if point != OMEGA or law != BASE:
        parts.append(f"{_text(point)} ~ {_text(law)}")
    return f"E[{', '.join(parts)}]" if term.op in ("E", "matrix_mean") else _call(term, *parts)


def _element(function: Term, *, grouped: bool = False, bare: bool = False) -> str:
    """A random element. A `grouped` one is always a tuple, whose brackets a `bare` slot can do without."""
    point, (value,) = opened([function])
    if point != OMEGA:
        return _text(function)
    if grouped and value.op == "tuple" and (bare or len(value.args) == 1):
        return _listed(value.args)
    return _text(value)


def _information(term: Term) -> str:
    *slots, condition = (_element(slot, grouped=True, bare=True) for slot in term.args)
    inside = "; ".join(slot or "()" for slot in slots) + (f" | {condition}" if condition else "")
    return f"{'H' if term.op == 'entropy' else 'I'}({inside})"


def _differential_entropy(term: Term) -> str:
    """Never as `h`, which may be a name of the author's."""
    condition = _element(term.args[2], grouped=True, bare=True)
    return _call(term, _element(measured(term)) + (f" | {condition}" if condition else ""))


def _conditional(term: Term) -> str:
    value, condition, at = term.args
    text = f"E[{_element(value)} | {_element(condition, grouped=True, bare=True) or '()'}]"
    return text if at == OMEGA else f"{text}({_text(at)})"


def _of_elements(term: Term) -> str:
    grouped = term.op in ("independent", "markov", "alphabet")
    return _call(term, *(_text(arg) if arg.sort.is_numeric else _element(arg, grouped=grouped) for arg in term.args))


def _density(term: Term) -> str:
    at = term.args[2]
    return f"density({_listed(term.args[:2])})({_listed(at.args if at.op == 'tuple' and len(at.args) > 1 else [at])})"


_OPERATORS: dict[str, Callable[[Term], _Printed | str]] = {
    **dict.fromkeys(BINDERS, _over_range),
    "num": lambda term: digits(term.data) or "0",
    "var": lambda term: "outcome" if term == OMEGA else sets.set_name(term) if sets.is_any_set(term) else term.name,
    "bound": lambda term: f"#{term.data[0]}",
    "named": lambda term: term.data.name + (f"({_listed(term.args[1:])})" if term.args[1:] else ""),
    "tuple": lambda term: f"({_listed(term.args)}{',' * (len(term.args) == 1)})",
    "proj": lambda term: f"part({_text(term.args[0])}, {term.data + 1})",
    "slice": lambda term: f"{_text(term.args[0], _ATOM)}[{_text(term.args[1])}:{_text(term.args[2])}]",
    "neg": lambda term: (f"-{_text(term.args[0], _POWER)}", _SIGN),
    "not": lambda term: (f"not {_text(term.args[0], _NOT)}", _NOT),
    "add": _add,
    "app": _application,
    "lam": _lambda,
    "forall": _forall,
    **dict.fromkeys(RATES, _rate),
    "diff": _derivative,
    "condexp": _conditional,
    "density": _density,
    "differential_entropy": _differential_entropy,
    **dict.fromkeys(NAMED_LAWS, lambda term: f"{term.op.capitalize()}({_listed(term.args)})"),
    **dict.fromkeys(("mul", "div", "product_law"), _product),
    **dict.fromkeys(("pow", "power_law"), _power),
    **dict.fromkeys(_RELATIONS, _relation),
    **dict.fromkeys(("and", "or"), _connective),
    **dict.fromkeys(("convex", "concave", "increasing", "continuous"), _shape),
    **dict.fromkeys(("E", "esssup", "Var", "Cov", "cgf", "subgaussian", "Pr", "Pr_given", "ae", "law"), _under_law),
    "covariance": _under_law,
    "dimension": lambda term: term.args[0].name,
    "zero": lambda _: "0",
    "norm": lambda term: f"{'norm' if UNIT in term.args[0].sort.parts else 'frobenius'}({_text(term.args[0])})",
    "entry": lambda term: f"{_text(term.args[0], _ATOM)}[{_listed(term.args[1:])}]",
    **dict.fromkeys(("entropy", "information"), _information),
    **dict.fromkeys(("independent", "markov", "alphabet", "iid", "sibson", "leakage"), _of_elements),
}
_OPERATORS |= {op: _OPERATORS[like] for op, like in SCALAR_FORMS.items() if like in _OPERATORS.keys() - {"convex"}}
_OPERATORS["multinormal"] = lambda term: _call(term, *map(_text, term.args))
