"""Checking a LaTeX file: one result for each relation symbol, each step with the results that it may lean on."""

import re
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from ..language.errors import Place
from ..language.plain import to_plain
from ..language.statements import Block, Derivation, Fact, Reason, Step
from ..language.terms import Term
from ..readers.latex import read_paper
from ..readers.latex.asymptotics import CONSTANT
from ..readers.latex.paper import Chain, Paper
from ..readers.latex.relations import Relation
from ..readers.latex.roles import Frame
from .paper_context import as_fact, as_hypotheses, assuming, bears_on, linked, needed, overall
from .paper_policy import FAILED, Judging, T, explained, judge_readings, weigh_failure, with_message
from .results import Result, Run, Skipped, Verdict

JudgeSteps = Callable[[Sequence[Step]], list[Result]]
# A task yields a step to have it judged, or a relation or chain to wait until that is settled.
_Task = Generator[Step | Relation | Chain, Result, None]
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
        self.mended: dict[Relation, tuple[Term, ...]] = {}  # the conditions under which a failed step holds
        self.particular: set[Relation] = set()  # false of all values, but perhaps true of what the names stand for
        self.bridges: dict[Chain, list[Result]] = {}  # what is proved across a chain's failed steps
        self.ends: dict[Chain, Step] = {}  # each end-to-end claim that is proved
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
        complete = linked([*(self.results[relation] for relation in self.paper.relations), *extra])
        results, cited = complete[: len(complete) - len(extra)], complete[len(complete) - len(extra) :]
        skipped = tuple(Skipped(place, why) for place, why in self.paper.skipped)
        return Run(tuple(results), self._derivations(), skipped, cited=tuple(cited))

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
        return [each for each in settled if self.results[each].step and self.results[each].verdict not in FAILED]

    def _leaning(self, step: Step, relations: Sequence[Relation]) -> Step:
        """A general result is a fact to instantiate. One about particular quantities is a hypothesis."""
        facts = (as_fact(self.results[each]) for each in relations if each not in self.particular)
        particular = (each.variants[0].step for each in relations if each in self.particular)
        hypotheses = [term for earlier in particular for term in as_hypotheses(earlier, step)]
        return replace(assuming(step, hypotheses), context=(*step.context, *facts))

    def _citing(self, result: Result, step: Step, relations: Sequence[Relation]) -> Result:
        """Counts an earlier step that was given as a hypothesis among the results that the proof cites."""
        added = [each for each in (result.step.given if result.step else ()) if each not in step.given]
        used = needed(result, added)
        cited = (each.id for each in relations if each in self.particular and each.variants[0].step.claim in used)
        return replace(result, cites=(*result.cites, *cited))

    def _relation(self, relation: Relation, chain: Chain, nearby: list[Relation]) -> _Task:
        if not relation.variants:
            message = f"not read: {relation.problem}"
            self.results[relation] = Result(relation.id, relation.place, Verdict.UNKNOWN, None, relation.text, message)
            return
        doubts = list(relation.doubts)
        reasons, cited = yield from self._citations(relation, doubts)
        proof, bridges = yield from self._proof(chain)
        steps = [replace(each.step, reasons=each.step.reasons + reasons, context=bridges) for each in relation.variants]
        support = [*cited, *(each for each in proof if each not in self.particular)]
        judged = [self._leaning(step, support) for step in steps]
        undetermined = relation.undetermined(judged[0])
        if undetermined and all(map(relation.undetermined, judged[1:])):
            message = f"it depends on what `{undetermined[0]}` is, which is not known"
            result = Result(relation.id, relation.place, Verdict.UNKNOWN, steps[0], to_plain(steps[0].claim), message)
        else:
            result = self._citing((yield from judge_readings(relation, judged)), steps[0], support)
        is_particular = bool(relation.opaque)
        if relation.is_asymptotic and result.verdict != Verdict.PROVED:
            message = f"it is asymptotic, and no proof was found with the constant {CONSTANT}"
            self.results[relation] = Result(relation.id, relation.place, Verdict.UNKNOWN, None, relation.text, message)
            return
        if result.verdict in FAILED:
            if not relation.is_annotated:
                doubts += yield from self._constraints(relation, nearby)
            result, self.mended[relation] = yield from weigh_failure(relation, result, doubts)
            is_particular = True
        if result.verdict in (Verdict.TESTED, Verdict.UNKNOWN):
            earlier = yield from self._earlier(relation, chain, nearby)
            wider = list(dict.fromkeys([*support, *proof, *earlier]))
            again = self._leaning(steps[0], wider)
            if (
                again != judged[0]
                and not relation.undetermined(again)
                and (second := (yield again)).verdict == Verdict.PROVED
            ):
                named = f"reading {', '.join(relation.variants[0].choices)}" if len(steps) > 1 else ""
                result = with_message(self._citing(second, steps[0], wider), named, second.message)
        if is_particular and (
            result.verdict == Verdict.UNKNOWN or (result.step and result.step.given != steps[0].given)
        ):
            self.particular.add(relation)
        self.results[relation] = explained(relation, result)

    def _citations(self, relation: Relation, doubts: list[str]) -> _Waiting[tuple[tuple[Reason, ...], list[Relation]]]:
        """What `by \\eqref` names: the general results as reasons, and the particular ones."""
        reasons, particular = [], []
        for label, values in relation.cites:
            cited = [each for each in self.paper.labels.get(label, ()) if each is not relation]
            usable = yield from self._usable(cited)
            doubts += [
                f"it cites `{label}`, which could not be read"
                for each in cited
                if not each.variants or each.is_asymptotic
            ][:1]
            particular += [each for each in usable if each in self.particular]
            facts = (as_fact(self.results[each]) for each in usable if each not in self.particular)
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
        close = (each for each in nearby if each.variants and bears_on(each.variants[0].step, step))
        return (
            yield from self._usable([*(each for each in labelled if self._may_use(chain, self.chain_of[each])), *close])
        )

    def _may_use(self, chain: Chain, other: Chain) -> bool:
        """Only what comes earlier, and is neither a goal nor the theorem that is being proved."""
        is_own_theorem = chain.proof_of is not None and other.statement_of is chain.proof_of
        return self.order[other] < self.order[chain] and not other.is_tentative and not is_own_theorem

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
        steps = [
            relation.variants[0].step
            for relation in chain.relations
            if relation.variants and not relation.is_asymptotic
        ]
        false = [n for n, result in enumerate(results) if result and result.verdict == Verdict.REFUTED]
        proved: list[Result] = []
        is_shown = not (chain.statement_of or chain.proof_of) and all(
            each and each.verdict == Verdict.PROVED for each in results
        )
        if (false or is_shown) and len(steps) == len(results) > 1 and (whole := overall(steps)):
            usable = [each for each in (yield from self._usable(chain.relations)) if each not in self.particular]
            for position in false if len(steps) > 2 else ():
                proved += yield from _bridge(steps, position)
            whole = self._leaning(replace(whole, context=tuple(map(as_fact, proved))), usable)
            ends = yield whole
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
                self.results[relation] = with_message(result, result.message, note)
        self.bridges[chain] = proved

    def _derivations(self) -> tuple[Derivation, ...]:
        """One for each displayed statement with its proof, and one for each other chain whose two ends are proved."""
        stated: dict[Frame, list[Chain]] = {}
        for chain in self.paper.chains:
            if chain.statement_of and self._steps(chain):
                stated.setdefault(chain.statement_of, []).append(chain)
        derivations = []
        for chain in self.paper.chains:
            source = f"{Path(chain.start.file).name}, line {chain.start.line}"
            if (theorem := chain.statement_of) in stated and theorem and chain is stated[theorem][-1]:
                *before, conclusion = self._steps(chain)
                parts = [*map(self._steps, (*stated[theorem][:-1], *self.proofs.get(theorem, ()))), before]
                blocks = tuple(block for steps in parts for block in _blocks(steps))
                derivations.append(Derivation(conclusion, blocks, _words(theorem.title), theorem.kind, source))
            elif (whole := self.ends.get(chain)) and chain.proof_of not in stated and not theorem:
                derivations.append(Derivation(whole, _blocks(self._steps(chain)), kind="claim", source=source))
        return tuple(derivations)

    def _steps(self, chain: Chain) -> list[Step]:
        return [step for each in chain.relations if (step := self.results[each].step)]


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
