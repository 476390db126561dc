"""Questions made from a checked proof, and what happens to a theorem without each of its hypotheses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from ...checking.mutants import Mutant, dropped_hypotheses, mutants
from ...checking.outcome import FAILING
from ...checking.results import Result, Verdict
from ...checking.runner import Execution, judge_steps
from ...language.statements import Step
from ...language.terms import Term
from ...library import catalogue
from .outline import Display, Entry, Line, Outline
from .prose import Prose, capitalised, sentence
from .reasons import Reasons, counterexample, findings
from .statements import conditions

_SEARCH_SECONDS = 2.0  # for one counterexample
_MOST_RULES, _CHOICES, _CANDIDATES, _MOST_LINES = 2, 4, 3, 8


@dataclass(frozen=True)
class Exercise:
    kind: str  # "rule" or "error"
    entry: Entry
    displays: tuple[Display, ...]
    question: str
    choices: tuple[str, ...]
    correct: int
    hints: tuple[Prose, ...]
    answer: Prose


def _search(outline: Outline, steps: Sequence[Step], execution: Execution) -> list[Result]:
    """An assumed step is only tested, so all the time goes to finding a counterexample."""
    options = replace(outline.run.options, timeout=min(_SEARCH_SECONDS, outline.run.options.timeout))
    return judge_steps([replace(step, reasons=(), context=(), assumed=True) for step in steps], options, execution)


def without_hypotheses(outline: Outline, execution: Execution) -> dict[str, list[tuple[Term, Result]]]:
    """For each theorem that stands, each hypothesis and the result of checking the statement without it."""
    cases = [
        (entry.id, mutant.dropped, mutant.step)
        for entry in outline.theorems
        if entry.statement.result.verdict in (Verdict.PROVED, Verdict.TESTED)
        for mutant in dropped_hypotheses(entry.statement.step)
        if mutant.dropped is not None
    ]
    found: dict[str, list[tuple[Term, Result]]] = {entry.id: [] for entry in outline.entries}
    for (name, dropped, _), result in zip(cases, _search(outline, [case[2] for case in cases], execution), strict=True):
        found[name].append((dropped, result))
    return found


def consequence(result: Result) -> Prose:
    if result.verdict in FAILING and result.witness:
        return findings(result)
    return ["A short search found no counterexample. That does not show that it can go."]


def _name_the_rule(outline: Outline, entry: Entry, random: Random) -> list[Exercise]:
    reasons, found = Reasons(outline, entry), {}
    for display in entry.displays:
        for line in display.lines:
            applied = [use for use in reasons.chief(line) if use.fact and use.fact.title]
            asked = [use for use in applied if use.link.id in {reason.name for reason in line.step.reasons}]
            if line.is_sound and applied and not line.step.erratum:
                found[(asked or applied)[0].link.id] = (display, line)
    exercises = []
    for name in sorted(random.sample(sorted(found), min(_MOST_RULES, len(found))), key=list(found).index):
        display, line = found[name]
        fact, result = catalogue.facts()[name], line.result
        # A fact that the proof touches at any depth, or a variant of the right one, would be a fair answer too.
        related = {*result.rules, *result.axioms, *(other.name for other in result.uses)}
        fair = {catalogue.facts()[other].title for other in related if other in catalogue.facts()} | {""}
        stem = name.split("_")[0]
        wrong = sorted({other.title for other in catalogue.facts().values() if stem not in other.name} - fair)
        named = [title for title in wrong if not title.islower()]
        pool = named if not fact.title.islower() and len(named) >= _CHOICES else wrong
        choices = [fact.title, *random.sample(pool, min(_CHOICES - 1, len(pool)))]
        random.shuffle(choices)
        hints: list[Prose] = [[sentence(fact.intuition)]] if fact.intuition else []
        hints.append(
            [
                "In general the rule says that ",
                fact.claim,
                *([", whenever ", *conditions(fact.given)] if fact.given else []),
                ".",
            ]
        )
        exercises.append(
            Exercise(
                "rule",
                entry,
                (Display((line,), display.local),),
                "Which fact justifies this step?",
                tuple(map(capitalised, choices)),
                choices.index(fact.title),
                tuple(hints),
                [*reasons.because(line), "."],
            )
        )
    return exercises


def _shown(entry: Entry) -> tuple[Display, ...]:
    """The longest chain whose steps are all proved, or else the proof's single steps."""
    sound = [d for d in entry.displays if not d.is_summary and all(line.is_sound for line in d.lines)]
    longest = max(sound, key=lambda display: len(display.lines), default=None)
    return (longest,) if longest and len(longest.lines) > 2 else tuple(sound[:_MOST_LINES])


def _candidates(entry: Entry, random: Random) -> list[tuple[Line, Mutant]]:
    lines = [line for display in _shown(entry) for line in display.lines]
    found = []
    for line in lines if len(lines) > 1 else ():
        for mutant in mutants(line.step, used=()):
            changed = replace(line, step=mutant.step).relation
            # A chain shows a left side only as the line above, so that side must stay as it is.
            if line.relation is not None and changed is not None and changed.args[0] == line.relation.args[0]:
                found.append((line, mutant))
    subtle = [pair for pair in found if "side was" not in pair[1].description and pair[1].kind != "direction"]
    first = random.sample(subtle, min(_CANDIDATES - 1, len(subtle)))
    rest = [pair for pair in found if pair not in first]
    return first + random.sample(rest, min(_CANDIDATES - len(first), len(rest)))


def _find_the_error(entry: Entry, line: Line, mutant: Mutant, result: Result) -> Exercise:
    planted = replace(line, step=replace(line.step, claim=mutant.step.claim))
    displays = tuple(replace(d, lines=tuple(planted if old is line else old for old in d.lines)) for d in _shown(entry))
    labels = [f"({other.label})" for display in displays for other in display.lines]
    kinds = {"direction": "Look at the relation signs.", "sign": "Look for a wrong sign."}
    return Exercise(
        "error",
        entry,
        displays,
        "One line has been altered. Which is the first step that is false?",
        tuple(labels),
        labels.index(f"({line.label})"),
        (
            [kinds.get(mutant.kind, f"Look for a wrong {mutant.kind}.")],
            ["Try numbers. ", *counterexample(result)],
        ),
        [f"In ({line.label}), {mutant.description}. The step should be ", line.step.claim, "."],
    )


def exercises(outline: Outline, execution: Execution) -> dict[str, list[Exercise]]:
    """By theorem, from the run's seed. An error is planted only where it is certified to make its step false."""
    randoms = {entry.id: Random(f"{outline.run.options.seed} {entry.id}") for entry in outline.theorems}
    found = {entry.id: _name_the_rule(outline, entry, randoms[entry.id]) for entry in outline.theorems}
    waiting = [(entry, _candidates(entry, randoms[entry.id])) for entry in outline.theorems]
    while waiting := [(entry, candidates) for entry, candidates in waiting if candidates]:
        tried = [candidates.pop(0) for _, candidates in waiting]
        results = _search(outline, [mutant.step for _, mutant in tried], execution)
        for (entry, candidates), (line, mutant), result in zip(waiting, tried, results, strict=True):
            if result.verdict == Verdict.REFUTED and result.witness:
                found[entry.id].append(_find_the_error(entry, line, mutant, result))
                candidates.clear()
    return found
