"""Any formula that parses, as a sketch. It guesses where the reader would refuse, so it never decides a verdict."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from ...language.errors import InputError
from ...readers.latex.syntax.formulas import NOTHING, parse_formula, unparse
from ...readers.latex.syntax.names import factors, is_enclosure, is_mark, is_symbol, items, name_of, run_of, scripts
from ...readers.latex.tex import symbols
from ...readers.latex.tex.tokens import Token
from ...readers.syntax import Syntax
from .parts import BINDERS, ENDLESS, NOWHERE, Part, Span, combined, number

MAX_TOKENS = 600
FUNCTIONS = frozenset(("log", "ln", "lg", "exp", "sin", "cos", "tan", "sinh", "cosh", "tanh", "arctan"))
_FUNCTION_LETTERS = frozenset(
    ["f", "g", "h", "F", "H", "ell", "phi", "varphi", "psi", "Phi", "Psi", "Gamma", "sigma", "Q"]
)
_MEANS = ("E_bb", "E", "E_bf")
_CHANCES = ("P_bb", "Pr", "P", "P_bf", "Prob")
_INDICATORS = ("\\mathbb{1}", "\\mathbf{1}", "\\mathbb{I}")
_ORDERS = ("O", "o", "O_cal", "O_tilde", "O_cal_tilde", "Omega", "Theta", "\\varOmega", "\\varTheta")
_FOLDS = {"\\sum": "sum", "\\prod": "prod", "\\max": "max", "\\sup": "max", "\\min": "min", "\\inf": "min"}
_FOLDS["\\bigcup"] = "union"
_ENDS = {"||": "abs", "⌊⌋": "floor", "⌈⌉": "ceil"}
_EVENTS = ("le", "lt", "ge", "gt")


def _stem(piece: Syntax) -> str:
    """`x` and `x_i` are different things."""
    base, below, _ = scripts(piece)
    return name_of(base) and name_of(base) + "_" * (below is not NOTHING) + piece.text * (piece.kind == "script")


@dataclass(frozen=True)
class Usage:
    """How the lines of one chain use their names, which tells `n(n+1)` from `f(n+1)`."""

    alone: frozenset[str] = frozenset()
    applied: frozenset[str] = frozenset()  # to something that needs no brackets as a factor
    own: frozenset[str] = frozenset()  # such as `pi`, where the text gives it another meaning

    @classmethod
    def of(cls, formulas: Iterable[Syntax]) -> Usage:
        alone, applied = set(), set()
        for whole in formulas:
            alone.add(_stem(whole))
            for part in whole.walk():
                if part.kind != "run":
                    inner = part.parts[2:] if part.kind == "script" else part.parts
                    alone.update(_stem(each) for each in inner if part.kind != "script" or _stem(each) != "T")
                    continue
                for piece, after in pairwise((*part.parts, NOTHING)):
                    if not is_enclosure(after):
                        alone.add(_stem(piece))
                    elif _is_argument(scripts(after)[0]):
                        applied.add(_stem(piece))
        return cls(frozenset(alone), frozenset(applied))


def _is_argument(brackets: Syntax) -> bool:
    inner = brackets.parts[0]
    return len(brackets.parts) > 1 or inner.kind in ("symbol", "num", "compare") or bool(name_of(inner))


def parsed(tokens: Sequence[Token], span: Span) -> Syntax | None:
    """The column of each place is the position of its token, from 1."""
    if not 0 < span[1] - span[0] <= MAX_TOKENS:
        return None
    try:
        return parse_formula([Token(tokens[at].text, "", 1, at + 1) for at in range(*span)])
    except InputError:
        return None


def _depth(text: str) -> int:
    return (text in symbols.OPENERS or text == "{") - (text in symbols.CLOSERS or text == "}")


class Sketcher:
    """Without tokens, its parts have no span."""

    def __init__(self, tokens: Sequence[Token], usage: Usage) -> None:
        self.texts, self.usage = [token.text for token in tokens], usage
        self.is_guess = False  # another reading is as likely
        self._spans: dict[int, tuple[Syntax, Span]] = {}  # the syntax is kept, so that its id stays its own

    def span(self, syntax: Syntax) -> Span:
        if not self.texts:
            return NOWHERE
        if id(syntax) not in self._spans:
            self._spans[id(syntax)] = syntax, self._span(syntax)
        return self._spans[id(syntax)][1]

    def _span(self, syntax: Syntax) -> Span:
        texts, start = self.texts, max(syntax.place.column - 1, 0)
        end = start + (len(syntax.text) if syntax.kind == "num" else 1)
        if syntax.kind == "symbol" and syntax.text.startswith(texts[start] + "{"):  # an accent
            end += 1
        for part in (part for part in syntax.parts if part.place.column):
            start, end = min(start, self.span(part)[0]), max(end, self.span(part)[1])
        start -= syntax.kind == "sum" and start > 0 and texts[start - 1] == syntax.text[0] == "-"
        start, end = self.balanced(start, end)
        if syntax.kind == "bracket" and texts[start] in ("|", "\\|"):
            end += 2 if syntax.text[0] == "‖" and texts[start] == "|" else 1
        while syntax.kind == "script" and texts[end : end + 1] == ["'"]:
            end += 1
        return start, min(end, len(texts))

    def balanced(self, start: int, end: int) -> Span:
        depth = lowest = 0
        for text in self.texts[start:end]:
            depth += _depth(text)
            lowest = min(lowest, depth)
        depth -= lowest
        while lowest < 0 and start > 0:
            start -= 1
            lowest += _depth(self.texts[start])
        while depth > 0 and end < len(self.texts):
            depth += _depth(self.texts[end])
            end += 1
        return start, end

    def sketch(self, syntax: Syntax) -> Part:
        if syntax.kind == "sum":
            terms = []
            for sign, operand in zip(syntax.text, map(self.sketch, syntax.parts), strict=True):
                start, end = operand.span
                terms.append(Part("neg", (operand,), "", (start - 1, end)) if sign == "-" else operand)
            return combined("add", terms)
        return self._product(list(factors(syntax)))

    def _unknown(self, syntax: Syntax, suffix: str = "(") -> Part:
        """A function of its parts, so that a change inside is seen."""
        if not syntax.parts:
            return Part("unknown", (), syntax.text, self.span(syntax))
        inner = tuple(self.sketch(part) for part in syntax.parts if part is not NOTHING)
        return Part("unknown", inner, f"{syntax.kind} {syntax.text}{suffix}", self.span(syntax))

    def _product(self, pieces: list[Syntax]) -> Part:
        found: list[Part] = []
        while pieces:
            if found and pieces[0].kind == "bracket" and [each.kind for each in pieces[0].parts] == ["words"]:
                del pieces[0]  # a remark
            elif is_symbol(pieces[0], *symbols.TIMES) and pieces[1:]:
                del pieces[0]
            elif is_symbol(pieces[0], "/") and found and pieces[1:]:
                del pieces[0]
                above, below = combined("mul", found), self._monomial(pieces)
                found = [Part("div", (above, below), "", (above.span[0], below.span[1]))]
            else:
                found.append(self._factor(pieces))
        return combined("mul", found)

    def _monomial(self, pieces: list[Syntax]) -> Part:
        """What `/` or a function without brackets takes."""
        is_open = scripts(pieces[0])[0].kind in ("num", "symbol", "sqrt")
        found = [self._factor(pieces)]
        while is_open and pieces and self._is_plain(pieces):
            self.is_guess |= found[0].op != "number"
            found.append(self._factor(pieces))
        return combined("mul", found)

    def _is_plain(self, pieces: list[Syntax]) -> bool:
        base = scripts(pieces[0])[0]
        is_letter = base.kind == "symbol" and name_of(base) not in ("", *_MEANS, *_CHANCES)
        return (is_letter or base.kind == "sqrt") and not (pieces[1:] and self._is_applied(pieces[0], pieces[1]))

    def _is_applied(self, head: Syntax, after: Syntax) -> bool:
        stem, base = _stem(head), scripts(head)[0]
        if not stem or not is_enclosure(after):
            return False
        brackets = scripts(after)[0]
        if base.kind == "word" or _is_argument(brackets):
            return True
        if stem in self.usage.alone and (stem not in self.usage.applied or brackets.parts[0].kind == "sum"):
            return False
        return stem in self.usage.applied or name_of(base) in _FUNCTION_LETTERS or brackets.parts[0].kind != "sum"

    def _factor(self, pieces: list[Syntax]) -> Part:
        """Takes one factor off the front."""
        head = pieces.pop(0)
        start, found = self.span(head)[0], self._operator(head, pieces) or self._piece(head, bool(pieces))
        while pieces and is_symbol(scripts(pieces[0])[0], "!"):
            mark = pieces.pop(0)
            found = self._raised(Part("call", (found,), "factorial", (start, self.span(mark)[1])), mark)
        return found

    def _operator(self, head: Syntax, pieces: list[Syntax]) -> Part | None:
        """With its operand, if the piece takes one."""
        if not pieces or is_symbol(pieces[0], "/", "!", *symbols.TIMES):
            return None
        base, below, above = scripts(head)
        name, is_enclosed = name_of(base), is_enclosure(pieces[0])
        if _is_derivative(head) and head.parts[0].kind != "run" and head.parts[1].kind == "run":  # d/dx
            operand, self.is_guess = self._rest(pieces), True
            return Part("unknown", (operand,), unparse(head) + "(", (self.span(head)[0], operand.span[1]))
        if base.kind == "symbol" and base.text == "\\int":
            return self._integral(head, pieces)
        if base.kind == "symbol" and base.text in _FOLDS:
            return self._fold(head, pieces)
        if base.kind == "word" and name in FUNCTIONS:
            return self._function(head, pieces)
        if above is NOTHING and name in _MEANS and (name != "E" or base.kind == "word" or _is_square(pieces[0])):
            return self._mean(head, pieces)
        inside = scripts(pieces[0])[0]
        if is_enclosed and above is NOTHING and len(inside.parts) == 1:
            is_event = inside.parts[0].kind == "compare" and inside.parts[0].text in _EVENTS
            if is_event and (name in _CHANCES or base.text in _INDICATORS):
                event = inside.parts[0]
                holds = Part("event", tuple(map(self.sketch, event.parts)), event.text, self.span(event))
                span = self.span(head)[0], self.span(inside)[1]
                found = Part("chance", (holds, *self._indices(below)), "", span) if name in _CHANCES else holds
                return self._raised(found, pieces.pop(0))
            if (name or base.text) in _ORDERS:
                return self._around("order", head, pieces.pop(0), name or base.text)
        if self._is_applied(head, pieces[0]) or (is_enclosed and base.text in _INDICATORS):
            return self._applied(head, pieces.pop(0))
        if base.kind in ("symbol", "word") and (not name or (base.kind == "word" and len(name) > 1)):
            # Such as \nabla, \lim or \circ. It is not known how far it reaches.
            is_near = base.text in ("\\nabla", "\\partial")
            operand = self._factor(pieces) if is_near else self._rest(pieces)
            self.is_guess |= not is_near
            span = self.span(head)[0], operand.span[1]
            return Part("unknown", (operand, *self._indices(below), *self._indices(above)), base.text + "(", span)
        return None

    def _rest(self, pieces: list[Syntax]) -> Part:
        found = self._product(pieces[:])
        pieces.clear()
        return found

    def _around(self, op: str, head: Syntax, brackets: Syntax, text: str) -> Part:
        inside = scripts(brackets)[0]
        span = self.span(head)[0], self.span(inside)[1]
        return self._raised(Part(op, tuple(map(self.sketch, inside.parts)), text, span), brackets)

    def _raised(self, part: Part, written: Syntax) -> Part:
        """With the scripts of the piece that ends it."""
        _, below, above = scripts(written)
        span = part.span[0], self.span(written)[1]
        if below is not NOTHING or (written.kind == "script" and written.text) or is_mark(above):
            return Part("unknown", (part, *self._indices(below), *self._indices(above)), "entry(", span)
        if above is NOTHING or self._is_transpose(above, False):
            return part if above is NOTHING else Part("group", (part,), "transpose", span)
        return Part("pow", (part, self.sketch(above)), "", span)

    def _is_transpose(self, above: Syntax, is_vector: bool) -> bool:
        is_letter = name_of(above) == "T" and (is_vector or above.kind == "word" or "T" not in self.usage.alone)
        return is_letter or any(is_symbol(part, "\\top") for part in above.walk())

    def _indices(self, script: Syntax) -> tuple[Part, ...]:
        if script is NOTHING:
            return ()
        entries = items(script.bare)
        if script.kind == "run" and all(part.kind == "symbol" and name_of(part) for part in script.parts):
            entries = script.parts
        return tuple(map(self.sketch, entries))

    def _function(self, head: Syntax, pieces: list[Syntax]) -> Part:
        base, below, above = scripts(head)
        if is_enclosure(pieces[0]) and scripts(pieces[0])[2] is NOTHING:
            operand = self._factor(pieces)
        else:
            self.is_guess |= is_enclosure(pieces[0])
            operand = self._monomial(pieces)
            if pieces[1:] and is_symbol(pieces[0], "/"):
                self.is_guess |= operand.text != "1"
                if operand.text == "1":
                    del pieces[0]
                    under = self._monomial(pieces)
                    operand = Part("div", (operand, under), "", (operand.span[0], under.span[1]))
        span = self.span(head)[0], operand.span[1]
        found = Part("call", (operand, *self._indices(below)[:1]), base.text, span)
        return found if above is NOTHING else Part("pow", (found, self.sketch(above)), "", span)

    def _mean(self, head: Syntax, pieces: list[Syntax]) -> Part:
        given, inside = self._indices(scripts(head)[1]), scripts(pieces[0])[0]
        is_closed = inside.text[:2] != "()" or not (inside is not pieces[0] or (pieces[1:] and is_enclosure(pieces[1])))
        if is_enclosure(inside) and (is_closed or inside.parts[1:]):
            self.is_guess |= inside is not pieces[0]
            body, *conditions = map(self.sketch, inside.parts)
            span = self.span(head)[0], self.span(inside)[1]
            return self._raised(Part("mean", (body, *given, *conditions), "", span), pieces.pop(0))
        end = next((n for n, each in enumerate(pieces) if n and name_of(scripts(each)[0]) in _MEANS), len(pieces))
        body = self._product(pieces[:end])
        del pieces[:end]
        return Part("mean", (body, *given), "", (self.span(head)[0], body.span[1]))

    def _fold(self, head: Syntax, pieces: list[Syntax]) -> Part:
        base, below, above = scripts(head)
        kind = _FOLDS[base.text]
        is_list = is_enclosure(pieces[0]) and set(scripts(pieces[0])[0].text[2:]) == {","}
        if below is NOTHING and kind in ("max", "min") and is_list:
            return self._around("call", head, pieces.pop(0), kind)
        body = self._rest(pieces)
        span = self.span(head)[0], body.span[1]
        if below is NOTHING and kind in ("max", "min"):  # it is not said over what
            return Part("unknown", (body,), kind + "(", span)
        sides = below.parts if below.kind == "compare" else (below,)
        ends: tuple[Part, ...] = ()
        if below.text == "eq" and above is not NOTHING and not is_symbol(above, "\\infty"):
            ends = self.sketch(sides[1]), self.sketch(above)
        elif below.text == "le le":
            ends, sides = (self.sketch(sides[0]), self.sketch(sides[2])), sides[1:]
        elif below.text == "in" and sides[1].kind == "bracket" and sides[1].text == "[]":
            ends = number(1), self.sketch(sides[1].parts[0])
        is_series = (below.text == "eq" and is_symbol(above, "\\infty")) or (below.text == "ge" and above is NOTHING)
        if is_series and kind == "sum" and _is_variable(sides[0]) and _is_explicit(body, name_of(sides[0])):
            ends = self.sketch(sides[1]), ENDLESS
        if ends and sides[0].kind != "run" and _is_variable(sides[0]):
            return Part("fold", (body, self.sketch(sides[0]), *ends), kind, span)
        is_line = below.text == "in" and is_symbol(sides[1], "\\mathbb{R}")
        is_interval = is_line or (below.text in ("gt", "ge") and sides[1].text == "0")
        if kind in ("max", "min") and is_interval and _is_variable(sides[0]) and _is_explicit(body, name_of(sides[0])):
            return Part("extreme", (body, self.sketch(sides[0]), number(-is_line)), kind, span)
        listed = factors(sides[0]) if below.kind == "run" else items(sides[0].bare)
        if all(map(_is_variable, listed)) and len(sides) < 3:
            for each in reversed(listed):
                where = (*map(self.sketch, sides[1:]), *self._indices(above))
                name = Part(
                    "unknown", where, f"range {below.text}(" if where else f"range {name_of(each).rstrip(chr(39))}"
                )
                body = Part("over", (body, self.sketch(each), name), kind, span)
            return body
        self.is_guess = True
        where = (*self._indices(below), *self._indices(above))
        return Part("over", (body, Part("name", (), "?"), Part("unknown", where, "range(")), kind, span)

    def _integral(self, head: Syntax, pieces: list[Syntax]) -> Part:
        _, below, above = scripts(head)
        if pieces[0].kind == "frac" and len(top := factors(pieces[0].parts[0])) > 1 and is_symbol(top[-2], "d"):
            over = run_of(top[:-2]) if top[:-2] else Syntax("num", (), "1", top[0].place)
            pieces[0] = Syntax("frac", (over, pieces[0].parts[1]), "", pieces[0].place)
            pieces += top[-2:]
        marks = [n for n, each in enumerate(pieces[:-1]) if is_symbol(each, "d") and _is_variable(pieces[n + 1])]
        ends = (*self._indices(below), *self._indices(above))
        if not marks or marks[-1] != len(pieces) - 2:
            body, self.is_guess = self._rest(pieces), True
            return Part("unknown", (body, *ends), "\\int(", (self.span(head)[0], body.span[1]))
        span, variable = (self.span(head)[0], max(self.span(each)[1] for each in pieces)), self.sketch(pieces[-1])
        del pieces[-2:]
        body = self._rest(pieces)
        if len(ends) == 2 and "\\infty" not in unparse(head):
            return Part("fold", (body, variable, *ends), "int", span)
        return Part("over", (body, variable, Part("unknown", ends, "range(")), "int", span)

    def _applied(self, head: Syntax, brackets: Syntax) -> Part:
        base, below, above = scripts(head)
        inside, is_power = scripts(brackets)[0], above.kind == "num"
        args = (*self._indices(below), *self._indices(NOTHING if is_power else above), *map(self.sketch, inside.parts))
        span = self.span(head)[0], self.span(inside)[1]
        found = Part("unknown", args, f"{_stem(head) or base.text}({inside.text[2:]}", span)
        return self._raised(Part("pow", (found, self.sketch(above)), "", span) if is_power else found, brackets)

    def _piece(self, piece: Syntax, is_followed: bool) -> Part:
        span, (base, below, above) = self.span(piece), scripts(piece)
        if name := name_of(base):
            if name in ("I", "I_bf") and above is NOTHING and (below is NOTHING or name_of(below) in ("d", "n", "p")):
                return Part("number", (), "1", span)  # the identity, since vectors are taken on the line
            is_index = is_mark(above)
            args = (*self._indices(below), *self._indices(above if is_index else NOTHING))
            end = max(self.span(each)[1] for each in (base, below) if each is not NOTHING)
            own = span if is_index or above is NOTHING else self.balanced(span[0], end)
            found = Part(
                "unknown" if args else "name",
                args,
                _stem(piece) + "^" * (is_index or name in self.usage.own & {"e", "pi"}),
                own,
            )
            if is_index or above is NOTHING:
                return found
            if self._is_transpose(above, is_followed and (name[0].isupper() or len(name) == 1)):
                return Part("group", (found,), "transpose", span)
            return Part("pow", (found, self.sketch(above)), "", span)
        if piece.kind == "script":
            if base.kind == "bracket" and base.text in ("‖‖", "||") and below is not NOTHING:
                which = "" if below.text == "2" else unparse(below)
                found = Part("norm", (self.sketch(base.parts[0]),), which, self.balanced(span[0], self.span(below)[1]))
                return found if above is NOTHING else Part("pow", (found, self.sketch(above)), "", span)
            return self._raised(self._piece(base, False), piece)
        return self._unscripted(piece, span)

    def _unscripted(self, piece: Syntax, span: Span) -> Part:
        kind, text = piece.kind, piece.text
        if kind == "num" and re.fullmatch(r"[0-9]{0,12}\.?[0-9]{1,12}", text):
            return Part("number", (), str(Fraction(text)), span)
        if is_symbol(piece, "\\%"):
            return Part("number", (), "1/100", span)
        if kind in ("sum", "run"):
            return self.sketch(piece)
        is_known = kind in ("frac", "binom", "sqrt") and NOTHING not in piece.parts
        if _is_derivative(piece):
            is_known, self.is_guess = False, True
        if not is_known and not (kind == "bracket" and text in ("()", "[]", "{}", "‖‖", "⟨⟩,", *_ENDS) and piece.parts):
            return self._unknown(piece)
        args = tuple(map(self.sketch, piece.parts))
        op = {"frac": "div", "()": "group", "[]": "group", "{}": "group", "‖‖": "norm"}.get(text or kind)
        return Part(op, args, "", span) if op else Part("call", args, {**_ENDS, "⟨⟩,": "inner"}.get(text, kind), span)


def _is_explicit(part: Part, name: str) -> bool:
    """Whether it is a known function of the name."""
    hiding = (each for _, each in part.walk() if each.op in ("unknown", *BINDERS))
    return not any(name in arg.heads for each in hiding for arg in each.args)


def _is_derivative(piece: Syntax) -> bool:
    firsts = (scripts(factors(each)[0])[0] for each in piece.parts)
    return piece.kind == "frac" and all(is_symbol(first, "d", "\\partial") for first in firsts)


def _is_square(piece: Syntax) -> bool:
    return is_enclosure(piece) and scripts(piece)[0].text[:2] == "[]"


def _is_variable(syntax: Syntax) -> bool:
    base, below, above = scripts(syntax)
    return below is above is NOTHING and base.kind == "symbol" and bool(name_of(base))
