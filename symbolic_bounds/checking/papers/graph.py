"""Which results of a paper each relation may lean on, from the text alone. The graph has no cycle."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeAlias

from ...language.terms import Term
from ...readers.latex.document.citing import title_words
from ...readers.latex.document.scopes import Frame
from ...readers.latex.paper import Chain, Paper
from ...readers.latex.relations import Relation
from .relevance import most_relevant, shared_sides

Node: TypeAlias = Relation | Chain  # a chain stands for the relation between its two ends
_NEARBY, _IN_PROOF = 8, 60  # how far back a step looks for results that it does not cite, outside a proof and in one
_MOST_CLOSE = 6  # of those, how many it may use
_MOST_CITED = 4  # the same, of those that only the rest of its proof cites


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
    links: list[Relation] = field(default_factory=list)  # the same, from its own chain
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
        self._names = _names_of_results(paper)
        for chain in paper.chains:
            near = self._cited(chain.references, chain.titles)
            theorem = chain.statement_of or chain.proof_of
            far = (
                [each for each in self._cited(theorem.references, theorem.titles) if each not in near]
                if theorem
                else []
            )
            for relation in (each for each in chain.relations if each.variants):
                usable = [each for each in far if self._may_cite(chain, each)]
                usable = usable[: 2 * _MOST_CITED] if chain.statement_of else _closest(usable, relation, _MOST_CITED)
                cited = [each for each in near if self._may_cite(chain, each)]
                self.supports[relation].referenced = self._added(relation, [*cited, *usable])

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
            before = earlier[-_IN_PROOF:] if chain.proof_of else nearby
            settled = [each for each in before if each.variants and not self.chain_of[each].is_tentative]
            close = _closest(settled, relation, _MOST_CLOSE)
            # The links between two that bear on it lead from the one to the other.
            for first, last in pairwise(close[:]):
                between = settled[settled.index(first) + 1 : settled.index(last)]
                close += between if self.chain_of[first] is self.chain_of[last] and len(between) < 3 else []
            own = chain.relations[: chain.relations.index(relation)][-_NEARBY:] if not chain.is_tentative else []
            claim = relation.variants[0].step.claim
            supports.links = [each for each in own if each.variants and shared_sides(_claim(each), claim)]
            supports.close = [each for each in settled if each in close]
            supports.sharing = [each for each in nearby if (each.names & relation.names) - {"e", "pi"}]
            supports.proof = self.proofs.get(chain.statement_of, []) if chain.statement_of else []
        self.needs[relation] = [*supports.proof, *supports.close, *supports.links, *supports.sharing]

    def _cited(self, labels: Iterable[str], titles: Sequence[frozenset[str]]) -> list[Relation]:
        named = (claims for words, claims in self._names if any(words <= title for title in titles))
        groups = (*(self.paper.labels.get(label, ()) for label in labels), *named)
        return list(dict.fromkeys(each for group in groups for each in group if each.variants))

    def _may_cite(self, chain: Chain, cited: Relation) -> bool:
        """What comes earlier and is no goal, or a lemma anywhere, as in an appendix."""
        other = self.chain_of[cited]
        is_earlier = self._order[other] < self._order[chain]
        is_lemma = other.statement_of is not None and other.statement_of is not chain.statement_of
        return (is_earlier or (is_lemma and bool(chain.proof_of or chain.statement_of))) and not other.is_tentative

    def _added(self, relation: Relation, cited: Iterable[Relation]) -> list[Relation]:
        """Those that are no claim of the theorem that it helps to prove, and that do not need it in turn."""
        proved = self.chain_of[relation].proof_of
        others = (each for each in dict.fromkeys(cited) if not proved or self.chain_of[each].statement_of is not proved)
        kept = [each for each in others if relation not in self.beneath([each])]
        self.needs[relation] += kept
        return kept


def _claim(relation: Relation) -> Term:
    return relation.variants[0].step.claim


def _closest(candidates: Sequence[Relation], relation: Relation, most: int) -> list[Relation]:
    return [candidates[at] for at in most_relevant(map(_claim, candidates), _claim(relation), most)]


def _names_of_results(paper: Paper) -> list[tuple[frozenset[str], list[Relation]]]:
    """Each theorem's title, and the numbers that it may have. A wrong guess only offers a step a result of no use."""
    found, counts = [], Counter[str]()
    for position, (frame, stated) in enumerate(paper.theorems.items(), 1):
        counts[frame.kind] += 1
        numbers = (frozenset([f"{frame.kind} {number}"]) for number in sorted({position, counts[frame.kind]}))
        found += [(words, stated.claims) for words in (title_words(frame.title), *numbers) if words]
    return found
