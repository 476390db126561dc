"""The verdict on each relation of a paper, with the results that it leans on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...language.plain import to_plain
from ...language.statements import Fact, Reason, Step
from ...language.terms import Term
from ...readers.latex.elaborate.variants import Standing, Variant
from ...readers.latex.paper import Chain
from ...readers.latex.relations import Relation
from ..findings import Finding, Kind, noted
from ..results import Result, Verdict
from ..steps.effort import QUICK, for_proof, with_effort
from .context import as_fact, overall
from .graph import Graph, Node
from .leaning import arbitrary_in, leaning
from .policy import FAILED, Judge, explained, weigh_failure, with_message
from .readings import Judged, judge_readings
from .relevance import shared_sides


class PaperCheck:
    """What is settled so far. A node may be settled once all that it needs in the graph is."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.paper, self.chain_of = graph, graph.paper, graph.chain_of
        self.by_id = {relation.id: relation for relation in self.chain_of}
        self.results: dict[Relation, Result] = {}
        self.readings: dict[Relation, list[Judged]] = {}  # those that were judged, with the one that is shown first
        self.bridges: dict[Chain, list[Result]] = {}  # what is proved across a chain's failed steps
        self.ends: dict[Chain, Step] = {}  # each end-to-end claim that is proved

    def settle(self, node: Node, judge: Judge, *, is_glance: bool = False) -> None:
        """A glance asks only what could show a fault, and leaves out the earlier results that might give a proof."""
        if isinstance(node, Chain):
            self._chain(node, judge)
            return
        self.results[node], judged = self.verdict_on(node, judge, is_glance=is_glance and not node.is_annotated)
        self.readings.pop(node, None)
        self.readings |= {node: judged} if judged else {}

    def verdict_on(
        self, relation: Relation, judge: Judge, instead_of: Relation | None = None, *, is_glance: bool = False
    ) -> tuple[Result, list[Judged]]:
        """Nothing is recorded. An edited relation leans on what the one that it stands `instead_of` may."""
        if not relation.variants:
            unread = (Finding(Kind.NOT_READ, text=relation.problem, place=relation.problem_place),)
            return Result(relation.id, relation.place, Verdict.UNKNOWN, None, relation.text, unread), []
        reading = partial(self._reading, relation, instead_of or relation, judge, is_glance)
        result, judged = judge_readings(relation, reading)
        if relation.is_asymptotic and result.verdict != Verdict.PROVED:
            message = f"it is asymptotic or approximate, and no proof was found when reading {relation.notes[0]}"
            return Result(relation.id, relation.place, Verdict.UNKNOWN, None, relation.text, noted(message)), []
        return explained(relation, result), judged

    def first_question(self, relation: Relation) -> Step | None:
        """The step that is judged first, if it does not depend on other results."""
        supports, readings = self.graph.supports[relation], relation.open_variants
        if not readings or supports.citations or supports.proof or relation.undetermined(readings[0].step):
            return None
        return readings[0].step

    def in_context(self, relation: Relation, step: Step, without: Sequence[Relation] = ()) -> Step:
        """A variant of the relation's step, with all the earlier results that the relation may use."""
        choices = self.readings[relation][0].variant.choices if relation in self.readings else ()
        reasons, cited = self._citations(relation, choices, [])
        proof, bridges = self._proof(relation)
        earlier = cited | self._in_reading([*proof, *self._earlier(relation)], choices)
        kept = {each: judged for each, judged in earlier.items() if each not in without}
        return leaning(relation, replace(step, reasons=step.reasons + reasons, context=bridges), kept).step

    def resting_on(self, relation: Relation) -> list[Relation]:
        """The relations whose proofs use it, at any depth, in the order of the text."""
        results = [*self.results.values(), *(each for proved in self.bridges.values() for each in proved)]
        found = {relation.id}
        while more := {each.id for each in results if each.id not in found and not found.isdisjoint(each.cites)}:
            found |= more
        return [each for each in self.chain_of if each.id in found and each is not relation]

    def mended(self, relation: Relation) -> tuple[Term, ...]:
        """The conditions under which a failed step holds."""
        return self.readings[relation][0].mended if relation in self.readings else ()

    def _is_particular(self, relation: Relation) -> bool:
        return relation in self.readings and self.readings[relation][0].is_particular

    def _usable(self, relations: Sequence[Relation]) -> list[Relation]:
        return [each for each in relations if self.results[each].step and not self._is_false(each)]

    def _is_false(self, relation: Relation) -> bool:
        """It has failed, and no unread text or unknown operation could save it."""
        has_failed = relation in self.readings and all(
            each.has_failed and not each.is_proved for each in self.readings[relation]
        )
        is_explained = relation.has_unread or relation.opaque or self.mended(relation)
        return self.results[relation].verdict in FAILED or (has_failed and not is_explained)

    def _in_reading(self, relations: Sequence[Relation], choices: Sequence[str]) -> dict[Relation, Judged]:
        """Each as it was judged in the reading with these choices, unless it failed there or they leave it open."""
        found: dict[Relation, Judged] = {}
        for relation in relations:
            is_proved = self.results[relation].verdict == Verdict.PROVED
            judged = [each for each in self.readings[relation] if not is_proved or each.is_proved]
            shared = [len(set(choices).intersection(each.variant.choices)) for each in judged]
            nearest = [each for each, count in zip(judged, shared, strict=True) if count == max(shared)]
            is_settled = is_proved or sum(each.variant.standing == Standing.OPEN for each in nearest) < 2
            if is_settled and nearest[0].result.verdict not in FAILED:
                found[relation] = nearest[0]
        return found

    def _reading(
        self, relation: Relation, original: Relation, judge: Judge, is_glance: bool, variant: Variant
    ) -> Judged:
        """The verdict in one reading, with the earlier results taken in the same."""
        doubts = list(relation.doubts)
        reasons, cited = self._citations(original, variant.choices, doubts)
        proof, bridges = self._proof(original)
        step = replace(variant.step, reasons=variant.step.reasons + reasons, context=bridges)
        whole = self._in_reading(proof, variant.choices)
        support = cited | {each: judged for each, judged in whole.items() if not judged.is_particular}
        lean = leaning(relation, step, support)
        first = lean.step
        if undetermined := relation.undetermined(first):
            findings = (Finding(Kind.UNDETERMINED, text=undetermined[0]),)
            result = Result(relation.id, relation.place, Verdict.UNKNOWN, step, to_plain(step.claim), findings)
        else:
            result = lean.citing(judge(first))
            if self._is_circular(original, variant, result, judge):
                result = judge(replace(step, context=()))
        if relation.is_asymptotic and result.verdict != Verdict.PROVED:
            return Judged(variant, replace(result, verdict=Verdict.UNKNOWN))
        has_failed, mended = result.verdict in FAILED, tuple[Term, ...]()
        if has_failed:
            if not relation.is_annotated:
                doubts += self._constraints(original)
            result, mended = weigh_failure(
                relation, result, doubts, _weighing(relation, result, doubts, judge, is_glance)
            )
        wider = support
        if result.verdict in (Verdict.TESTED, Verdict.UNKNOWN) and not is_glance:
            wider = support | whole | self._in_reading(self._earlier(original), variant.choices)
            values = relation.reach.values() if self.graph.supports[original].referenced else ()
            again = leaning(relation, step, wider, values)
            # General results cannot exclude a counterexample.
            is_new = again.step.given != first.given or (again.step != first and not has_failed)
            if is_new and not relation.undetermined(again.step):
                second = again.citing(judge(for_proof(again.step)))
                if self._is_circular(original, variant, second, judge):
                    result = with_message(result, result.findings, "its proof only repeats it")
                elif second.verdict == Verdict.PROVED and again.is_vacuous(second, judge):
                    result = with_message(
                        result, result.findings, "the earlier lines that give it contradict each other"
                    )
                elif second.verdict == Verdict.PROVED:
                    result, lean = second, again
        beneath = [wider[each] for each in lean.used_by(result)]
        # With no evidence that it is true of all values, unread text may be all that makes it so.
        is_open = result.verdict == Verdict.UNKNOWN and bool(has_failed or relation.opaque or relation.has_unread)
        judged = Judged(variant, result, has_failed, is_open or bool(beneath), mended)
        return replace(judged, arbitrary=arbitrary_in(relation, judged, beneath)) if judged.is_particular else judged

    def _is_circular(self, stated: Relation, variant: Variant, result: Result, judge: Judge) -> bool:
        """Whether a theorem's claim is proved from unproved steps of its proof that say no more than it does."""
        chain = self.chain_of[stated]
        if not chain.statement_of or result.verdict != Verdict.PROVED:
            return False
        beneath, names = list[Relation](), list(result.cites)
        bridges = {
            each.id: each
            for part in self.graph.proofs.get(chain.statement_of, ())
            for each in self.bridges.get(part, ())
        }
        for name in names:
            relation = self.by_id.get(name)
            below = self.results.get(relation) if relation else bridges.get(name)
            names += [other for other in (below.cites if below else ()) if other not in names]
            if relation and below and below.verdict != Verdict.PROVED:
                beneath += [relation] if self.chain_of[relation].proof_of is chain.statement_of else []
        claim = variant.step.as_fact()
        supposed = {stated: Judged(variant, result, is_particular=True)}
        for relation, judged in self._in_reading(beneath, variant.choices).items():
            step = replace(judged.variant.step, reasons=(), assumed=False, context=(claim,))
            if judge(for_proof(leaning(relation, step, supposed).step)).verdict != Verdict.PROVED:
                return False
        return bool(beneath)

    def _citations(
        self, relation: Relation, choices: Sequence[str], doubts: list[str]
    ) -> tuple[tuple[Reason, ...], dict[Relation, Judged]]:
        """What `by \\eqref` names: the general results as reasons, and the particular ones."""
        reasons, particular = [], dict[Relation, Judged]()
        for citation in self.graph.supports[relation].citations:
            usable = self._in_reading(self._usable(citation.relations), choices)
            if any(not each.variants or each.is_asymptotic for each in citation.relations):
                doubts.append(f"it cites `{citation.label}`, which could not be read")
            particular |= {each: judged for each, judged in usable.items() if judged.is_particular}
            facts = (as_fact(judged.result) for judged in usable.values() if not judged.is_particular)
            reasons += [Reason(fact.name, citation.values, fact) for fact in facts]
        return tuple(reasons), particular

    def _proof(self, relation: Relation) -> tuple[list[Relation], tuple[Fact, ...]]:
        """For a theorem's statement: the steps of its proof, and what is proved across the false ones."""
        parts = self.graph.supports[relation].proof
        steps = self._usable([each for part in parts for each in part.relations])
        return steps, tuple(as_fact(bridge) for part in parts for bridge in self.bridges[part])

    def _earlier(self, relation: Relation) -> list[Relation]:
        """The results that the text around it refers to, and the nearby ones that speak of its terms."""
        supports, chain = self.graph.supports[relation], self.chain_of[relation]

        def applies(other: Relation, is_cited: bool) -> bool:
            """What is true only of particular quantities may have been true only in its own case, or theorem."""
            theirs = self.chain_of[other]
            theorem = theirs.statement_of or theirs.proof_of
            if not self._is_particular(other):
                return True
            if not is_cited:
                return theirs.passage == chain.passage
            return theorem in (None, chain.statement_of or chain.proof_of) or other.reach.is_portable

        def adds(link: Relation) -> bool:
            """The link before it always shares a side with it, and seldom helps."""
            claims = (each.variants[0].step.claim for each in (link, relation))
            return self._is_particular(link) or shared_sides(*claims) > 1

        cited = (each for each in supports.referenced if applies(each, True))
        close = (each for each in supports.close if applies(each, False))
        return self._usable([*cited, *close, *filter(adds, supports.links)])

    def _constraints(self, relation: Relation) -> list[str]:
        """An earlier display that is not true of all values says something about its names."""
        sharing = self.graph.supports[relation].sharing
        unsure = [each for each in sharing if self._is_particular(each) or not each.variants or each.is_asymptotic]
        return [f"line {each.place.line} says more about its names" for each in unsure[-1:]]

    def _chain(self, chain: Chain, judge: Judge) -> None:
        """Whether its two ends compare, for a report or after a false step; and whether it recovers from that step."""
        results = [self.results.get(relation) for relation in chain.relations]
        shown = [self.readings[each][0].variant for each in chain.relations if each in self.readings]
        steps = [] if any(each.is_asymptotic for each in chain.relations) else [each.step for each in shown]
        false = [n for n, result in enumerate(results) if result and result.verdict == Verdict.REFUTED]
        proved: list[Result] = []
        self.ends.pop(chain, None)
        is_shown = not (chain.statement_of or chain.proof_of or chain.relations[0].is_inline) and all(
            each and each.verdict == Verdict.PROVED for each in results
        )
        if (false or is_shown) and len(steps) == len(results) > 1 and (whole := overall(steps)):
            usable = [each for each in self._usable(chain.relations) if not self._is_particular(each)]
            for position in false if len(steps) > 2 else ():
                proved += _bridge(steps, position, judge)
            links = self._in_reading(usable, [choice for each in shown for choice in each.choices])
            whole = leaning(chain.relations[0], replace(whole, context=tuple(map(as_fact, proved))), links).step
            ends = judge(whole)
            if false and any(len(each.open_variants) > 1 for each in chain.relations):
                ends = replace(ends, verdict=Verdict.UNKNOWN)  # that was one reading of several
            if ends.verdict == Verdict.PROVED:
                proved.append(ends)
                self.ends[chain] = whole
            is_plain = not any(each.doubts or len(each.variants) > 1 for each in chain.relations)
            outcome = {
                Verdict.PROVED: "survives: it is proved",
                Verdict.TESTED: "may survive: it passed the numeric tests",
                Verdict.REFUTED: "is false too" if is_plain else "is false as read",
            }.get(ends.verdict, "could not be decided")
            for relation in (chain.relations[position] for position in false):
                result = self.results[relation]
                note = f"the chain's end-to-end claim, {to_plain(whole.claim)}, {outcome}"
                self.results[relation] = with_message(result, result.findings, note)
        self.bridges[chain] = proved


def _weighing(relation: Relation, failed: Result, doubts: Sequence[str], judge: Judge, is_glance: bool) -> Judge:
    """A failure that is in doubt stays undecided, so further questions about it only choose the message."""
    if doubts and is_glance:
        return lambda step: failed
    if doubts and (relation.blobs or relation.unknowns):
        return lambda step: judge(with_effort(step, QUICK))
    return judge


def _bridge(steps: list[Step], position: int, judge: Judge) -> list[Result]:
    """A proof that passes over a false step, to the next line or from the one before."""
    for start in (position, position - 1):
        if 0 <= start < len(steps) - 1 and (across := overall(steps[start : start + 2])):
            result = judge(across)
            if result.verdict == Verdict.PROVED:
                return [result]
    return []
