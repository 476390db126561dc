"""Checking a LaTeX file: one result for each relation symbol, each step with the results that it may lean on."""

import itertools
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from graphlib import TopologicalSorter
from pathlib import Path

from ..language.errors import Place
from ..language.plain import to_plain
from ..language.statements import Block, Derivation, Fact, Reason, Step, lone_claim
from ..language.terms import Term, node
from ..readers.latex import read_paper
from ..readers.latex.outline import Frame
from ..readers.latex.paper import Chain, Paper, Relation
from .paper_policy import FAILED, Judging, assuming, explained, judge_readings, weigh_failure, with_message
from .results import Result, Run, Skipped, Verdict

JudgeSteps = Callable[[Sequence[Step]], list[Result]]
# A task yields a step to have it judged, or a relation or chain to wait until that is settled.
_Task = Generator[Step | Relation | Chain, Result, None]
_NEARBY = 8  # earlier steps that a step may use without citing them
_SUGGESTIONS = 20


def check_paper(
    path: Path,
    judge_steps: JudgeSteps,
    *,
    root: Path | None = None,
    main: Path | None = None,
    hypotheses: Path | None = None,
) -> Run:
    """`judge_steps` gives one result for each step, in order, and is called several times."""
    return _Check(read_paper(path, root=root, main=main, hypotheses=hypotheses), judge_steps).run()


def suggest(
    path: Path,
    judge_steps: JudgeSteps,
    *,
    root: Path | None = None,
    main: Path | None = None,
    hypotheses: Path | None = None,
) -> list[str]:
    """The comments that bear on the most unproved steps, as lines of a hypotheses file."""
    check = _Check(read_paper(path, root=root, main=main, hypotheses=hypotheses), judge_steps)
    check.run()
    counts: Counter[tuple[object, str]] = Counter()
    first: dict[tuple[object, str], Place] = {}
    for chain in check.paper.chains:
        for relation in (each for each in chain.relations if check.results[each].verdict != Verdict.PROVED):
            for advice in (*relation.advice, *(f"given {to_plain(each)}" for each in check.mended.get(relation, ()))):
                scope = None if advice.startswith("read") else chain.statement_of or chain.proof_of or chain.section
                counts[scope, advice] += 1
                first.setdefault((scope, advice), chain.start)
    return [
        f"{first[key].file}:{first[key].line}: % sb: {key[1]} % {count} step{'s' * (count > 1)}"
        for key, count in counts.most_common(_SUGGESTIONS)
    ]


def _overall(relations: Sequence[Relation], steps: Sequence[Step]) -> Step | None:
    """The relation between the two ends of consecutive links."""
    claims = [step.claim for step in steps]
    used = {claim.op for claim in claims}
    if not (used <= {"eq", "le", "lt"} or used <= {"eq", "ge", "gt"}):
        return None
    if any(claim.args[1] != following.args[0] for claim, following in itertools.pairwise(claims)):
        return None
    op = next(op for op in ("lt", "gt", "le", "ge", "eq") if op in used)
    given = dict.fromkeys(hypothesis for step in steps for hypothesis in step.given)
    name = f"{relations[0].id} to {relations[-1].id}"
    return lone_claim(name, given, node(op, claims[0].args[0], claims[-1].args[1]), relations[0].place)


def _fact(result: Result) -> Fact:
    """A proved step needs only those grants of finiteness that its proof used."""
    assert result.step is not None
    step = result.step
    is_traced = result.verdict == Verdict.PROVED and set(result.hypotheses_used) <= set(step.hypotheses)
    granted = tuple(each for each in step.granted if each in result.hypotheses_used or not is_traced)
    return Fact(step.id, step.given + granted, step.claim, f"line {step.place.line}")


