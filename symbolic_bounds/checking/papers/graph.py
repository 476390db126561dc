"""Which results of a paper each relation may lean on, from the text alone. The graph has no cycle."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

from ...language.terms import Term
from ...readers.latex.document.scopes import Frame
from ...readers.latex.paper import Chain, Paper
from ...readers.latex.relations import Relation
from .context import bears_on

Node: TypeAlias = Relation | Chain  # a chain stands for the relation between its two ends
_NEARBY = 8  # earlier steps that a step may use without citing them


@dataclass(frozen=True)
class Citation:
    """A `% sb: by` that names a label."""

    label: str
    values: tuple[tuple[str, Term], ...]
    relations: tuple[Relation, ...]


@dataclass
class Supports:
    citations: list[Citation] = field(default_factory=list)
    proof: list[Chain] = field(default_factory=list)  # of the theorem that states it
    referenced: list[Relation] = field(default_factory=list)  # by the text around it
    close: list[Relation] = field(default_factory=list)  # earlier steps that speak of its terms
    sharing: list[Relation] = field(default_factory=list)  # nearby steps that may constrain its names


class Graph:
    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.chain_of = {relation: chain for chain in paper.chains for relation in chain.relations}
        self.supports = {relation: Supports() for relation in self.chain_of}
        self.proofs: dict[Frame, list[Chain]] = {}
        self.needs: dict[Node, list[Node]] = {}  # in the order of the text
        self._order = {chain: position for position, chain in enumerate(paper.chains)}
        for chain in paper.chains:
            if chain.proof_of and not chain.relations[0].is_inline:
                self.proofs.setdefault(chain.proof_of, []).append(chain)
        earlier: dict[tuple[Frame, Frame | None], list[Relation]] = {}
        for chain in paper.chains:
            nearby = earlier.setdefault((chain.section, chain.proof_of or chain.statement_of), [])
            for relation in chain.relations:
                self._by_position(relation, chain, nearby)
            self.needs[chain] = [*chain.relations]
            nearby += [] if chain.statement_of or chain.relations[0].is_inline else chain.relations
        # Only citations can close a cycle, so they come last, and one that would is left out.
        for relation in self.chain_of:
            for label, values in relation.cites:
                cited = self._added(relation, paper.labels.get(label, ()))
                self.supports[relation].citations.append(Citation(label, values, tuple(cited)))
        for relation, chain in self.chain_of.items():
            labelled = (each for label in chain.references for each in paper.labels.get(label, ()))
            usable = (each for each in labelled if relation.variants and self._may_use(chain, self.chain_of[each]))
            self.supports[relation].referenced = self._added(relation, usable)

    def beneath(self, nodes: Iterable[Node]) -> set[Node]:
        """These, and all that must be settled before them."""
        found, stack = set(), list(nodes)
        while stack:
            if (node := stack.pop()) not in found:
                found.add(node)
                stack += self.needs[node]
        return found

    def _by_position(self, relation: Relation, chain: Chain, earlier: list[Relation]) -> None:
        supports, nearby = self.supports[relation], earlier[-_NEARBY:]
        if relation.variants:
            step = relation.variants[0].step
            settled = (each for each in nearby if each.variants and not self.chain_of[each].is_tentative)
            supports.close = [each for each in settled if bears_on(each.variants[0].step, step)]
            supports.sharing = [each for each in nearby if (each.names & relation.names) - {"e", "pi"}]
            supports.proof = self.proofs.get(chain.statement_of, []) if chain.statement_of else []
        self.needs[relation] = [*supports.proof, *supports.close, *supports.sharing]

    def _may_use(self, chain: Chain, other: Chain) -> bool:
        return self._order[other] < self._order[chain] and not other.is_tentative

    def _added(self, relation: Relation, cited: Iterable[Relation]) -> list[Relation]:
        """Those that are no claim of the theorem that it helps to prove, and that do not need it in turn."""
        proved = self.chain_of[relation].proof_of
        others = (each for each in dict.fromkeys(cited) if not proved or self.chain_of[each].statement_of is not proved)
        kept = [each for each in others if relation not in self.beneath([each])]
        self.needs[relation] += kept
        return kept
