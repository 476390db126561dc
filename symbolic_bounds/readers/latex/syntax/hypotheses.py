"""The mathematics of `given` and `let`, from a comment or from the prose, in the form that plain notation gives it."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise

from ....language.errors import InputError, Place
from ....language.operators import LAWS
from ...building import CONSTANTS
from ...declarations import declared_events, is_declaration, separate
from ...forms import FORMS
from ...lists import Lists
from ...plain_grammar import parse_plain
from ...syntax import Syntax, bracket, call, compare, name
from ..tex import symbols
from ..tex.expansion import Expander
from ..tex.tokens import Token, tokenize
from .cleaning import clean
from .displays import Statement, split_display
from .formulas import NOTHING, parse_formula, unparse
from .names import factors, free_names, is_symbol, items, mentions, name_of, run_of, scripts
from .signs import ARRAYS, MATRIX, VECTOR, of_members

_DECLARING = (
    *("real", "integer", "extended", "sequence", "distribution", "random", "function", "event", "convex", "concave"),
    *("increasing", "iid", "independent", "markov", "subgaussian", "alphabet", *LAWS),
    *("vector", "matrix", "symmetric", "psd", "pd", "invertible", "smooth", "strongly_convex", "differentiable"),
)
_LEADING = re.compile(r"(\\forall\s*(\\?\w+))\s*,(?=[^,]*(?<![A-Za-z\\])\2(?![A-Za-z]))")  # `\forall i, a_i > 0`
_TYPESET_TARGET = re.compile(r"[^=*]*(_\\\w+ ?\(|;)[^*]*")  # plain notation has no parameter there
_FOR_ALL = re.compile(r"(?<![^\s,;$])for (?:all |every |each |any )?(?![^{]*\})")


@dataclass(frozen=True, eq=False)
class Entry:
    """A hypothesis, or with `target` a definition."""

    formula: Syntax
    place: Place
    target: Syntax | None = None
    is_inferred: bool = False
    is_plain: bool = False
    is_displayed: bool = False  # a definition that a display marks as one
    is_rule: bool = False  # part of a recursion
    is_instance: bool = False  # of a recursion, at one index
    is_for_arrays: bool = False  # an instance that is taken only of iterates, whose index is past its start
    is_likely: bool = False  # what a name's role suggests
    is_binding: bool = False  # the value at which a cited result is taken
    is_passing: bool = False  # a choice, or the range of a "for all"
    quote: str = ""  # the words that it comes from
    answer: str = ""  # the directive, if a reader of the text gave it with a quote
    names: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "names", frozenset(mentions(self.formula, self.target or NOTHING)))

    @property
    def free(self) -> frozenset[str]:
        return free_names(self.formula)

    @property
    def formulas(self) -> tuple[Syntax, ...]:
        return (self.formula if self.target is None else compare(self.target, "eq", self.formula),)

    @property
    def is_comment(self) -> bool:
        return not self.is_inferred and not self.is_displayed

    @cached_property
    def defined_name(self) -> str:
        return name_of(definition_pattern(self.target)[0]) if self.target else ""


def _holds_parameters(brackets: Syntax) -> bool:
    """`(x, y)`; also `(w; z)` and `(p \\| q)`, but not `(X; Y)`, which belongs to a built-in."""
    are_small = "|" not in brackets.text and all(name_of(each)[:1].islower() for each in brackets.parts)
    return brackets.text.rstrip(",") in ("()", "[]") or (brackets.text[:2] == "()" and are_small)


def definition_pattern(target: Syntax) -> tuple[Syntax, tuple[Syntax, ...]]:
    """The name and the parameters of `x` or `f(x, y)`; NOTHING for any other form."""
    parts = factors(target)
    if target.kind in ("call", "index"):
        head, parameters = target.parts[0], target.arguments
    elif len(parts) == 2 and parts[1].kind == "bracket" and _holds_parameters(parts[1]):
        head, parameters = parts[0], parts[1].parts
    else:
        head, parameters = target, ()
    names = [name_of(part) for part in (head, *parameters)]
    return (head, parameters) if all(names) and len(set(names)) == len(names) else (NOTHING, ())


def _number(text: str, beside: Syntax) -> Syntax:
    return Syntax("num", (), text, beside.place)


def _as_name(written: Syntax) -> Syntax:
    return name(name_of(written), written.place) if name_of(written) else written


def _membership(member: Syntax, where: Syntax) -> list[Syntax]:
    base, below, above = scripts(where)
    integer, zero, one = call("integer", member.place, _as_name(member)), _number("0", where), _number("1", where)
    if (shaped := _in_space(member, where)) is not None:
        return shaped
    bounds = {"": "", "+": "ge", "++": "gt", ">0": "gt", "\\ge 0": "ge", "0": "ge"}
    sign = bounds.get(unparse(below) + unparse(above))
    if is_symbol(base, "\\mathbb{R}", "\\mathbb{Z}", "\\mathbb{N}") and sign is not None and name_of(member):
        if base.text == "\\mathbb{R}":
            declared = call("real", member.place, _as_name(member))
            return [compare(member, sign, zero)] if sign else [declared]
        from_one = (
            sign == "gt" or is_symbol(below, "+") or is_symbol(above, "+") or (base.text == "\\mathbb{N}" and not sign)
        )
        return [integer, *([compare(member, "ge", one if from_one else zero)] if sign or from_one else [])]
    if where.kind == "bracket" and where.text == "[]":
        return [integer, Syntax("compare", (one, member, where.parts[0]), "le le", member.place)]
    if where.kind == "bracket" and where.text.rstrip(",") == "{}" and where.parts:
        if (counted := _counted(member, where.parts)) is not None:
            return counted
        choices = tuple(compare(member, "eq", part) for part in where.parts)
        return [Syntax("or", choices, "", member.place) if choices[1:] else choices[0]]
    return [compare(member, "in", where)]


def _in_space(member: Syntax, where: Syntax) -> list[Syntax] | None:
    """`\\mathbb{R}^d`, `\\mathbb{R}^{m \\times n}` and `\\mathbb{S}^n_+`."""
    base, below, above = scripts(where)
    kind, place, sign = of_members(where), member.place, unparse(below)
    if kind not in ARRAYS or where.kind != "script" or not name_of(member) or is_symbol(base, "\\mathbb{C}"):
        return None
    sizes = sizes_in(above) * (2 if is_symbol(base, "\\mathbb{S}") else 1)
    if len(sizes) != 1 + (kind == MATRIX):
        return None
    declared = call(kind, place, member, *sizes)
    if is_symbol(base, "\\mathbb{R}"):
        return [declared, *[compare(member, "in", where)] * bool(sign)]  # the signs of its entries stay unread
    return [declared, call({"+": "psd", "++": "pd"}[sign], place, member)] if sign in ("+", "++") else None


def sizes_in(written: Syntax) -> list[Syntax]:
    """Of `m \\times n`. The size of a set is left unsaid."""
    groups = (
        list(group)
        for is_sign, group in groupby(factors(written), lambda each: is_symbol(each, "\\times"))
        if not is_sign
    )
    sizes = [run_of(group).bare for group in groups]
    return [NOTHING if any("_cal" in key for key in mentions(each)) else each for each in sizes]


def _ordered(written: Syntax) -> Iterator[Syntax]:
    """`0 \\prec A \\preceq B`."""
    for (low, high), sign in zip(pairwise(written.parts), written.text.split(), strict=True):
        low, high = (low, high) if "prec" in sign else (high, low)
        if low.text in ("0", "\\mathbf{0}"):
            yield call("psd" if sign.endswith("eq") else "pd", written.place, high)
        else:
            yield call("loewner" if sign.endswith("eq") else "strict_loewner", written.place, low, high)


def _is_order_of_matrices(written: Syntax) -> bool:
    """Between small letters it may be an order of entries, or any other."""
    if written.kind != "compare" or not set(written.text.split()) <= set(symbols.MATRIX_ORDERS):
        return False
    return any(key[0].isupper() and key[0] not in "PXY" and "_cal" not in key for key in mentions(written)) or any(
        is_symbol(part, "\\nabla") or (part.text == "0" and any(map(str.isupper, mentions(written))))
        for part in written.walk()
    )


def _space(written: Syntax) -> Syntax | None:
    """The reals, or vectors whose dimension is a name or a numeral, as plain notation has them."""
    base, below, size = scripts(written)
    if not is_symbol(base, "\\mathbb{R}") or below is not NOTHING or "_cal" in name_of(size):
        return None
    if size is NOTHING:
        return name("real", written.place)
    is_numeral = size.text.isdecimal() and size.text.lstrip("0") not in ("", "1")
    plain = size if is_numeral else name(name_of(size), size.place)
    return call(VECTOR, written.place, plain) if plain.text else None


def map_sort(domain: Syntax, values: Syntax) -> Syntax | None:
    """Of `\\mathbb{R}^d \\to \\mathbb{R}`, where one of the two is a space of vectors."""
    first, second = _space(domain), _space(values)
    is_of_vectors = first is not None and second is not None and VECTOR in (first.callee, second.callee)
    return Syntax("arrow", (first, second), "", domain.place) if first and second and is_of_vectors else None


def _of_function(written: Syntax) -> Syntax | None:
    """`f : \\mathbb{R}^d \\to \\mathbb{R}`, `g \\in \\partial f(x)`, or a least point."""
    first, second = written.parts if len(written.parts) == 2 else (NOTHING, NOTHING)
    if written.kind == "colon" and name_of(first) and second.text == "\\to" and (sort := map_sort(*second.parts)):
        return Syntax("colon", (_as_name(first), sort), "", written.place)
    sign, function, point = factors(second) if len(factors(second)) == 3 else (NOTHING,) * 3
    if written.text == "in" and is_symbol(sign, "\\partial") and name_of(function) and point.text == "()":
        head = function if function.kind == "script" else _as_name(function)
        return call("subgradient", written.place, first, head, point)
    return _least_point(written)


def _least_point(written: Syntax) -> Syntax | None:
    """`x^* \\in \\arg\\min_{x \\in \\mathbb{R}^d} f(x)`."""
    if written.kind != "compare" or written.text not in ("in", "eq", ":=") or not name_of(written.parts[0]):
        return None
    head, *body = factors(written.parts[1])
    word, below, _ = scripts(head)
    if word.text != "argmin" or below.text != "in" or not body or not name_of(below.parts[0]):
        return None
    declared = _in_space(*below.parts) or []
    if [each.callee for each in declared] != [VECTOR]:
        return None
    return call(
        "minimiser", written.place, written.parts[0], Syntax("arrow", (below.parts[0], run_of(body)), "", head.place)
    )


def _counted(member: Syntax, listed: tuple[Syntax, ...]) -> list[Syntax] | None:
    """`1, 2, \\dots, n`."""
    dots = next((n for n, part in enumerate(listed) if is_symbol(part, "\\dots")), 0)
    starts = [int(part.text) if part.text.isdecimal() and len(part.text) < 9 else -9 for part in listed[:dots]]
    if not dots or len(listed) > dots + 2 or starts[0] < 0 or starts != list(range(starts[0], starts[0] + dots)):
        return None
    limits = [compare(member, "ge", listed[0]), *(compare(member, "le", last) for last in listed[dots + 1 :])]
    return [call("integer", member.place, _as_name(member)), *limits]


def _distributed(listed: tuple[Syntax, ...]) -> list[Syntax]:
    """`x, y > 0` and `0 < x, y < 1` are about both names."""
    first = listed[0]
    if first.text == "eq" and (counted := _counted(first.parts[0], (first.parts[1], *listed[1:]))):
        return counted
    are_values = all(each.kind != "compare" and not mentions(each) for each in listed[1:])
    if first.text == "eq" and are_values and not any(each.kind == "num" and each.text[2:] for each in listed[1:]):
        values = (first.parts[1], *listed[1:])  # k = 1, 2, 3
        return [Syntax("or", tuple(compare(first.parts[0], "eq", each) for each in values), "", first.place)]
    for before, number in pairwise(listed):
        if (
            before.kind == "compare"
            and factors(number.parts[0] if number.kind == "compare" else number)[0].kind == "num"
        ):
            is_thousands = re.fullmatch("[0-9]{3}", factors(number.parts[0] if number.parts else number)[0].text)
            if number.kind != "compare" or (is_thousands and before.parts[-1].kind == "num"):
                raise number.error("this comma may be part of a number: write 10{,}000 or 0.5")
    return Lists(name_of, _is_value, is_typeset=True).distributed(listed)


def _is_value(written: Syntax) -> bool:
    head = scripts(factors(written)[0])[0]
    return bool(name_of(written)) or head.text in ("||", "‖‖") or (head.kind == "symbol" and bool(name_of(head)))


def as_hypotheses(written: Syntax) -> Iterator[Syntax]:
    """Each statement of a LaTeX formula, with sets and declarations spelt as in plain notation."""
    parts = factors(written)
    if len(items(written)) > 1 or written.kind == "and":
        for part in written.parts if written.kind == "and" else _distributed(written.parts):
            yield from as_hypotheses(part)
    elif (stated := _of_function(written)) is not None:
        yield stated
    elif written.kind == "compare" and written.text == "in":
        yield from _membership(*written.parts)
    elif _is_order_of_matrices(written):
        yield from _ordered(written)
    elif written.kind == "compare" and written.text == "~":
        law = factors(written.parts[1])
        is_normal = len(law) == 2 and is_symbol(law[0], "N") and law[1].text == "(),"
        spelt = (Syntax("symbol", (), "\\mathcal{N}", law[0].place), law[1]) if is_normal else law
        yield compare(_as_name(written.parts[0]), "~", run_of(spelt))
    elif len(parts) == 2 and parts[0].kind == "word" and parts[0].text in _DECLARING and parts[1].parts:
        yield call(parts[0].text, written.place, *map(_as_name, parts[1].parts))
    else:
        yield written


def rejoined(statements: Sequence[Statement]) -> list[list[Token]]:
    """Their tokens, with `0 < x, y < 1` in one piece again where a display was parted at its comma."""
    pieces: list[list[Token]] = []
    for tokens in (each.tokens for each in statements):
        end = pieces[-1][-1] if pieces and pieces[-1] and tokens else None
        if end and end.line == tokens[0].line and tokens[0].column - end.column - len(end.text) < len("\\quad"):
            whole = [*pieces[-1], end.saying(","), *tokens]
            with suppress(InputError):
                first, second, both = (list(as_hypotheses(parse_formula(each))) for each in (pieces[-1], tokens, whole))
                if both != first + second:
                    pieces[-1] = whole
                    continue
        pieces.append(tokens)
    return pieces


def statement_hypotheses(statement: Statement) -> list[Syntax]:
    """A hypothesis with a condition beside it holds for all values that meet the condition."""
    stated, *conditions = rejoined([statement, *statement.conditions])
    claims = list(as_hypotheses(parse_formula(stated)))
    for condition in reversed(conditions):
        limits = list(as_hypotheses(parse_formula(condition)))
        bound: dict[str, Syntax] = {}
        for limit in limits:
            sides = limit.arguments if is_declaration(limit) else limit.parts if limit.kind == "compare" else (limit,)
            variable = next((side for side in (*sides[1:-1], *sides) if name_of(side)), None)
            if variable is None:
                raise limit.error("it is not clear which name this condition is about")
            is_index = variable is limit and any(
                scripts(part)[1] == variable for each in claims for part in each.walk() if name_of(variable) in "ijknt"
            )
            sort = name(
                "integer" if is_index else "real" if limit.callee in ("", *ARRAYS) else limit.callee, limit.place
            )
            typed = Syntax("colon", (_as_name(variable), sort), "", limit.place)
            bound.setdefault(name_of(variable), typed if is_index or is_declaration(limit) else _as_name(variable))
        tests = [limit for limit in limits if not is_declaration(limit) and not name_of(limit)]
        first = bracket(*bound.values()) if len(bound) > 1 else next(iter(bound.values()))
        claims = [each if is_declaration(each) else call("forall", each.place, first, *tests, each) for each in claims]
    return claims


class CommentReader:
    """Reads a comment's mathematics as plain notation where it can be that, and otherwise as LaTeX."""

    def __init__(self, expander: Expander) -> None:
        self.expander = expander
        self.words: set[str] = set()  # names of several letters that comments have introduced
        self.events: set[str] = set()

    def given(self, text: str, place: Place) -> list[Entry]:
        plain, tokens = self._parse(_LEADING.sub(r"\1:", _FOR_ALL.sub(r"\\forall ", text)), place)
        if plain is not None:
            self.events |= declared_events([plain])
            return [Entry(part, place, is_plain=True) for part in separate(plain, self.events)]
        if any(token.text == "\\forall" or token.text.startswith("\\text:for") for token in tokens):
            claims = [each for each in split_display(tokens).statements if each.role == "claim"]
            if not claims or any(claim.doubts or claim.premise for claim in claims):
                raise InputError("write this hypothesis as `forall(t > 0, ...)`", place)
            return [Entry(part, place) for claim in claims for part in statement_hypotheses(claim)]
        return [Entry(part, place) for part in as_hypotheses(parse_formula(tokens, place))]

    def definitions(self, text: str, place: Place) -> list[Entry]:
        """`a = 2, f(x) = x + 1`."""
        plain, tokens = self._parse(text.replace(":=", " ="), place, defines=True)
        listed = separate(plain) if plain is not None else items(parse_formula(tokens, place))
        entries = []
        for part in listed:
            if (
                part.kind != "compare"
                or part.text not in ("eq", ":=")
                or definition_pattern(part.parts[0])[0] is NOTHING
            ):
                raise InputError("write `NAME = VALUE` or `f(x) = VALUE`", place)
            entries.append(Entry(part.parts[1], place, part.parts[0], is_plain=plain is not None))
        return entries

    def formula(self, text: str, place: Place) -> Syntax:
        """As LaTeX."""
        return parse_formula(self._tokens(text.replace("$", " ").replace("->", "\\to ").rstrip(" .,"), place), place)

    def _tokens(self, text: str, place: Place) -> list[Token]:
        return clean(self.expander.fragment(symbols.spell_out(tokenize(text, place.file, place.line, place.column))))

    def _parse(self, text: str, place: Place, *, defines: bool = False) -> tuple[Syntax | None, list[Token]]:
        text = text.replace("$", " ").rstrip(" .,")
        commands = set(re.findall(r"\\[A-Za-z]+|\\.|[{}]", text))
        is_typeset = defines and _TYPESET_TARGET.fullmatch(text)
        if commands <= symbols.LETTERS and commands.isdisjoint(self.expander.macros) and not is_typeset:
            try:
                plain = parse_plain(re.sub(r"(?<![\\\w])[A-Za-z]{2,}", self._unabbreviated, text), place)
                if "*" in text or self._is_meant_plainly(plain, defines):
                    return plain, []
            except InputError:
                if "**" in text or not text:
                    raise
        return None, self._tokens(text, place)

    def _unabbreviated(self, word: re.Match[str]) -> str:
        """`eps` is `\\varepsilon` in a paper whose `\\eps` is."""
        macro = self.expander.macros.get("\\" + word[0])
        body = "".join(macro.body).strip("{} ") if macro else ""
        return body[1:] if body in symbols.LETTERS and "\\" + word[0] not in symbols.LETTERS else word[0]

    def _is_meant_plainly(self, plain: Syntax, defines: bool) -> bool:
        """`ab` and `a(1 - p)` are products in LaTeX."""
        for part in separate(plain):
            if is_declaration(part) or (defines and part.kind == "compare"):
                self.words |= mentions(part.parts[0] if defines else part)
        called = {part.callee for part in plain.walk()}
        for part in plain.walk():
            if part.kind == "name" and part.text not in called and _is_product_of_letters(part.text, self.words):
                return False
            if part.kind == "call" and part.callee not in (*FORMS, *self.words) and part.arguments[0].kind == "sum":
                return len(part.callee) > 1 and "\\" + part.callee not in symbols.LETTERS
        return True


def _is_product_of_letters(word: str, known: Collection[str]) -> bool:
    is_short = re.fullmatch("[A-Za-z]{2,3}", word) is not None
    return is_short and word not in (*known, *symbols.PLAIN_WORDS, *CONSTANTS) and "\\" + word not in symbols.LETTERS
