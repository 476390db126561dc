"""Wrong answers that are worth weighing: facts about the same things as a step, which its proof does not use."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from math import log
from random import Random

from ...checking.results import Result
from ...language.statements import Fact
from ...language.terms import Term
from ...library import catalogue
from .prose import unqualified

_FILLERS = {"a", "an", "the", "of", "for", "definition"}
_SPARE = 2  # candidates beyond those needed, so that another seed gives other choices
_NEARBY, _ALIKE = 0.2, 0.15  # added to a likeness in [0, 1]
_TOO_LIKE = 0.75  # a claim that is more like the step than this may well prove it


def _subjects(terms: Iterable[Term]) -> frozenset[str]:
    return frozenset(part.op for term in terms for part in term.subterms() if part.args)


@cache
def _library() -> tuple[dict[str, frozenset[str]], dict[str, float]]:
    """The operators of each fact, and a weight for each operator: a rare one says more."""
    subjects = {name: _subjects([fact.claim, *fact.given]) for name, fact in catalogue.facts().items()}
    counts = Counter(operator for found in subjects.values() for operator in found)
    return subjects, {operator: log(len(subjects) / count) for operator, count in counts.items()}


def _likeness(ours: frozenset[str], theirs: frozenset[str]) -> float:
    weights = _library()[1]
    shared, either = (sum(weights.get(each, 0) for each in sorted(found)) for found in (ours & theirs, ours | theirs))
    return shared / either if either else 0


@cache
def _cited_by(name: str) -> frozenset[str]:
    derivation = catalogue.derivation(name)
    return frozenset(reason.name for step in (derivation.steps if derivation else ()) for reason in step.reasons)


def _are_akin(one: str, other: str) -> bool:
    """Whether one is a variant or a consequence of the other, and so might be a fair answer too."""
    ours, theirs = (set(catalogue.facts()[name].title.split()) - _FILLERS for name in (one, other))
    is_variant = len(ours & theirs) > 1 or one.split("_")[0] in other or other.split("_")[0] in one
    first, second = (set(catalogue.foundations().get(name, {}).get("axioms", [name])) for name in (one, other))
    is_proved_alike = len(first & second) > 1.5 * len(first ^ second) + 1
    return is_variant or is_proved_alike or one in second | _cited_by(other) or other in first | _cited_by(one)


def wrong_choices(right: Fact, result: Result, nearby: Sequence[Fact], count: int, random: Random) -> list[str]:
    """Titles, for the proved step of `result`. `nearby` are the facts in the rest of its proof."""
    assert result.step is not None
    facts, subjects = catalogue.facts(), _library()[0]
    used = {right.name, *result.rules, *result.axioms, *(use.name for use in result.uses)}
    fair = {"", *(unqualified(facts[name].title) for name in used if name in facts)}
    asked, beside = _subjects([result.step.claim]), {fact.name for fact in nearby}

    def plausibility(fact: Fact) -> float:
        likeness = (_likeness(asked, subjects[fact.name]) + _likeness(subjects[right.name], subjects[fact.name])) / 2
        # One famous name among routine facts, or the reverse, would give the answer away.
        is_alike = unqualified(fact.title).islower() == unqualified(right.title).islower()
        return likeness * (1 + _ALIKE * is_alike) + _NEARBY * (fact.name in beside) if likeness else 0

    titles: list[str] = []
    for fact in sorted(facts.values(), key=plausibility, reverse=True):
        may_be_fair = _are_akin(right.name, fact.name) or _likeness(asked, _subjects([fact.claim])) > _TOO_LIKE
        if (title := unqualified(fact.title)) not in fair and title not in titles and not may_be_fair:
            titles.append(title)
        if len(titles) == count + _SPARE:
            break
    return random.sample(titles, min(count, len(titles)))
