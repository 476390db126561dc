"""Phrases about vectors, matrices and functions of them: "$L$-smooth", "a subgradient of $f$ at $x$"."""

from __future__ import annotations

from ...syntax import Syntax, bracket, call, compare, name
from ..syntax.formulas import NOTHING
from ..syntax.names import factors, is_symbol, name_of, run_of, scripts
from .arrays import MODULI, OF_MAPS
from .clauses import Said
from .cursor import Cursor, rule
from .properties import Description
from .subjects import Subject, numeral
from .vocabulary import Phrases, phrases
from .words import FORMULA

_MODULI = Phrases(
    {
        "-smooth, -lipschitz smooth, -lipschitz-smooth": "smooth",
        "-strongly convex, -strongly-convex": "strongly_convex",
        "-contraction, -contractive": "contraction",
        "-strongly monotone, -strongly-monotone": "monotone",
        "-vector|-vectors": "size",
    }
)
_WITH = phrases("with, has|have|having")
_OF_GRADIENT = phrases("-lipschitz|-lipschitz-continuous continuous? gradient|gradients")
_HAVING = Phrases(
    {
        "a|the? unique? global? minimiser|minimizer": "minimiser",
        "a|the? minimum|optimal|minimal value, infimum": "least",
        "euclidean? diameter, euclidean? diameter at most, euclidean? diameter bounded by": "diameter",
    }
)
_POINTS = Phrases(
    {
        "a|the|any unique? global? minimiser|minimizer of, a minimum point of": "minimiser",
        "a|the|any unique? fixed point of": "fixed point",
        "a|any subgradient of": "subgradient",
        "the gradient of": "grad",
        "the euclidean projection of": "projection",
    }
)
_AT = phrases("at the? point|iterate?")
_UNIT = phrases("of|with|has|have unit norm|length")
_DEFINITE = phrases(
    "with positive definite covariance|covariances matrix|matrices?, "
    "with positive-definite|nonsingular|invertible covariance|covariances matrix|matrices?"
)
_STRUCTURES = Phrases(
    {
        "orthogonal|orthonormal": "orthogonal",
        "idempotent": "idempotent",
        "orthogonal projection|projector, symmetric projection": "projector",
        "skew-symmetric|antisymmetric": "skew",
        "row-stochastic, row stochastic": "row stochastic",
        "column-stochastic, column stochastic": "column stochastic",
        "doubly-stochastic, doubly stochastic": "doubly stochastic",
    }
)
_HAVING_STRUCTURE = Phrases(
    {
        "orthonormal columns": "orthonormal columns",
        "orthonormal rows": "orthonormal rows",
        "full column rank, linearly independent columns": "column rank",
        "full row rank, linearly independent rows": "row rank",
        "full rank": "full rank",
    }
)
_SUBSPACES = phrases("subspace, span, column|row space, range, kernel, null space, eigenspace")
_CONTRACTION = phrases("contraction mapping|map? with contraction? modulus|constant|factor|coefficient|rate")
_UNEXPANDING = phrases("nonexpansive")
_MONOTONE = phrases("monotone operator|map|mapping")
_ITS_GRADIENT = phrases("its|whose gradient is $ -lipschitz|-lipschitz-continuous continuous?")
_GRADIENT_CONSTANT = phrases("lipschitz|lipschitz-continuous continuous? gradient|gradients with lipschitz? constant")
_GRADIENT_IS = phrases("its|whose gradient is lipschitz|lipschitz-continuous continuous? with lipschitz? constant")
_WITH_MODULUS = Phrases(
    {
        "strongly convex with convexity? parameter|modulus|constant": "strongly_convex",
        "smooth with smoothness? parameter|constant": "smooth",
    }
)
_IN_A_NORM = phrases("with respect to, in, for, under")
_NORMS = Phrases(
    {
        "the euclidean norm": "2",
        "the sup|supremum|max|maximum|infinity norm, the sup-norm|max-norm": "\\infty",
        "a|the|some given? norm": "",
    }
)
_ITS_DUAL = phrases("whose dual norm? is $, with dual norm? $")
_ON_A_SET = phrases("on|over a|the nonempty? closed|compact|bounded? convex closed|compact? set|domain")
_EIGENVECTOR = Phrases({"an eigenvector of": False, "a unit|normalised|normalized|unit-norm eigenvector of": True})
_ITS_EIGENVALUE = phrases(
    "with|for the? eigenvalue, corresponding to the? eigenvalue, associated with|to the? eigenvalue"
)
_EIGENVALUES = phrases("be|denote|are the ordered|sorted? eigenvalues of")
_MINIMISING = phrases(
    "minimise|minimize|minimises|minimizes|minimising|minimizing, be|is a|the|any unique? minimiser|minimizer of"
)
_ITS_FIXED_POINT = phrases("be|denote|is its unique? fixed point")
_ITS_MINIMISER = phrases("its unique? global? minimiser|minimizer by")


