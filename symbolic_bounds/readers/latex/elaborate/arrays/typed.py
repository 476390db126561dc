"""A sketch as a term, once its sorts are known. An operation that the language lacks for them is an unknown one."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce

from .....language import notation
from .....language.binding import bind
from .....language.errors import InputError, SortError
from .....language.sorts import INTEGER, REAL, UNIT, Sort, carrier, dimension_sort, function_sort
from .....language.terms import INFINITY, TWO, ZERO, Term, apply, dimension_token, node, size_of, variable, zero_of
from ....syntax import Syntax
from ...syntax.signs import FUNCTION_LETTERS
from ..reading import Nature
from ..unknowns import shown
from .demands import Part
from .inference import Inference
from .sketches import NORMS
from .symmetry import is_plainly_symmetric

_WORDS = {"add": "+", "mul": "a product", "dot": "\\cdot", "div": "/", "pow": "a power", "app": "a function"}


class Typing:
    def __init__(self, inference: Inference) -> None:
        self.inference, self.reading = inference, inference.reading
        self.meanings: dict[Term, Term] = {}  # for a norm's symbol, or a dimension, the hypothesis that says what it is
        self.symmetric: set[Term] = set()  # the matrices that hypotheses call so
        self.is_strict = False
        self._built: dict[Part, Term] = {}
        self._symbols: dict[str, Sort] = {}

    def dimensions(self) -> None:
        """One that is no plain name is an abstract dimension with an equation."""
        sizes = {name: size for name, size in self.inference.sizes.items() if size.op != "var"}
        for name, part in zip(sizes, self.inference.solve((), list(sizes.values())), strict=True):
            if (size := self.term(part)).sort.is_numeric:
                self.meanings[dimension_token(dimension_sort(name))] = node("eq", size_of(dimension_sort(name)), size)

    def term(self, part: Part, *, is_strict: bool = False) -> Term:
        """With `is_strict` an operation that does not fit its arguments is an error."""
        self.is_strict = is_strict
        return self._once(part)

    def _once(self, part: Part) -> Term:
        if part not in self._built:
            self._built[part] = self._term(part)
        return self._built[part]

    def _term(self, part: Part) -> Term:
        sketch, sort = part.term, self.inference.sort(part.slot, part.term.sort)
        if part.op == "var":
            return self._name(sketch, sort)
        if part.op == "bound":
            return Term("bound", (), (sketch.data[0], sort))
        if not part.parts:
            return zero_of(sort) if sort.is_matrix and sketch == ZERO else sketch
        args = [self._once(each) for each in part.parts]
        if part.op == "lam":
            hint = sketch.hint
            hint = variable(hint.name, sort.domain, hint.hint) if isinstance(hint, Term) else hint
            return Term("lam", tuple(args), sort.domain, hint)
        with suppress(SortError):
            built = self._pending(part, args, sort) if part.is_pending else _ordinary(sketch, args)
            if built is not None and (not sketch.sort.is_numeric or carrier(built.sort) == carrier(sort)):
                return built
        return self._unknown(part.op, args, sort)

    def _name(self, name: Term, sort: Sort) -> Term:
        if self.inference.sizes.get(name.name) == name:
            return size_of(dimension_sort(name.name))
        if name in self.reading.opaque:
            return self._symbol(name.name, sort, name.hint, self.reading.opaque[name], self.reading.natures[name.name])
        return name if sort == name.sort else variable(name.name, sort, name.hint)

    def _symbol(self, name: str, sort: Sort, latex: str | None, written: Syntax, nature: Nature | None) -> Term:
        while self._symbols.setdefault(name, sort) != sort:
            name += "'"
        symbol = variable(name, sort, latex)
        if nature is not None:
            self.reading.opaque.setdefault(symbol, written)
            self.reading.natures[name] = nature
        return symbol

    def _unknown(self, op: str, args: Sequence[Term], sort: Sort, text: str = "") -> Term:
        if self.is_strict:
            kinds = ", ".join("number" if each.sort.is_numeric else str(each.sort) for each in args)
            raise InputError(f"{op} cannot be applied to ({kinds})")
        values = [notation.indicator(each) if each.sort.kind == "proposition" else each for each in args]
        whole = function_sort(*(carrier(each.sort) for each in values), carrier(sort))
        written = Syntax("string", (), f"\\|\\cdot\\|_{{{text}}}" if text else _WORDS.get(op, op))
        symbol = self._symbol(f"\\{op}{text} of arrays", whole, "\\mathrm{op}", written, Nature.SIGN)
        return shown(f"array_{op}", reduce(apply, values, symbol), values)

    def _pending(self, part: Part, args: list[Term], sort: Sort) -> Term | None:
        op, first = part.op, args[0]
        if op in (*NORMS, "plain_norm", "not_a_norm"):
            return self._norm(part, args)
        match op:
            case "dot":
                return node("inner" if first.sort.is_vector and args[1].sort.is_vector else "mul", *args)
            case "identity":
                return node("identity", dimension_token(sort.rows)) if sort.is_square else first
            case "ones":
                return node("vector_of", notation.lam(variable("i", INTEGER), 1), dimension_token(sort.rows))
            case "rows":
                return size_of(first.sort.rows) if first.sort.is_matrix and first.sort.rows != UNIT else None
            case "least_singular":  # a wide matrix has fewer singular values than columns
                return notation.sqrt(node("lambda_min", first.T * first)) if first.sort.is_square else None
            case "convex_function":
                return notation.convex(first)
            case "bars":
                return node("det" if first.sort.is_matrix else "abs", first)
            case "lambda_max" | "lambda_min" if not is_plainly_symmetric(first, self.symmetric):
                return node(op, first) if self.is_strict else None  # the text means the eigenvalues of any matrix
        return node(op, *args)

    def _norm(self, part: Part, args: list[Term]) -> Term | None:
        op, value, is_vector = part.op, args[0], args[0].sort.is_vector
        is_matrix = value.sort.is_matrix and UNIT not in value.sort.parts
        if op in ("weighted_norm", "frobenius", "operator_norm") and value.sort.is_matrix:
            return node("norm" if op == "frobenius" else op, *args)
        if value.sort.is_matrix and (op in ("norm", "plain_norm") or (op == "p_norm" and args[1] == TWO)):
            return node("operator_norm" if is_matrix and part.text != "F" else "norm", value)
        if is_vector and op == "p_norm" and not self._may_be_function(value):
            return node("p_norm", *args)
        if is_vector and op in ("general_norm", "dual_norm"):
            norm, dual = (self._norm_symbol(each, [value], None) for each in ("", "*"))
            self.meanings[norm], self.meanings[dual] = node("is_norm", norm), node("dual_norms", norm, dual)
            name, symbol, latex = ("any_norm", norm, "") if op == "general_norm" else ("dual_norm", dual, "_*")
            return shown(name, symbol(value), [value], "\\| #1 \\|" + latex)
        is_order = op == "p_norm" and (args[1] == INFINITY or args[1].op == "num")
        if is_vector and (op == "other_norm" or is_order):
            given = args[1:] if op == "other_norm" else []
            symbol = self._norm_symbol(part.text, [*given, value], Nature.SIGN)
            points = [variable(f"a{n}", carrier(each.sort)) for n, each in enumerate(given)]
            said = node("is_norm", symbol(*points))
            self.meanings[symbol] = reduce(lambda body, point: node("forall", bind(point, body)), points, said)
            spelt = "".join(each for each in part.text.replace("\\infty", "oo") if each.isalnum())
            return shown(f"norm_{spelt}", symbol(*given, value), [value], f"\\| #1 \\|_{{{part.text}}}")
        return abs(self._unknown("norm", args, REAL, part.text or op))

    def _norm_symbol(self, text: str, args: Sequence[Term], nature: Nature | None) -> Term:
        written = "\\|\\cdot\\|" + f"_{{{text}}}" * bool(text)
        sort = function_sort(*(carrier(each.sort) for each in args), REAL)
        return self._symbol("‖·‖" + text, sort, None, Syntax("string", (), written), nature)

    def _may_be_function(self, value: Term) -> bool:
        """Between the norms of a function there are other inequalities than between those of a vector."""
        names = {each.name for each in value.free}
        guessed = (each for each in self.inference.guessed if each.term.op == "var" and each.term.name in names)
        if self.reading.document.has_function_norms:
            return any(True for _ in guessed)
        return any(FUNCTION_LETTERS.fullmatch(each.label) or each.label[:1] in tuple("pq") for each in guessed)


def _ordinary(sketch: Term, args: list[Term]) -> Term:
    try:
        return sketch.with_args(args)
    except SortError:
        if sketch.op == "pow" and args[1] == -notation.as_term(1):
            return node("inverse", args[0])
        return node("covariance" if sketch.op == "Var" else sketch.op, *args, data=sketch.data)
