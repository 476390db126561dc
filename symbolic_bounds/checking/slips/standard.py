"""What the field's notation usually means, and its named inequalities, as sketches. A paper may mean something else."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from .parts import Part, combined, factors_of, number

_SOURCES = 5  # of randomness, which the variables of an entropy share
_VARIANCE = re.compile(r"(Var|var|V_bb|Var_\w+)_?\(")
_COVARIANCE = re.compile(r"(Cov|cov)_?\(,")
_ENTROPY = re.compile(r"(H|H_bb)\((,*)(\|,*)?")
_INFORMATION = re.compile(r"(I|I_bb)\((,*);(,*)(\|,*)?")
_DIVERGENCE = re.compile(r"(D|KL|D_|kl)\(‖|(KL|kl)\([,|]")
_BREGMAN = re.compile(r"(B|D|B_cal|D_cal|Delta)_\(,")
_CHANCE = re.compile(r"(P|Pr|P_bb|P_bf|Prob)_?\(")
_CURVATURES = ("L", "beta", "mu", "alpha", "lambda", "sigma", "m", "M")
GRADIENT = "\\nabla("


def _minus(first: Part, *others: Part) -> Part:
    return Part("add", (first, *(Part("neg", (each,)) for each in others)))


def _times(*factors: Part) -> Part:
    return Part("mul", factors)


def _mean(body: Part) -> Part:
    return Part("mean", (body,))


def _square(part: Part) -> Part:
    return Part("pow", (part, number(2)))


def _entropy(variables: Sequence[Part]) -> Part:
    """Each variable sees some share of each source. That obeys all of Shannon's inequalities."""
    parts = [factor for each in variables for factor in factors_of(each)]
    shares = ([Part("unknown", (each,), f"p(source {n}") for each in parts] for n in range(_SOURCES))
    return combined("add", [Part("call", (number(0), *each), "max") for each in shares]) if parts else number(0)


def _is_variable(part: Part) -> bool:
    bare = part.bare
    if bare.op in ("mul", "pow"):
        return all(map(_is_variable, bare.args if bare.op == "mul" else bare.args[:1]))
    return bare.op in ("name", "unknown") and bare.text[:1].isupper() and "(" not in bare.text


def _information(part: Part) -> Part | None:
    args = part.args
    if found := _ENTROPY.fullmatch(part.text):
        return _minus(_entropy(args), _entropy(args[len(found[2]) + 1 :]))
    if found := _INFORMATION.fullmatch(part.text):
        first, second = len(found[2]) + 1, len(found[2]) + len(found[3]) + 2
        apart = Part("add", (_entropy(args[:first] + args[second:]), _entropy(args[first:])))
        return _minus(apart, _entropy(args), _entropy(args[second:]))
    return None


def _at(function: Part, point: Part) -> Part:
    return Part("unknown", (*function.args, point), function.text + "(")


@dataclass(frozen=True)
class Notation:
    """Gives an unknown part its usual meaning. With a `curvature`, the functions that have gradients are parabolas."""

    sums: tuple[Part, ...] = ()  # they show over what a divergence is taken
    smooth: frozenset[str] = frozenset()
    curvature: Part | None = None

    def __call__(self, part: Part) -> Part | None:
        text, args = part.text, part.args
        if not args:
            return None
        if _VARIANCE.fullmatch(text):
            return _minus(_mean(_square(args[-1])), _square(_mean(args[-1])))
        if _COVARIANCE.fullmatch(text):
            return _minus(_mean(_times(*args[-2:])), _times(*map(_mean, args[-2:])))
        if _DIVERGENCE.fullmatch(text):
            return self._divergence(*args[-2:])
        if _BREGMAN.fullmatch(text) and len(args) == 3 and args[0].text + "(" in self.smooth:
            function, point, base = args
            slope = Part("unknown", (_at(function, base),), GRADIENT)
            return _minus(_at(function, point), _at(function, base), _times(slope, _minus(point, base)))
        if self.curvature and (text in self.smooth or (text == GRADIENT and args[0].text in self.smooth)):
            return self._parabola(args[0] if text == GRADIENT else part, is_slope=text == GRADIENT)
        is_listed = len(args) == len(text.partition("(")[2]) + 1  # so it has no scripts
        return _information(part) if is_listed and all(map(_is_variable, args)) else None

    def _divergence(self, first: Part, second: Part) -> Part | None:
        for total in self.sums:
            entries = {
                each.text.rstrip("_("): each
                for _, each in total.args[0].walk()
                if each.op == "unknown" and each.args and each.args[-1].key == total.args[1].key
            }
            ours, theirs = (entries.get(each.text.rstrip("_")) for each in (first, second))
            if ours and theirs and ours is not theirs:
                body = _times(ours, Part("call", (Part("div", (ours, theirs)),), "log"))
                return Part(total.op, (body, *total.args[1:]), "sum")
        return None

    def _parabola(self, value: Part, *, is_slope: bool) -> Part:
        assert self.curvature is not None
        *indices, point = value.args
        slope, level = (Part("unknown", tuple(indices), f"{value.text}{each}") for each in ("slope", "level"))
        if is_slope:
            return Part("add", (_times(self.curvature, point), slope))
        return Part(
            "add", (_times(number(Fraction(1, 2)), self.curvature, _square(point)), _times(slope, point), level)
        )


def notations(sides: Sequence[Part]) -> Iterator[Notation]:
    """Those that give some part a meaning. Convexity is tight on a line, and smoothness on a parabola."""
    parts = [part for side in sides for _, part in side.walk()]
    sums = tuple(part for part in parts if part.op in ("fold", "over") and part.text == "sum")
    applied = (part.args[0] for part in parts if part.text == GRADIENT and len(part.args) == 1)
    smooth = frozenset(each.text for each in applied if each.op == "unknown" and each.text.endswith("("))
    plain = Notation(sums, smooth)
    if any(part.op == "unknown" and plain(part) for part in parts):
        yield plain
    if any(part.text in smooth for side in sides for part in _outside_gradients(side)):
        names = {part.text: part for part in parts if part.op == "name" and part.text in _CURVATURES}
        for curvature in (*list(names.values())[:2], number(0)):
            yield Notation(sums, smooth, curvature)


def _outside_gradients(part: Part) -> Iterator[Part]:
    if part.text != GRADIENT:
        yield part
        for arg in part.args:
            yield from _outside_gradients(arg)


def upper_bounds(part: Part) -> Iterator[tuple[str, Part]]:
    """Each with the name of its inequality."""
    if part.op == "chance":
        event = part.args[0]
        large, small = event.args[:: 1 if event.text[0] == "g" else -1]
        yield "Markov's inequality", Part("div", (_mean(large), small))
        if large.bare.text == "abs" or large.bare.op == "norm":
            yield "Chebyshev's inequality", Part("div", (_mean(_square(large)), _square(small)))
    elif part.op == "unknown" and _CHANCE.fullmatch(part.text) and part.args[-1].text == "union":
        union = part.args[-1]
        body = Part("unknown", (*part.args[:-1], union.args[0]), part.text)
        yield "the union bound", Part(union.op, (body, *union.args[1:]), "sum")