class _Check:
    def __init__(self, paper: Paper, judge_steps: JudgeSteps) -> None:
        self.paper, self.judge_steps = paper, judge_steps
        self.results: dict[Relation, Result] = {}
        self.mended: dict[Relation, tuple[Term, ...]] = {}  # the conditions under which a failed step holds
        self.particular: set[Relation] = set()  # false of all values, but perhaps true of what the names stand for
        self.bridges: dict[Chain, list[Result]] = {}  # what is proved across a chain's failed steps
        self.proofs: dict[Frame | None, list[Chain]] = {}
        self.order = {chain: position for position, chain in enumerate(paper.chains)}
        self.chain_of = {relation: chain for chain in paper.chains for relation in chain.relations}
        for chain in paper.chains:
            self.proofs.setdefault(chain.proof_of, []).append(chain)

    def run(self) -> Run:
        tasks: list[_Task] = []
        earlier: dict[tuple[Frame, Frame | None], list[Relation]] = {}
        for chain in self.paper.chains:
            nearby = earlier.setdefault((chain.section, chain.proof_of or chain.statement_of), [])
            tasks += [self._relation(relation, chain, nearby[-_NEARBY:]) for relation in chain.relations]
            tasks.append(self._chain(chain))
            nearby += [] if chain.statement_of or chain.is_tentative else chain.relations
        self._drive(tasks)
        extra = [result for results in self.bridges.values() for result in results]
        linked = _linked([*(self.results[relation] for relation in self.paper.relations), *extra])
        results, cited = linked[: len(linked) - len(extra)], linked[len(linked) - len(extra) :]
        used = {name for result in results for name in result.cites}
        skipped = tuple(Skipped(place, why) for place, why in self.paper.skipped)
        return Run(tuple(results), self._derivations(), skipped, cited=tuple(each for each in cited if each.id in used))

    def _drive(self, tasks: list[_Task]) -> None:
        """Judges together all that the tasks ask for. When they wait on each other, the first goes on without."""
        waiting: dict[Relation | Chain, list[_Task]] = {}
        ready: list[tuple[_Task, Result | None]] = [(task, None) for task in reversed(tasks)]
        asked: list[tuple[_Task, Step]] = []
        while ready or asked or waiting:
            if not ready and asked:
                results = self.judge_steps([step for _, step in asked])
                ready, asked = [(task, result) for (task, _), result in zip(asked, results, strict=True)][::-1], []
            elif not ready:
                settled = [each for each in waiting if each in self.results or each in self.bridges]
                for each in settled or [next(iter(waiting))]:
                    ready += [(task, None) for task in waiting.pop(each)]
            task, answer = ready.pop()
            try:
                wanted = task.send(answer)  # type: ignore[arg-type]
            except StopIteration:
                continue
            if isinstance(wanted, Step):
                asked.append((task, wanted))
            elif wanted in self.results or wanted in self.bridges:
                ready.append((task, None))
            else:
                waiting.setdefault(wanted, []).append(task)

    def _usable(self, relations: Sequence[Relation]) -> Generator[Relation, Result, list[Relation]]:
        """Waits for them, and returns those that are settled and have not failed."""
        yield from relations
        settled = (each for each in relations if each in self.results)
        return [each for each in settled if self.results[each].step and self.results[each].verdict not in FAILED]

    def _leaning(self, step: Step, relations: Sequence[Relation]) -> Step:
        """A general result is a fact to instantiate. One about particular quantities is a hypothesis."""
        facts, hypotheses = [], []
        for relation in relations:
            result = self.results[relation]
            assert result.step is not None
            if relation not in self.particular:
                facts.append(_fact(result))
            elif all(
                each in step.given
                for each in result.step.given
                if not each.free <= result.step.claim.free - step.claim.free
            ):
                hypotheses += [*result.step.given, result.step.claim]
        return replace(assuming(step, hypotheses), context=(*step.context, *facts))

    def _citing(self, result: Result, step: Step, relations: Sequence[Relation]) -> Result:
        """Counts an earlier step that was given as a hypothesis among the results that the proof cites."""
        claims = {each.id: self.results[each].step.claim for each in relations if each in self.particular}  # type: ignore[union-attr]
        judged = result.step.hypotheses if result.step else ()
        is_traced = result.verdict == Verdict.PROVED and set(result.hypotheses_used) <= set(judged)
        used = [
            name
            for name, claim in claims.items()
            if claim in (result.hypotheses_used if is_traced else judged) and claim not in step.given
        ]
        return replace(result, cites=(*result.cites, *used))

    def _relation(self, relation: Relation, chain: Chain, nearby: list[Relation]) -> _Task:
        if not relation.variants:
            message = f"not read: {relation.problem}"
            self.results[relation] = Result(relation.id, relation.place, Verdict.UNKNOWN, None, relation.text, message)
            return
        steps, doubts = [variant.step for variant in relation.variants], list(relation.doubts)
        support: list[Relation] = []
        for label, values in relation.cites:
            cited = [each for each in self.paper.labels.get(label, ()) if each is not relation]
            usable = yield from self._usable(cited)
            doubts += [f"it cites `{label}`, which could not be read" for each in cited if not each.variants][:1]
            support += [each for each in usable if each in self.particular]
            facts = [_fact(self.results[each]) for each in usable if each not in self.particular]
            reasons = tuple(Reason(fact.name, values, fact) for fact in facts)
            steps = [replace(step, reasons=step.reasons + reasons) for step in steps]
        for part in self.proofs.get(chain.statement_of, ()) if chain.statement_of else ():
            yield part
            support += yield from self._usable(part.relations)
            bridges = tuple(map(_fact, self.bridges.get(part, ())))
            steps = [replace(step, context=step.context + bridges) for step in steps]
        general = [each for each in support if each not in self.particular or relation.cites]
        result = yield from judge_readings(relation, [self._leaning(step, general) for step in steps])
        result = self._citing(result, steps[0], general)
        if result.verdict in FAILED:
            if not relation.is_annotated:
                doubts += yield from self._constraints(relation, nearby)
            result, self.mended[relation] = yield from weigh_failure(relation, result, doubts)
            if result.verdict == Verdict.UNKNOWN:
                self.particular.add(relation)
        if result.verdict in (Verdict.TESTED, Verdict.UNKNOWN):
            referred = [each for label in chain.references for each in self.paper.labels.get(label, ())]
            earlier = [each for each in referred if self._may_use(chain, self.chain_of[each])]
            more = [each for each in (yield from self._usable([*earlier, *nearby])) if each.names & relation.names]
            if more or len(general) < len(support):
                support = list(dict.fromkeys([*support, *more]))
                second = yield self._leaning(steps[0], support)
                if second.verdict == Verdict.PROVED:
                    named = f"reading {', '.join(relation.variants[0].choices)}" if len(steps) > 1 else ""
                    result = with_message(self._citing(second, steps[0], support), named, second.message)
        if relation.opaque and result.verdict == Verdict.UNKNOWN:
            self.particular.add(relation)
        self.results[relation] = explained(relation, result)

    def _may_use(self, chain: Chain, other: Chain) -> bool:
        """Only what comes earlier, and is neither a goal nor the theorem that is being proved."""
        is_own_theorem = chain.proof_of is not None and other.statement_of is chain.proof_of
        return self.order[other] < self.order[chain] and not other.is_tentative and not is_own_theorem

    def _constraints(self, relation: Relation, nearby: list[Relation]) -> Generator[Relation, Result, list[str]]:
        """An earlier display that is not true of all values says something about its names."""
        sharing = [each for each in nearby if (each.names & relation.names) - {"e", "pi"}]
        yield from sharing
        unsure = [each for each in sharing if each in self.particular or not each.variants]
        return [f"line {each.place.line} says more about its names" for each in unsure[-1:]]

    def _chain(self, chain: Chain) -> _Task:
        """When a step is false: whether the chain recovers on the next line, and whether its two ends still compare."""
        yield from chain.relations
        results = [self.results.get(relation) for relation in chain.relations]
        steps = [relation.variants[0].step for relation in chain.relations if relation.variants]
        false = [n for n, result in enumerate(results) if result and result.verdict == Verdict.REFUTED]
        proved: list[Result] = []
        if false and len(steps) == len(results) > 1 and (whole := _overall(chain.relations, steps)):
            usable = [each for each in (yield from self._usable(chain.relations)) if each not in self.particular]
            for position in false if len(steps) > 2 else ():
                proved += yield from self._bridge(chain, steps, position)
            ends = yield replace(
                self._leaning(whole, usable), context=self._leaning(whole, usable).context + tuple(map(_fact, proved))
            )
            proved += [ends] if ends.verdict == Verdict.PROVED else []
            is_plain = not any(each.doubts or len(each.variants) > 1 for each in chain.relations)
            outcome = {
                Verdict.PROVED: "survives: it is proved",
                Verdict.TESTED: "may survive: it passed the numeric tests",
                Verdict.REFUTED: "is false too" if is_plain else "is false as read",
            }.get(ends.verdict, "could not be decided")
            for relation in (chain.relations[position] for position in false):
                result = self.results[relation]
                note = f"the chain's end-to-end claim, {to_plain(whole.claim)}, {outcome}"
                self.results[relation] = with_message(result, result.message, note)
        self.bridges[chain] = proved

    def _bridge(self, chain: Chain, steps: list[Step], position: int) -> Judging[list[Result]]:
        for start in (position, position - 1):
            if 0 <= start < len(steps) - 1 and (
                across := _overall(chain.relations[start : start + 2], steps[start : start + 2])
            ):
                result = yield across
                if result.verdict == Verdict.PROVED:
                    return [result]
        return []

    def _derivations(self) -> tuple[Derivation, ...]:
        """One for each theorem, and one for each chain outside them. The last relation stands as its conclusion."""
        groups: dict[Frame | Chain, list[Chain]] = {}
        for chain in self.paper.chains:
            groups.setdefault(chain.statement_of or chain.proof_of or chain, []).append(chain)
        derivations = []
        for owner, chains in groups.items():
            lines = [
                (chain, [step for each in chain.relations if (step := self.results[each].step)]) for chain in chains
            ]
            stated = [steps for chain, steps in lines if chain.statement_of and steps] or [
                steps for _, steps in lines if steps
            ]
            if not stated:
                continue
            conclusion = stated[-1][-1]
            blocks = []
            for chain, steps in lines:
                if rest := tuple(step for step in steps if step is not conclusion):
                    is_chain = _overall(chain.relations, rest) is not None
                    blocks += [Block(rest, is_chain=True)] if is_chain else [Block((step,)) for step in rest]
            is_theorem = isinstance(owner, Frame) and owner.is_statement
            title, kind = (
                (_words(owner.title), owner.kind) if isinstance(owner, Frame) and is_theorem else ("", "claim")
            )
            source = f"{Path(chains[0].start.file).name}, line {chains[0].start.line}"
            derivations.append(Derivation(conclusion, tuple(blocks), title, kind, source))
        return tuple(derivations)


def _words(latex: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    try:
        return LatexNodes2Text().latex_to_text(latex) if "\\" in latex or "$" in latex else latex
    except (
        AttributeError,
        IndexError,
        KeyError,
        TypeError,
        ValueError,
    ):  # it trips over macros without their arguments
        return latex


def _linked(results: list[Result]) -> list[Result]:
    """Fills `rests_on`, `axioms` and `trusted` through the cited results, which were all settled first."""
    by_id = {result.id: result for result in results}
    order = TopologicalSorter({result.id: [name for name in result.cites if name in by_id] for result in results})
    for name in order.static_order():
        result = by_id[name]
        below = [by_id[other] for other in result.cites if other in by_id]
        weak = [
            *(each.id for each in below if each.verdict != Verdict.PROVED),
            *(other for each in below for other in each.rests_on),
        ]
        by_id[name] = replace(
            result,
            rests_on=tuple(dict.fromkeys(weak)),
            axioms=tuple(sorted(set(result.axioms).union(*(each.axioms for each in below)))),
            trusted=tuple(sorted(set(result.trusted).union(*(each.trusted for each in below)))),
        )
    return [by_id[result.id] for result in results]
