"""The Legendre dual of a function on [0, b), and its inverse."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ..language.errors import InputError
from ..language.notation import equal, forall, inf, lam, oo, real
from ..language.places import caller
from ..language.statements import hypotheses
from ..language.terms import Term, TermLike, as_term, node
from ..language.theorems import listed, use
from .chains import Theorem


class _Transform:
    """Called on a term, it gives the term for its value there."""

    _op = ""

    def __init__(self, psi: Term, parameter: Term, end: Term, given: tuple[Term, ...]) -> None:
        self._psi, self._parameter, self._end, self._given = psi, parameter, end, given

    def __call__(self, at: TermLike) -> Term:
        return node(self._op, self._psi, self._end, at)

    def _objective(self, at: Term) -> Term:
        raise NotImplementedError

    def _write_proof(self, theorem: Theorem, at: Term, best: Term, form: Term) -> None:
        raise NotImplementedError

    def _candidates(
        self, identifier: str, title: str, at: Term, stated: Term | None, **options: Any
    ) -> Iterator[Theorem]:
        from ..language.binding import substitute
        from .solving import follows, simpler_forms, stationary_values

        at = as_term(at)
        if at.op != "var" or at == self._parameter:
            raise InputError("the closed form is derived at a name of its own", caller())
        inner: Sequence[Term] = (*self._given, at > 0)
        for best in stationary_values(self._objective(at), self._parameter, inner):
            if follows((best > 0) & (best < self._end), inner, 2):
                value = substitute(self._objective(at), {self._parameter: best})
                for form in [stated] if stated is not None else [*simpler_forms(value, inner), value]:
                    claim = equal(self(at), form)
                    theorem = Theorem(identifier, title, given=[*self._given, at >= 0], claim=claim, **options)
                    self._write_proof(theorem, at, best, form)
                    yield theorem

    def theorem(self, id: str, at: Term, title: str = "", *, equals: TermLike | None = None, **options: Any) -> Theorem:
        """The closed form at a name `at >= 0`, derived or as stated in `equals`, with a proof for `check`."""
        stated = None if equals is None else as_term(equals)
        theorem = next(self._candidates(id, title, at, stated, **{"kind": "lemma", **options}), None)
        if theorem is None:
            raise InputError("found no closed form; `evaluate` gives the value numerically", caller())
        return theorem

    def closed_form(self, at: Term) -> Term | None:
        """The value at a name `at >= 0`, in a closed form that the kernel has proved; None when there is none."""
        from .solving import holds

        for theorem in self._candidates("closed_form", "", at, None):
            if all(map(holds, theorem.derivation().steps)):
                return theorem.claim.args[1]
        return None

    def evaluate(self, at: Any, digits: int = 50, **values: Any) -> Any:
        """The value at a number, from the definition, with `values` for the other names."""
        from ..numerics.evaluate import evaluate

        point = real("at'")
        return evaluate(self(point), {**values, point.name: at}, digits)


class _Inverse(_Transform):
    _op = "legendre_inverse"

    def _objective(self, at: Term) -> Term:
        return (at + self._psi(self._parameter)) / self._parameter

    def _write_proof(self, theorem: Theorem, at: Term, best: Term, form: Term) -> None:
        t = self._parameter
        smallest = inf(self._objective(at), (t, 0, self._end))
        theorem.have(equal(self(at), smallest), by="legendre_inverse")
        below = theorem.have(forall(t, form <= self._objective(at), where=[0 < t, t < self._end]))
        theorem.have(form <= smallest, by=below)
        inside = theorem.have(smallest <= form, given=at > 0, by=use("at", point=best))
        edge = theorem.have(smallest <= form, given=equal(at, 0), note="The infimum is reached in the limit.")
        theorem.have(smallest <= form, by=[use("cases", on=at > 0), inside, edge])


class LegendreDual(_Transform):
    """ψ*(x), the supremum of λx − ψ(λ) over 0 ≤ λ < b."""

    _op = "legendre"

    @property
    def inverse(self) -> _Transform:
        """The least x ≥ 0 beyond which ψ*(x) exceeds y."""
        return _Inverse(self._psi, self._parameter, self._end, self._given)

    def _objective(self, at: Term) -> Term:
        return self._parameter * at - self._psi(self._parameter)

    def _write_proof(self, theorem: Theorem, at: Term, best: Term, form: Term) -> None:
        t = self._parameter
        above = theorem.have(forall(t, self._objective(at) <= form, where=[0 <= t, t < self._end]))
        theorem.have(self(at) <= form, by=above)
        theorem.have(form <= self(at), by=use("at", point=best))


def legendre_dual(psi: TermLike, parameter: Term | None = None, end: TermLike = oo, given: Any = ()) -> LegendreDual:
    """The dual of a declared function, or of a formula in `parameter`, on [0, end)."""
    function = as_term(psi) if parameter is None else lam(parameter, psi)
    if function.sort.kind != "function":
        raise InputError("name the formula's variable, as in legendre_dual(t**2 / 2, t)", caller())
    name = real("lambda") if parameter is None else as_term(parameter)
    return LegendreDual(function, name, as_term(end), hypotheses(listed(given)))
