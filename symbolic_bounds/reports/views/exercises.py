"""Questions made from a checked proof."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from ...checking.audit.mutants import Mutant, mutants
from ...checking.results import Result, Verdict
from ...checking.running.runner import Execution, judge_steps
from ...language.statements import Fact, Step
from ...library import catalogue
from .distractors import wrong_choices
from .outline import Display, Entry, Line, Outline
from .prose import Prose, capitalised, sentence, unqualified
from .reasons import Reasons, counterexample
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


def _gives_away(line: Line, altered: Line | None) -> bool:
    """Whether the line prints what the altered one said before."""
    if altered is None or altered.relation is None or line.relation is None:
        return False
    return altered.relation.args[1] in line.relation.args


def _name_the_rule(outline: Outline, entry: Entry, random: Random, altered: Line | None) -> list[Exercise]:
    reasons, found = Reasons(outline, entry), {}
    for display in entry.displays:
        for line in display.lines:
            applied = [use for use in reasons.chief(line) if use.fact and use.fact.title]
            asked = [use for use in applied if use.link.id in {reason.name for reason in line.step.reasons}]
            if line.is_sound and applied and not line.step.erratum and not _gives_away(line, altered):
                found[(asked or applied)[0].link.id] = (display, line)
    exercises = []
    for name in sorted(random.sample(sorted(found), min(_MOST_RULES, len(found))), key=list(found).index):
        display, line = found[name]
        fact = catalogue.facts()[name]
        title = unqualified(fact.title)
        choices = [title, *wrong_choices(fact, line.result, outline.facts_in([entry]), _CHOICES - 1, random)]
        random.shuffle(choices)
        exercises.append(
            Exercise(
                "rule",
                entry,
                (Display((line,), display.local),),
                "Which fact does the proof use for this step?",
                tuple(map(capitalised, choices)),
                choices.index(title),
                _hints(fact),
                [*reasons.because(line), "."],
            )
        )
    return exercises


def _names_letters(text: str) -> bool:
    return any(len(word) == 1 and word.isalpha() and word not in "aA" for word in re.findall(r"[\w']+", text))


def _hints(fact: Fact) -> tuple[Prose, ...]:
    whenever = [", whenever ", *conditions(fact.given)] if fact.given else []
    general: Prose = ["In general the rule says that ", fact.claim, *whenever, "."]
    idea: Prose = [capitalised(sentence(fact.intuition))]
    # An idea that speaks of the fact's letters means nothing before the statement.
    return (general,) if not fact.intuition else (general, idea) if _names_letters(fact.intuition) else (idea, general)


def _shown(entry: Entry) -> tuple[Display, ...]:
    """The longest chain whose steps are all proved, or else the proof's single steps."""
    sound = [d for d in entry.displays if not d.is_summary and all(line.is_sound for line in d.lines)]
    longest = max(sound, key=lambda display: len(display.lines), default=None)
    return (longest,) if longest and len(longest.lines) > 2 else tuple(sound[:_MOST_LINES])


def _candidates(entry: Entry, random: Random) -> list[tuple[Line, Mutant]]:
    lines = [line for display in _shown(entry) for line in display.lines]
    found = []
    # A right side that is printed twice could be compared with its copy.
    printed = [
        side
        for display in _shown(entry)
        for at, line in enumerate(display.lines)
        if line.relation is not None
        for side in line.relation.args[bool(at) :]
    ]
    for line in lines if sum(line.relation is not None for line in lines) > 1 else ():
        if line.relation is None or printed.count(line.relation.args[1]) > 1:
            continue
        for mutant in mutants(line.step, used=()):
            changed = replace(line, step=mutant.step).relation
            # A chain shows a left side only as the line above, so that side must stay as it is.
            if changed is not None and changed.args[0] == line.relation.args[0]:
                found.append((line, mutant))
    subtle = [pair for pair in found if not pair[1].is_blunt]
    first = random.sample(subtle, min(_CANDIDATES - 1, len(subtle)))
    rest = [pair for pair in found if pair not in first]
    return first + random.sample(rest, min(_CANDIDATES - len(first), len(rest)))


def _find_the_error(entry: Entry, line: Line, mutant: Mutant, result: Result) -> Exercise:
    planted = replace(line, step=replace(line.step, claim=mutant.step.claim))
    displays = tuple(replace(d, lines=tuple(planted if old is line else old for old in d.lines)) for d in _shown(entry))
    labels = [f"({other.label})" for display in displays for other in display.lines]
    slip = "the relation was turned round" if mutant.kind == "direction" else mutant.slip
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
        [f"In ({line.label}), {slip}. The step should be ", line.step.claim, "."],
    )


def exercises(outline: Outline, execution: Execution) -> dict[str, list[Exercise]]:
    """By theorem, from the run's seed. An error is planted only where it is certified to make its step false."""
    randoms = [Random(f"{outline.run.options.seed} {entry.id}") for entry in outline.theorems]
    errors: dict[int, tuple[Line, Mutant, Result]] = {}
    waiting = {at: _candidates(entry, randoms[at]) for at, entry in enumerate(outline.theorems)}
    while waiting := {at: candidates for at, candidates in waiting.items() if candidates and at not in errors}:
        tried = [candidates.pop(0) for candidates in waiting.values()]
        results = _search(outline, [mutant.step for _, mutant in tried], execution)
        for at, (line, mutant), result in zip(waiting, tried, results, strict=True):
            if result.verdict == Verdict.REFUTED and result.witness:
                errors[at] = line, mutant, result
    found: dict[str, list[Exercise]] = {}
    for at, entry in enumerate(outline.theorems):
        questions = found.setdefault(entry.id, [])
        questions += _name_the_rule(outline, entry, randoms[at], errors[at][0] if at in errors else None)
        questions += [_find_the_error(entry, *errors[at])] if at in errors else []
    return found
