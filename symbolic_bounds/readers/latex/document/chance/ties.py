"""The names that words may tie to random variables, and that a mean must therefore not hold fixed."""

import re
from collections.abc import Sequence
from itertools import takewhile

from ...prose import vocabulary as known
from ...prose.clauses import Clause, Role
from ...prose.words import Word
from ...syntax.names import items, mentions, name_of
from ..scopes import Context

_COPULAS = known.words("be is are was were denote denotes stand stands depend depends may can will equals counts")
_FIXED = known.words("fixed constant constants deterministic nonrandom non-random advance beforehand priori")
_OF_LAWS = known.words("expected expectation expectations true population common")
_DATA = (known.OF_DATA | known.words("sample samples empirical observed observation observations")) | known.words(
    "estimate estimates estimated seeing seen observing history past outcome outcomes draws realised realized "
    "random randomly sampled drawn learnt learned fitted trained training data-driven cross-validation"
)
_PAST_THE_HEAD = known.words("not no most that which whose where when of with at for than above below exceeding")
_PRONOUNS = known.words("them their these those")
_MOMENTS = known.words("mean means variance variances deviation moment moments probability covariance")
_PARAMETERS = _MOMENTS | known.words(
    "size sizes stepsize stepsizes step-size rate rates parameter parameters level dimension horizon radius diameter "
    "bound tolerance accuracy confidence proxy entropy information divergence capacity norm gap length"
)
# These have a word of the data, and say nothing of its values.
_HARMLESS = re.compile(
    r"\b(samples? (size|space)s?|(size|length|dimension) of (the |a |each )?(training )?(sample|data|dataset|set)"
    r"|number of (training |test |data |sample )?(samples|observations|draws"
    r"|points|rounds|steps|iterations|arms|trials|variables|terms"
    r"|classes|experts|actions|clients|workers)(?=$| [,.]| and))\b"
)
_MARKS = ("_bar", "_hat")


def _random(context: Context) -> set[str]:
    return {fact.subject for fact in context.facts if fact.entry.formula.callee.startswith("random")}


def _named(word: Word) -> list[str]:
    """The `c` of `c`, `c > 0` or `c \\in A`."""
    parts = items(word.formula) if word.formula else ()
    heads = (each.parts[0] if each.kind == "compare" and each.text not in ("eq", ":=") else each for each in parts)
    return [key for key in map(name_of, heads) if key]


def _description(words: list[Word], at: int, is_new: bool, others: set[int]) -> list[Word]:
    """The noun phrase that ends in the name, and what follows if the name is a subject or an object that is chosen."""
    start = at
    while start and not words[start - 1].formula and words[start - 1].text not in (*known.CLOSED, ",", "("):
        start -= 1
    start -= start > 0 and words[start - 1].text in ("the", "their")
    is_chosen = not {"choose", "pick", "select", "tune", "take", "picks", "chooses", "selects", "by"}.isdisjoint(
        each.text for each in words[max(start - 2, 0) : at]
    )
    is_subject = any(each.text in _COPULAS for each in words[at + 1 : at + 2])
    is_subject &= is_new or not (start and words[start - 1].text in known.PREPOSITIONS)
    end = next((n for n in range(at + 1, len(words)) if id(words[n]) in others), len(words))
    fronted = words[:start] if words[0].text in ("after", "having", "based", "using") else []
    if is_subject or (is_new and is_chosen):
        return [*fronted, *words[start:at], *words[at + 1 : end]]
    return words[start:at] if is_new else []


def _is_said_fixed(texts: list[str]) -> bool:
    """Unlike "not fixed", "exceeds a fixed level" or "a constant that depends on the data"."""
    head = list(takewhile(lambda text: text not in _PAST_THE_HEAD, texts))
    is_fixed = not (_FIXED | _OF_LAWS).isdisjoint(head) or ("not" not in texts and "advance" in texts)
    is_apart = not {"not", "independent", "before", "advance"}.isdisjoint(texts)
    return is_fixed and (is_apart or _DATA.isdisjoint(texts))


def _is_tied(said: list[Word], random: set[str], *, is_vague: bool) -> bool | None:
    """None if the words leave it as it was."""
    texts = _HARMLESS.sub("size", " ".join(each.text for each in said)).split()
    if _is_said_fixed(texts):
        return False
    formulas = [each.formula for each in said if each.formula]
    shown = [each for each in formulas if not random.isdisjoint(mentions(each))]
    if not _MOMENTS.isdisjoint(texts[:4]) and "conditional" not in texts:  # of one variable, it is of its law
        texts = [text for text in texts if text != "random"]
        shown = [each for each in shown if len(items(each)) > 1]
    if shown or not _DATA.isdisjoint(texts):
        return True
    if random and not _PRONOUNS.isdisjoint(texts) and not {"variance", "variances", "means"} & {*texts}:
        return True
    is_particular = is_vague or not {"the", "chosen", "selected"}.isdisjoint(texts)
    return True if random and is_particular and _PARAMETERS.isdisjoint(texts) else None


def note(words: list[Word], clauses: Sequence[Clause], context: Context, old: frozenset[str]) -> None:
    """After random variables, a name that words single out is no constant unless they say so, or give a plain role."""
    random = _random(context)
    for clause in clauses:
        for word, key in ((each, key) for each in clause.words for key in _named(each) if key not in random):
            at = next((n for n, each in enumerate(words) if each is word), None)
            if at is None:
                continue
            if clause.cue.kind in ("for", "every") and key in clause.said.subjects:
                if clause.is_read and context.name(key).is_tied:
                    context.note(key, is_tied=False)
                continue
            others = {
                id(each.words[0])
                for each in clauses
                if each is not clause and each.words and each.cue.kind not in ("which", "such")
                if each.display or each.role == Role.ASSERT or (each.is_read and key not in each.said.subjects)
            }
            said = _description(words, at, key not in old, others)
            is_told = key not in old and any(each.text in _COPULAS for each in said)
            if not is_told and _DATA.isdisjoint(each.text for each in said) and key in old:
                is_told = any(each.text in ("chosen", "selected", "depends", "denote", "be", *_FIXED) for each in said)
                said = said if is_told else []
            is_tied = _is_tied(said, random, is_vague=is_told and key in clause.said.vague) if said else None
            if is_tied is not None and is_tied != context.name(key).is_tied:
                context.note(key, is_tied=is_tied)


def tied(context: Context) -> set[str]:
    """With the barred and hatted forms of random letters."""
    marked = {key + mark for key in _random(context) for mark in _MARKS}
    found = {key for key in marked if (_FIXED | _OF_LAWS | {"bound"}).isdisjoint(context.name(key).words)}
    return found | {key for key, name in context.names.items() if name.is_tied}
