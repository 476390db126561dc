"""Points, angles and outcomes, and how a lemma on them is stated."""

import symbolic_bounds as sb
from symbolic_bounds import Theorem, integral, lam, law, pi, use
from symbolic_bounds.language.terms import node

x, y, phi = sb.reals("x y phi")
X = sb.random("X")
PLANE, TURN, ZERO = sb.normal_point(0, 0, 1).sort.domain, 2 * pi, sb.as_term(0)
first, second = lam((x, y), x), lam((x, y), y)
VALUE = sb.extended("x").sort
BASE = law(X).args[1]  # the law of the outcome
# A name for the outcome, at which a reason that speaks of numbers is used for random variables.
outcome = sb.point("o", BASE.sort.domain)


def lemma(name, title, given, claim, intuition, extended=False):
    """With `extended`, an integral in the proof may be infinite. That takes a hypothesis which mentions a law."""
    given = [*given, sb.finite(BASE)] if extended else given
    theorem = Theorem(f"bzv.plane.{name}", title, given=given, claim=claim, kind="lemma", grant=False)
    theorem.remark(intuition)
    return theorem


def of_outcome(value):
    return law(value).args[0]


def at_outcome(value):
    return of_outcome(value)(outcome)


def directly(*reasons, **points):
    """These reasons, as they stand. One that mentions a point is used under its binder."""
    return [use("directly", **points), *reasons]


def around(body):
    """The integral over a full turn of `phi`."""
    return integral(body, (phi, 0, TURN))


def modulus(x, y):
    return sb.sqrt(x**2 + y**2)


def normal_law(mean, variance):
    return sb.normal(X, mean, variance).args[1]


def uniform_law(low, high):
    return sb.uniform(X, low, high).args[1]


# The public API has no name for these two statements.
def same(left, right):
    """Equal, or both undefined."""
    return node("same", left, right)


def continuous(function, low, high):
    return node("continuous", function, low, high)
