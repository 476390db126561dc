"""Checking a LaTeX file: one result for each relation symbol, each step with the results that it may lean on."""

import re
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

from ...language.errors import Place
from ...language.plain import to_plain
from ...language.statements import Block, Derivation, Fact, Reason, Step
from ...language.terms import Term
from ...readers.latex import read_paper
from ...readers.latex.document.scopes import Frame
from ...readers.latex.elaborate.variants import Standing, Variant
from ...readers.latex.paper import BadComments, Chain, Paper
from ...readers.latex.relations import Relation
from ...readers.latex.syntax.asymptotics import CONSTANT
from ..findings import Finding, Kind, noted
from ..results import Result, Run, Skipped, TheoremResult, Verdict
from .context import as_fact, as_hypotheses, assuming, bears_on, linked, needed, overall
from .policy import FAILED, Judging, T, explained, weigh_failure, with_message
from .readings import Asking, Judged, judge_readings
from .theorems import theorem_result

JudgeSteps = Callable[[Sequence[Step]], list[Result]]
_Task: TypeAlias = Asking[None]
_Waiting: TypeAlias = Generator[Relation | Chain, Result, T]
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
    try:
        paper = read_paper(path, root=root, main=main, hypotheses=hypotheses)
    except BadComments as bad:
        return Run((), errors=bad.errors)
    return _Check(paper, judge_steps).run()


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
            for advice in (*relation.advice, *(f"given {_as_typed(each)}" for each in check.mended.get(relation, ()))):
                scope = None if advice.startswith("read") else chain.statement_of or chain.proof_of or chain.section
                counts[scope, advice] += 1
                first.setdefault((scope, advice), chain.start)
    return [
        f"{first[key].file}:{first[key].line}: % sb: {key[1]} % {count} step{'s' * (count > 1)}"
        for key, count in counts.most_common(_SUGGESTIONS)
    ]


def _as_typed(condition: Term) -> str:
    """An opaque part as the LaTeX that it stands for."""
    return re.sub("⟦|⟧'*", "", to_plain(condition))


def _bridge(steps: list[Step], position: int) -> Judging[list[Result]]:
    """A proof that passes over a false step, to the next line or from the one before."""
    for start in (position, position - 1):
        if 0 <= start < len(steps) - 1 and (across := overall(steps[start : start + 2])):
            result = yield across
            if result.verdict == Verdict.PROVED:
                return [result]
    return []