class ArrayReader(Cursor):
    def array_modifier(self, found: Description) -> bool:
        """ "$L$-smooth", "$d$-dimensional vector", "$m \\times n$ matrix"."""
        formula = self.words[self.at].formula if self.peek() == FORMULA else None
        if formula is None:
            return self._structure(found) or self._of_map(found)
        ahead = self.texts[self.at + 1 : self.at + 6]
        if match := _MODULI.at(self.texts, self.at + 1):
            found.values[match[0]], self.at = formula, match[1]
            found.certain |= {"vector", "column"} if match[0] == "size" else {"function"}
            return True
        nouns = ("vector", "vectors") if ahead[:1] == ["-dimensional"] else ("matrix", "matrices")
        noun = next((n for n, text in enumerate(ahead) if text in nouns), None)
        is_size = ahead[:1] == ["-dimensional"] or any(is_symbol(each, "\\times") for each in factors(formula))
        if noun is None or not is_size or not all(text[-1].isalpha() for text in ahead[:noun]):
            return False
        found.values["size"] = formula
        self.at += 1 + (ahead[0] == "-dimensional")
        return True

    @rule
    def _structure(self, found: Description) -> bool:
        """Two things may be orthogonal to each other, and the projection of a vector is a vector."""
        before, kind = self.peek(-1), self.phrase(_STRUCTURES)
        has_noun = not {"matrix", "matrices"}.isdisjoint(self.texts[self.at : self.at + 2])
        if not kind or (kind == "orthogonal" and not has_noun and not (before == "is" and self.is_at_boundary)):
            return False
        if kind == "projector":
            self.take("matrix", "matrices")
            start = self.at
            while not self.is_at_boundary:
                self.at += 1
            onto = self.texts[start : self.at]
            if onto[:1] not in ([], ["onto"]):
                return False
            is_linear = has_noun or not onto or (_SUBSPACES.among(onto) and "affine" not in onto)
            found.certain |= {"matrix", "grid"} if is_linear else set()
            found.certain |= {"vague"} if onto else set()
        found.certain.add(kind)
        return True

    @rule
    def with_modulus(self, found: Description) -> bool:
        """ "strongly convex with parameter $m$", "smooth with constant $L$"."""
        kind = self.phrase(_WITH_MODULUS)
        modulus = self._named_value(found) if kind else None
        if kind and modulus is not None:
            found.values[kind] = modulus
            found.certain.add("function")
        return modulus is not None

    @rule
    def _of_map(self, found: Description) -> bool:
        """ "a contraction with modulus $q$", "nonexpansive", "a monotone operator"."""
        near = Syntax("num", (), "0", self.words[self.at].place) if self.peek() else NOTHING
        if self.phrase(_CONTRACTION):
            kind, modulus = "contraction", self._named_value(found)
        elif self.phrase(_UNEXPANDING):
            kind, modulus = "contraction", numeral("1", near)
            found.certain |= {"vague"} if self.peek(-2) == "firmly" else set()
        else:
            kind, modulus = "monotone", near if self.phrase(_MONOTONE) else None
        if modulus is not None:
            found.values[kind] = modulus
            found.certain.add("function")
        return modulus is not None

    @rule
    def _in_a_norm(self, found: Description) -> bool:
        """ "in the sup norm", "with respect to $\\|\\cdot\\|$". It keeps the norm's subscript."""
        if found.values.keys().isdisjoint(("lipschitz", *MODULI, *OF_MAPS)) or not self.phrase(_IN_A_NORM):
            return False
        place, worded = self.words[self.at - 1].place, self.phrase(_NORMS)
        bars, below, _ = scripts(self.words[self.at].formula or NOTHING) if self.peek() else (NOTHING,) * 3
        if bars.text == "‖‖" and is_symbol(bars.parts[0], "\\cdot"):
            found.values["norm"], self.at = below, self.at + 1
        elif worded:
            found.values["norm"] = Syntax("num" if worded == "2" else "symbol", (), worded, place)
        else:
            return False
        if dual := _ITS_DUAL.at(self.texts, self.at + (self.peek() == ",")):
            self.at = dual[1]
        return True

    def _spectrum(self, found: Description) -> Syntax | None:
        """The ends and the order of `\\lambda_1 \\ge \\dots \\ge \\lambda_n > 0`. It states the bound after them."""
        chain = self.words[self.at].formula if self.peek() == FORMULA else None
        if chain is None or chain.kind != "compare" or not any(is_symbol(each, "\\dots") for each in chain.parts):
            return None
        signs, at = chain.text.split(), [n for n, each in enumerate(chain.parts) if scripts(each)[1] is not NOTHING]
        first, last = (chain.parts[at[0]], chain.parts[at[-1]]) if at[1:] else (NOTHING, NOTHING)
        if first is NOTHING or first.parts[1].text != "1" or first.parts[0] != last.parts[0]:
            return None
        if {*signs[at[0] : at[-1]]} not in ({"ge"}, {"le"}) or not name_of(first) or not name_of(last.parts[1]):
            return None
        ends = (n for n in range(len(signs)) if not at[0] <= n < at[-1])
        found.others.statements += [compare(chain.parts[n], signs[n], chain.parts[n + 1]) for n in ends]
        found.others.statements.append(call("integer", chain.place, name(name_of(last.parts[1]), chain.place)))
        found.others.subjects.append(name_of(first.parts[0]))
        found.others.likely.append(compare(last.parts[1], "le", numeral("3", chain)))  # then the rest says all
        self.at += 1
        return bracket(first, last, Syntax("string", (), signs[at[0]], chain.place))

    @rule
    def array_statement(self) -> Said | None:
        """ "$d_1 \\ge \\dots \\ge d_p$ be the eigenvalues of $S$", "$x^*$ minimise $f$ over $K$"."""
        found = Description()
        if spectrum := self._spectrum(found):
            found.values["spectrum"], matrix = spectrum, self.value() if self.phrase(_EIGENVALUES) else None
            if matrix is None or not self.is_at_boundary:
                return None
            found.others.statements.append(call("spectrum", matrix.place, matrix, *spectrum.parts))
            return found.others
        point = self.value() if self.peek() == FORMULA else None
        if point is None or not name_of(point):
            return None
        if self.phrase(_ITS_FIXED_POINT):
            found.relations.append(("fixed point", Syntax("bracket", (NOTHING,), "()", point.place)))
            return found.of([Subject(point)]) if self.is_at_boundary else None
        objective = self.value() if self.phrase(_MINIMISING) else None
        where = self.words[self.at + 1].formula if self.peek() == "over" and self.peek(1) == FORMULA else None
        self.at += 2 * (where is not None)
        if objective is None or not self.is_at_boundary:
            return None
        if name_of(objective) and (where is None or where.kind != "compare"):
            function = objective if objective.kind == "script" else name(name_of(objective), objective.place)
            found.relations.append(("minimiser", bracket(function, *filter(None, [where]))))
            return found.of([Subject(point)])
        stem = name_of(scripts(point)[0]).partition("_")[0]  # with no range, `\\hat\\beta` is the best `\\beta`
        bare = (
            each for part in objective.walk() if part.kind != "script" for each in part.parts if name_of(each) == stem
        )
        where = next(bare, None) if where is None and name_of(point) != stem else where
        if where is None or (where.text != "in" and name_of(where) != stem) or name_of(objective):
            return None
        head = Syntax("script", (Syntax("word", (), "argmin", point.place), where, NOTHING), "", point.place)
        return Said([name_of(point)], [compare(point, "in", run_of([head, bracket(objective)]))])

    @rule
    def _having(self, found: Description) -> bool:
        """ "has orthonormal columns", "with eigenvalues ...", "its gradient is $L$-Lipschitz"."""
        start = self.at
        if self.phrase(_ITS_GRADIENT):
            found.values["smooth"] = self.words[start + 3].formula or NOTHING
            return True
        if self.phrase(_GRADIENT_IS) and (modulus := self._named_value(found)):
            found.values["smooth"] = modulus
            return True
        if not (self.phrase(_WITH) or self.take("of")):
            return False
        if kind := self.phrase(_HAVING_STRUCTURE):
            found.certain.add(kind)
            return True
        if self.take("eigenvalues") and (spectrum := self._spectrum(found)):
            found.values["spectrum"] = spectrum
            return True
        self.take("a")
        if self.phrase(_GRADIENT_CONSTANT) and (modulus := self._named_value(found)):
            found.values["smooth"] = modulus
            return True
        return False

    @rule
    def _on_a_convex_set(self, found: Description) -> bool:
        """ "smooth on a compact convex set $K$ of diameter $D$"."""
        is_shaped = "convex" in found.certain or not found.values.keys().isdisjoint(MODULI)
        where = self.value() if is_shaped and "set" not in found.certain and self.phrase(_ON_A_SET) else None
        if where is None or not name_of(where):
            return False
        own = Description({"set", "convex", "vague"})
        self.array_tail(own)
        found.others.add(own.of([Subject(where)]))
        found.values["on"] = where
        return True

    @rule
    def array_tail(self, found: Description) -> bool:
        """ "with minimiser $w^*$", "has an $L$-Lipschitz gradient", "of diameter $D$"."""
        if self._in_a_norm(found) or self._having(found):
            return True
        if "column" in found.certain and self.phrase(_UNIT):
            found.certain.add("length-one")
            return True
        if "normal" in found.certain and self.phrase(_DEFINITE):
            found.certain.add("definite")
            return True
        if self._on_a_convex_set(found):
            return True
        if not (self.phrase(_WITH) or (self.take("of") and "set" in found.certain)):
            return False
        if (attribute := self.phrase(_HAVING)) and (value := self._named_value(found)):
            within = self.value() if attribute == "minimiser" and self.take("over") else None
            found.values |= {attribute: value} | ({"over": within} if within else {})
            found.others.words |= {name_of(value): ("",)} if name_of(value) else {}
            return True
        self.take("a", "an")
        modulus = self.words[self.at].formula if self.peek() == FORMULA and not attribute else None
        if modulus is None or not (match := _OF_GRADIENT.at(self.texts, self.at + 1)):
            return False
        found.values["smooth"], self.at = modulus, match[1]
        found.certain.add("function")
        return True

    @rule
    def special_point(self, found: Description) -> bool:
        """ "a minimiser of $f$ over $K$", "a subgradient of $f$ at $x$"."""
        if (is_unit := self.phrase(_EIGENVECTOR)) is not None:
            matrix = self.value()
            value = self._named_value(found) if matrix and self.phrase(_ITS_EIGENVALUE) else None
            found.relations += [("eigenvector", bracket(matrix, value))] if matrix and value else []
            found.certain |= {"vector", "column", *["length-one"] * is_unit} if value else set()
            return value is not None and self.is_at_boundary
        if not (relation := self.phrase(_POINTS)) or not (first := self.value()):
            return False
        has_second = self.take("over", "on", "in") if relation == "minimiser" else self.phrase(_AT) or self.take("onto")
        is_alone = relation in ("minimiser", "fixed point")
        second = self.value() if has_second else None
        if (second is None and (has_second or not is_alone)) or not self.is_at_boundary:
            return False
        parts: list[Syntax] = [first, *[second] * (second is not None)]  # type: ignore[list-item]
        parts = parts[::-1] if relation == "projection" else parts
        if not name_of(parts[0]):
            return False
        parts[0] = parts[0] if parts[0].kind == "script" else name(name_of(parts[0]), first.place)
        found.relations.append((relation, bracket(*parts)))
        found.words.append("" if is_alone or relation == "subgradient" else relation)
        found.is_singular = True
        return True

    @rule
    def its_minimiser(self) -> tuple[Syntax, Description] | None:
        """ "denote its minimiser by $x^*$". The context says which function that is."""
        point = self.value() if self.phrase(_ITS_MINIMISER) else None
        if point is None or not name_of(point) or not self.is_at_boundary:
            return None
        return point, Description(relations=[("minimiser", Syntax("bracket", (NOTHING,), "()", point.place))])
