"""Where an update rule stops holding: at another method, a modified step, or a new subsection."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from itertools import takewhile

from ...prose.vocabulary import CLOSED, VERBS, words
from ...prose.words import DISPLAY, FORMULA, Word
from ...syntax.hypotheses import Entry
from ..scopes import Context
from .updates import assigned, updated

_NOUNS = words("method methods algorithm algorithms scheme variant version descent ascent")
_SHORT = words("sgd gd ogd adam adagrad rmsprop svrg saga ftrl fista nesterov newton")
_PLAIN = words("gradient subgradient descent gd")  # what a rule without a name may be called
_OTHER = words("another other different second new next")
_SAME = words("above same iterative resulting whole")
_CHANGING = re.compile(
    r"replac|rescal|modif|clip|normali[sz]|truncat|perturb|precondition|project(?:s|ed|ing)?$|adds?$|instead|momentum"
)
_OF_STEP = words("gradient gradients step steps update updates iterate iterates momentum direction noise")
_GOING_ON = words("followed then before after afterwards plus except unless until but up only composed combined")
_ANALYSING = words(
    "convergence analysis proof proofs of the and a main result results regret bound bounds rate rates lemma lemmas "
    "theorem guarantee guarantees key one-step upper"
)
_SETTING = words("the our algorithm method update updates rule iteration scheme description of")


def _names(texts: Sequence[str]) -> Iterator[list[str]]:
    """The words by which each method is called, without a noun that fits all methods."""
    for at, text in enumerate(texts):
        if text in _SHORT:
            yield [text]
        elif text in _NOUNS:
            before = takewhile(lambda each: each in _OTHER or _is_own(each), texts[max(at - 3, 0) : at][::-1])
            yield [each for each in before if each not in _SAME][::-1] + [text] * text.endswith("scent")


def _is_own(text: str) -> bool:
    return text[:1].isalpha() and text not in CLOSED and text not in VERBS and text not in (FORMULA, DISPLAY)


def _end(context: Context) -> None:
    context.end(lambda fact: fact.entry.is_rule)


class Methods:
    def __init__(self) -> None:
        self._called: list[str] = []  # the words of the last rule's sentence, and of the one before it
        self._last: list[str] = []
        self._title: list[str] = []

    def _is_another(self, texts: Sequence[str]) -> bool:
        known = {*self._called, *_NOUNS} | (set() if any(_names(self._called)) else _PLAIN)
        initials = "".join(each[:1] for each in self._called)
        return any(
            not known.issuperset(name)
            and "".join(each[0] for each in name) not in known & _SHORT
            and not (name[0] in _SHORT and name[0] in initials)
            for name in _names(texts)
        )

    def before(self, sentence: Sequence[Word], context: Context, *, is_in_proof: bool) -> None:
        """In a proof, "replacing the gradient" is a step of the argument."""
        texts = [word.text for word in sentence]
        if is_in_proof or not any(fact.entry.is_rule for fact in context.facts):
            return
        changes = {text for text in texts if _CHANGING.match(text)}.difference(self._called)
        if self._is_another(texts) or (changes and not _OF_STEP.isdisjoint(texts)):
            _end(context)

    def after(self, sentence: Sequence[Word], context: Context, older: Container[Entry]) -> None:
        """A rule that its own sentence goes on with is only a part of the step."""
        texts = [word.text for word in sentence]
        if any(fact.entry.is_rule and fact.entry not in older for fact in context.facts):
            self._called = [*self._title, *self._last, *texts]
            ends = [
                at
                for at, word in enumerate(sentence)
                if word.text == DISPLAY or (word.formula and updated(assigned(word.formula)))
            ]
            rest = [text for text in texts[ends[-1] + 1 :] if text != ","] if ends else []
            own = [*takewhile(lambda text: text not in ("where", "here", "so", ";"), rest)]
            is_continued = not _GOING_ON.isdisjoint(own[: 1 + (own[:1] == ["and"])]) or "followed" in own
            if is_continued or any(_CHANGING.match(text) or text == "projection" for text in own):
                context.end(lambda fact: fact.entry.is_rule and fact.entry not in older)
        self._last = texts

    def heading(self, title: str, context: Context, older: Container[Entry] | None) -> None:
        """`older` held at the start of the subsection that ends. It is None if that sets notation."""
        texts = re.findall(r"[\w-]+", title)
        if self._is_another(texts):
            _end(context)
        elif older is not None and not (_SETTING.issuperset(self._title) or _ANALYSING.issuperset(texts)):
            context.end(lambda fact: fact.entry.is_rule and fact.entry not in older)
        self._title = texts
