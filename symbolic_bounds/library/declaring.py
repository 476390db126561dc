"""How a library fact is declared: as a theorem like any user's, with a proof that the tests recheck."""

from dataclasses import replace
from typing import Any

from ..authoring.theorems import Theorem
from ..language.statements import Fact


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
