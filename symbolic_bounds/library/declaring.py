"""How a library fact is declared: as a theorem like any user's, with a stored proof that the tests replay."""

from dataclasses import replace
from typing import Any

from ..language.statements import Fact
from ..language.terms import TermLike
from ..language.theorems import Citable, Theorem, use


class Lemma(Theorem):
    """Its proof may use the axioms and the lemmas before it. It is granted no finiteness that it does not state."""

    def __init__(
        self, name: str, title: str, *, source: str, intuition: str, equality: str = "", **statement: Any
    ) -> None:
        super().__init__(name, title, kind="lemma", source=source, grant=False, **statement)
        self._about = {"source": source, "intuition": intuition, "equality": equality}

    @property
    def fact(self) -> Fact:
        return replace(super().fact, **self._about)  # type: ignore[arg-type]


def directly(*reasons: Citable, **points: TermLike) -> list[Citable]:
    """These reasons, as they stand. One that mentions a point is used under its binder."""
    return [use("directly", **points), *reasons]
