"""Information measures, in nats, of the user's own tables, to any number of digits.

A table is a list, nested lists or a NumPy array of probabilities, or a mapping from outcomes to probabilities. In a
joint table X indexes the rows and Y the columns. Numbers may be fractions, floats or exact strings such as "1/3".
A table that is no distribution raises InputError.
"""

from typing import Any

from .language import notation as n
from .language.errors import InputError
from .language.sorts import space
from .language.terms import Term
from .numerics.evaluate import evaluate
from .numerics.models.user_values import exact_number, rows

__all__ = [
    "chi_squared",
    "conditional_entropy",
    "entropy",
    "joint_table",
    "kl_divergence",
    "maximal_leakage",
    "mutual_information",
    "renyi_divergence",
    "sibson_information",
    "squared_hellinger",
    "total_variation",
]

_X, _Y, _Z = (n.random(name, space(name)) for name in "XYZ")
_P, _Q = (n.distribution(name, space("points")) for name in "PQ")
_ORDER = n.extended("order")


def _numbered(table: Any, labels: dict[Any, int]) -> dict[int, Any]:
    return {labels.setdefault(outcome, len(labels)): probability for outcome, probability in rows(table)}


def _of_joint(measure: Term, joint: Any, digits: int, names: str = "X,Y", **values: Any) -> Any:
    labels: dict[Any, int] = {}
    table = {}
    for outcome, probability in rows(joint):
        if not isinstance(outcome, tuple) or len(outcome) != len(names.split(",")):
            raise InputError(f"a joint table for {names} is needed, and {outcome!r} is not one of its outcomes")
        table[tuple(labels.setdefault(part, len(labels)) for part in outcome)] = probability
    return evaluate(measure, {names: table, **values}, digits)


def _of_pair(measure: Term, p: Any, q: Any, digits: int, **values: Any) -> Any:
    labels: dict[Any, int] = {}
    first, second = _numbered(p, labels), _numbered(q, labels)
    if first.keys() != second.keys() and not (hasattr(p, "keys") or hasattr(q, "keys")):
        raise InputError("the two tables have different shapes")
    return evaluate(measure, {"P": first, "Q": second, **values}, digits)


def joint_table(source: Any, channel: Any) -> dict[tuple[Any, Any], Any]:
    """The joint law of an input drawn from `source` and the output of a channel, whose row x is the law given x."""
    inputs = dict(rows(source))
    channel = channel.tolist() if hasattr(channel, "tolist") else channel
    laws = dict(channel.items() if hasattr(channel, "items") else enumerate(channel))
    if inputs.keys() != laws.keys():
        raise InputError("the channel needs one row for each input")
    table = {}
    for x, law in laws.items():
        evaluate(n.H(_Y), {"Y": _numbered(law, {})}, 1)  # each row must be a law of its own
        for y, probability in rows(law):
            mass, share = exact_number(inputs[x]), exact_number(probability)
            table[x, y] = mass * share
    return table


def entropy(table: Any, *, digits: int = 50) -> Any:
    """Of all the table's variables together."""
    return evaluate(n.H(_X), {"X": _numbered(table, {})}, digits)


def conditional_entropy(joint: Any, *, digits: int = 50) -> Any:
    """H(X | Y)."""
    return _of_joint(n.H(_X, _Y), joint, digits)


def mutual_information(joint: Any, *, digits: int = 50) -> Any:
    """I(X; Y), or I(X; Y | Z) for a table with three indices."""
    outcome, _ = next(rows(joint), (None, None))
    if isinstance(outcome, tuple) and len(outcome) == 3:
        return _of_joint(n.I(_X, _Y, _Z), joint, digits, "X,Y,Z")
    return _of_joint(n.I(_X, _Y), joint, digits)


def sibson_information(order: Any, joint: Any, *, digits: int = 50) -> Any:
    """From X to Y, for an order in (0, oo]."""
    return _of_joint(n.sibson(_ORDER, _X, _Y), joint, digits, order=order)


def maximal_leakage(joint: Any, *, digits: int = 50) -> Any:
    """From X to Y."""
    return _of_joint(n.leakage(_X, _Y), joint, digits)


def kl_divergence(p: Any, q: Any, *, digits: int = 50) -> Any:
    return _of_pair(n.KL(_P, _Q), p, q, digits)


def renyi_divergence(order: Any, p: Any, q: Any, *, digits: int = 50) -> Any:
    """For an order in (0, oo]."""
    return _of_pair(n.renyi(_ORDER, _P, _Q), p, q, digits, order=order)


def chi_squared(p: Any, q: Any, *, digits: int = 50) -> Any:
    return _of_pair(n.chi2(_P, _Q), p, q, digits)


def total_variation(p: Any, q: Any, *, digits: int = 50) -> Any:
    """In [0, 1]."""
    return _of_pair(n.TV(_P, _Q), p, q, digits)


def squared_hellinger(p: Any, q: Any, *, digits: int = 50) -> Any:
    """In [0, 2]."""
    return _of_pair(n.hellinger2(_P, _Q), p, q, digits)