class _Check:
    def __init__(self, paper: Paper, judge_steps: JudgeSteps) -> None:
        self.paper, self.judge_steps = paper, judge_steps
        self.results: dict[Relation, Result] = {}
        self.readings: dict[Relation, list[Judged]] = {}  # those that were judged, with the one that is shown first
        self.mended: dict[Relation, tuple[Term, ...]] = {}  # the conditions under which a failed step holds
        self.particular: set[Relation] = set()  # false of all values, but perhaps true of what the names stand for
        self.bridges: dict[Chain, list[Result]] = {}  # what is proved across a chain's failed steps
        self.ends: dict[Chain, Step] = {}  # each end-to-end claim that is proved
        self.proofs: dict[Frame | None, list[Chain]] = {}
        self.order = {chain: position for position, chain in enumerate(paper.chains)}
        self.chain_of = {relation: chain for chain in paper.chains for relation in chain.relations}
        self.by_id = {relation.id: relation for relation in self.chain_of}
        for chain in paper.chains:
            self.proofs.setdefault(None if chain.relations[0].is_inline else chain.proof_of, []).append(chain)

    def run(self) -> Run:
        tasks: list[_Task] = []
        earlier: dict[tuple[Frame, Frame | None], list[Relation]] = {}
        for chain in self.paper.chains:
            nearby = earlier.setdefault((chain.section, chain.proof_of or chain.statement_of), [])
            tasks += [self._relation(relation, chain, nearby[-_NEARBY:]) for relation in chain.relations]
            tasks.append(self._chain(chain))
            nearby += [] if chain.statement_of or chain.relations[0].is_inline else chain.relations
        self._drive(tasks)
        extra = [result for results in self.bridges.values() for result in results]
        complete = linked([*(self.results[relation] for relation in self.paper.relations), *extra])
        results, cited = complete[: len(complete) - len(extra)], complete[len(complete) - len(extra) :]
        passing = {each.id for each in self.paper.relations if each.is_inline and not self.chain_of[each].statement_of}
        undecided = [each for each in results if each.id in passing and each.verdict not in (Verdict.PROVED, *FAILED)]
        skipped = tuple(Skipped(*each, each in self.paper.outside) for each in self.paper.skipped)
        skipped += tuple(Skipped(each.place, "inline, and not decided") for each in undecided)
        left_out = {each.id for each in undecided}
        results = [
            replace(each, is_inline=self.by_id[each.id].is_inline) for each in results if each.id not in left_out
        ]
        by_id = {result.id: result for result in complete}
        theorems = {
            frame: TheoremResult(stated.label, _words(frame.title), frame.place, theorem_result(stated, by_id))
            for frame, stated in self.paper.theorems.items()
        }
        return Run(
            tuple(results),
            self._derivations(theorems),
            skipped,
            cited=tuple(cited),
            errors=tuple(self.paper.errors),
            theorems=tuple(sorted(theorems.values(), key=lambda each: (each.place.file, each.place.line))),
        )

    def _drive(self, tasks: list[_Task]) -> None:
        """Judges together all that the tasks ask for. When they wait on each other, the first goes on without."""
        waiting: dict[Relation | Chain, list[_Task]] = {}
        ready: list[tuple[_Task, Result | None]] = [(task, None) for task in reversed(tasks)]
        asked: list[tuple[_Task, Step]] = []
        while ready or asked or waiting:
            if not ready and asked:
                results = self.judge_steps([step for _, step in asked])
                ready += reversed([(task, result) for (task, _), result in zip(asked, results, strict=True)])
                asked = []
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

    def _usable(self, relations: Sequence[Relation]) -> _Waiting[list[Relation]]:
        """Waits for them, and returns those that are settled and have not failed."""
        yield from relations
        settled = (each for each in relations if each in self.results)
        return [each for each in settled if self.results[each].step and not self._is_false(each)]

    def _is_false(self, relation: Relation) -> bool:
        """It has failed, and no unread text or unknown operation could save it."""
        has_failed = relation in self.readings and all(
            each.has_failed and not each.is_proved for each in self.readings[relation]
        )
        is_explained = relation.has_unread or relation.opaque or self.mended.get(relation)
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

    def _leaning(self, step: Step, earlier: dict[Relation, Judged]) -> Step:
        """A general result is a fact to instantiate. One about particular quantities is a hypothesis."""
        facts = (as_fact(each.result) for each in earlier.values() if not each.is_particular)
        particular = (each.variant.step for each in earlier.values() if each.is_particular)
        hypotheses = [term for other in particular for term in as_hypotheses(other, step)]
        return replace(assuming(step, hypotheses), context=(*step.context, *facts))

    def _citing(self, result: Result, step: Step, earlier: dict[Relation, Judged]) -> Result:
        """Counts an earlier step that was given as a hypothesis among the results that the proof cites."""
        added = [each for each in (result.step.given if result.step else ()) if each not in step.given]
        used = needed(result, added)
        cited = (each.result.id for each in earlier.values() if each.is_particular and each.variant.step.claim in used)
        return replace(result, cites=(*result.cites, *cited))

    def _relation(self, relation: Relation, chain: Chain, nearby: list[Relation]) -> _Task:
        if not relation.variants:
            unread = (Finding(Kind.NOT_READ, text=relation.problem, place=relation.problem_place),)
            self.results[relation] = Result(relation.id, relation.place, Verdict.UNKNOWN, None, relation.text, unread)
            return
        result, judged = yield from judge_readings(relation, partial(self._reading, relation, chain, nearby))
        if relation.is_asymptotic and result.verdict != Verdict.PROVED:
            message = f"it is asymptotic, and no proof was found with the constant {CONSTANT}"
            self.results[relation] = Result(
                relation.id, relation.place, Verdict.UNKNOWN, None, relation.text, noted(message)
            )
            return
        if judged[0].is_particular:
            self.particular.add(relation)
        self.readings[relation], self.mended[relation] = judged, judged[0].mended
        self.results[relation] = explained(relation, result)

    def _reading(self, relation: Relation, chain: Chain, nearby: list[Relation], variant: Variant) -> Asking[Judged]:
        """The verdict in one reading, with the earlier results taken in the same."""
        doubts = list(relation.doubts)
        reasons, cited = yield from self._citations(relation, chain, variant, doubts)
        proof, bridges = yield from self._proof(chain)
        step = replace(variant.step, reasons=variant.step.reasons + reasons, context=bridges)
        whole = self._in_reading(proof, variant.choices)
        support = cited | {each: judged for each, judged in whole.items() if not judged.is_particular}
        first = self._leaning(step, support)
        if undetermined := relation.undetermined(first):
            findings = (Finding(Kind.UNDETERMINED, text=undetermined[0]),)
            result = Result(relation.id, relation.place, Verdict.UNKNOWN, step, to_plain(step.claim), findings)
        else:
            result = self._citing((yield first), step, support)
            if (yield from self._is_circular(chain, variant, result)):
                result = yield replace(step, context=())
        if relation.is_asymptotic and result.verdict != Verdict.PROVED:
            return Judged(variant, replace(result, verdict=Verdict.UNKNOWN))
        has_failed, mended = result.verdict in FAILED, tuple[Term, ...]()
        if has_failed:
            if not relation.is_annotated:
                doubts += yield from self._constraints(relation, nearby)
            result, mended = yield from weigh_failure(relation, result, doubts)
        if result.verdict in (Verdict.TESTED, Verdict.UNKNOWN):
            earlier = yield from self._earlier(relation, chain, nearby)
            wider = support | whole | self._in_reading(earlier, variant.choices)
            again = self._leaning(step, wider)
            if again != first and not relation.undetermined(again):
                second = self._citing((yield again), step, wider)
                if (yield from self._is_circular(chain, variant, second)):
                    result = with_message(result, result.findings, "its proof only repeats it")
                elif second.verdict == Verdict.PROVED:
                    result = second
        is_particular = (has_failed or bool(relation.opaque)) and (
            result.verdict == Verdict.UNKNOWN or (result.step is not None and result.step.given != step.given)
        )
        return Judged(variant, result, has_failed, is_particular, mended)

    def _is_circular(self, chain: Chain, variant: Variant, result: Result) -> Judging[bool]:
        """Whether a theorem's claim is proved from unproved steps of its proof that say no more than it does."""
        if not chain.statement_of or result.verdict != Verdict.PROVED:
            return False
        beneath, names = list[Relation](), list(result.cites)
        bridges = {
            each.id: each for part in self.proofs.get(chain.statement_of, ()) for each in self.bridges.get(part, ())
        }
        for name in names:
            relation = self.by_id.get(name)
            below = self.results.get(relation) if relation else bridges.get(name)
            names += [other for other in (below.cites if below else ()) if other not in names]
            if relation and below and below.verdict != Verdict.PROVED:
                beneath += [relation] if self.chain_of[relation].proof_of is chain.statement_of else []
        claim = as_fact(replace(result, step=variant.step))
        for judged in self._in_reading(beneath, variant.choices).values():
            step = replace(judged.variant.step, reasons=(), assumed=False, context=(claim,))
            if (yield assuming(step, as_hypotheses(variant.step, step))).verdict != Verdict.PROVED:
                return False
        return bool(beneath)

    def _citations(
        self, relation: Relation, chain: Chain, variant: Variant, doubts: list[str]
    ) -> _Waiting[tuple[tuple[Reason, ...], dict[Relation, Judged]]]:
        """What `by \\eqref` names: the general results as reasons, and the particular ones."""
        reasons, particular = [], dict[Relation, Judged]()
        for label, values in relation.cites:
            labelled = (each for each in self.paper.labels.get(label, ()) if each is not relation)
            cited = [each for each in labelled if not _is_proving(chain, self.chain_of[each])]
            usable = self._in_reading((yield from self._usable(cited)), variant.choices)
            doubts += [
                f"it cites `{label}`, which could not be read"
                for each in cited
                if not each.variants or each.is_asymptotic
            ][:1]
            particular |= {each: judged for each, judged in usable.items() if judged.is_particular}
            facts = (as_fact(judged.result) for judged in usable.values() if not judged.is_particular)
            reasons += [Reason(fact.name, values, fact) for fact in facts]
        return tuple(reasons), particular

    def _proof(self, chain: Chain) -> _Waiting[tuple[list[Relation], tuple[Fact, ...]]]:
        """For a theorem's statement: the steps of its proof, and what is proved across the false ones."""
        parts = self.proofs.get(chain.statement_of, []) if chain.statement_of else []
        yield from parts
        steps = yield from self._usable([relation for part in parts for relation in part.relations])
        return steps, tuple(as_fact(bridge) for part in parts for bridge in self.bridges.get(part, ()))

    def _earlier(self, relation: Relation, chain: Chain, nearby: list[Relation]) -> _Waiting[list[Relation]]:
        """The results that the text around it refers to, and the nearby ones that speak of its terms."""
        labelled = (each for label in chain.references for each in self.paper.labels.get(label, ()))
        step = relation.variants[0].step
        settled = (each for each in nearby if not self.chain_of[each].is_tentative)
        close = (each for each in settled if each.variants and bears_on(each.variants[0].step, step))
        cited = [each for each in labelled if self._may_use(chain, self.chain_of[each])]
        usable = yield from self._usable([*cited, *close])
        # What is true only of particular quantities may have been true only in its own case.
        is_lasting = (each in cited or self.chain_of[each].passage == chain.passage for each in usable)
        return [each for each, lasts in zip(usable, is_lasting, strict=True) if lasts or each not in self.particular]

    def _may_use(self, chain: Chain, other: Chain) -> bool:
        """Only what comes earlier, and is neither a goal nor the theorem that is being proved."""
        return self.order[other] < self.order[chain] and not other.is_tentative and not _is_proving(chain, other)

    def _constraints(self, relation: Relation, nearby: list[Relation]) -> _Waiting[list[str]]:
        """An earlier display that is not true of all values says something about its names."""
        sharing = [each for each in nearby if (each.names & relation.names) - {"e", "pi"}]
        yield from sharing
        unsure = [each for each in sharing if each in self.particular or not each.variants or each.is_asymptotic]
        return [f"line {each.place.line} says more about its names" for each in unsure[-1:]]

    def _chain(self, chain: Chain) -> _Task:
        """Whether its two ends compare, for a report or after a false step; and whether it recovers from that step."""
        yield from chain.relations
        results = [self.results.get(relation) for relation in chain.relations]
        shown = [self.readings[each][0].variant for each in chain.relations if each in self.readings]
        steps = [] if any(each.is_asymptotic for each in chain.relations) else [each.step for each in shown]
        false = [n for n, result in enumerate(results) if result and result.verdict == Verdict.REFUTED]
        proved: list[Result] = []
        is_shown = not (chain.statement_of or chain.proof_of or chain.relations[0].is_inline) and all(
            each and each.verdict == Verdict.PROVED for each in results
        )
        if (false or is_shown) and len(steps) == len(results) > 1 and (whole := overall(steps)):
            usable = [each for each in (yield from self._usable(chain.relations)) if each not in self.particular]
            for position in false if len(steps) > 2 else ():
                proved += yield from _bridge(steps, position)
            links = self._in_reading(usable, [choice for each in shown for choice in each.choices])
            whole = self._leaning(replace(whole, context=tuple(map(as_fact, proved))), links)
            ends = yield whole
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

    def _derivations(self, theorems: dict[Frame, TheoremResult]) -> tuple[Derivation, ...]:
        """One for each displayed statement with its proof, and one for each other chain whose two ends are proved."""
        stated: dict[Frame, list[Chain]] = {}
        for chain in self.paper.chains:
            if chain.statement_of and self._steps(chain):
                stated.setdefault(chain.statement_of, []).append(chain)
        derivations = []
        for chain in self.paper.chains:
            source = f"{Path(chain.start.file).name}, line {chain.start.line}"
            if (theorem := chain.statement_of) in stated and theorem and chain is stated[theorem][-1]:
                conclusion = theorems[theorem].result.step
                assert conclusion is not None
                parts = map(self._steps, (*stated[theorem][:-1], *self.proofs.get(theorem, ()), chain))
                blocks = tuple(
                    block for steps in parts for block in _blocks([each for each in steps if each is not conclusion])
                )
                derivations.append(Derivation(conclusion, blocks, theorems[theorem].title, theorem.kind, source))
            elif (whole := self.ends.get(chain)) and chain.proof_of not in stated and not theorem:
                derivations.append(Derivation(whole, _blocks(self._steps(chain)), kind="claim", source=source))
        return tuple(derivations)

    def _steps(self, chain: Chain) -> list[Step]:
        return [step for each in chain.relations if (step := self.results[each].step)]


def _is_proving(chain: Chain, other: Chain) -> bool:
    return chain.proof_of is not None and other.statement_of is chain.proof_of


def _blocks(steps: list[Step]) -> tuple[Block, ...]:
    if steps and overall(steps):
        return (Block(tuple(steps), is_chain=True),)
    return tuple(Block((step,)) for step in steps)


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
