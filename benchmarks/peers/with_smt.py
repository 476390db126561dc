"""Z3 and cvc5 look for a point where the hypotheses hold and the claim fails or is undefined.

Roots, abs, min, max, floor and algebraic extrema are stated exactly, and for cvc5 so are exp, log and trigonometry. Any
other value is an unknown with facts about its sign, tangents and order: `unsat` is then a proof, but `sat` is nothing.
"""

import re
from collections.abc import Callable
from fractions import Fraction

from symbolic_bounds.language.operators import FUNCTIONS
from symbolic_bounds.language.sorts import INTEGER
from symbolic_bounds.language.terms import INFINITY, ONE, Term, node, number, variable

from . import Claim, Unsupported, read

_SYMBOLS = {"add": "+", "mul": "*", "neg": "-", "div": "/", "le": "<=", "lt": "<", "eq": "=", "ne": "distinct"}
_REWRITTEN: dict[str, Callable[[Term], Term]] = {
    "sqrt": lambda x: x ** number(Fraction(1, 2)),
    "ceil": lambda x: -node("floor", -x),
    "tanh": lambda x: node("sinh", x) / node("cosh", x),
    "atanh": lambda x: node("log", (ONE + x) / (ONE - x)) / 2,
    **{op: definition for op in ("sinh", "cosh", "tan") if (definition := FUNCTIONS[op].definition)},
}
_FACTS = {
    "pi": "(< 3.14159265 {y} 3.14159266)",
    "e": "(< 2.71828182 {y} 2.71828183)",
    "exp": "(and (> {y} 0.0) (>= {y} (+ 1.0 {x})) (<= (* {y} (- 1.0 {x})) 1.0))",
    "log": "(=> (> {x} 0.0) (and (<= {y} (- {x} 1.0)) (>= (* {x} {y}) (- {x} 1.0))))",
    "erfc": "(< 0.0 {y} 2.0)",
}


def _all(statements: list[str]) -> str:
    return f"(and true true {' '.join(statements)})"


class _Query:
    def __init__(self, claim: Claim, *, native: bool, integers: bool) -> None:
        self.native, self.integers = native, integers
        self.exact = True  # whether a model is a real counterexample
        self.unknowns: dict[tuple[str, str], str] = {}
        self._lines = [f"(declare-const {self._text(name)} Real)" for name in claim.names]
        self._conditions: list[str] = []  # for what has been written so far to be defined
        self._quantified = ""
        whole = [f"(is_int {self._text(name)})" for name in claim.names if integers and name.sort == INTEGER]
        self._assert(_all([*whole, *map(self._text, claim.given), *self._conditions]))
        hypotheses, exact, self._conditions = self._lines[:], self.exact, []
        goals = list(map(self._text, claim.goals))
        self._assert(f"(not {_all(goals + self._conditions)})")
        self.whole = "\n".join(self._lines)
        algebraic = [condition for condition in self._conditions if not re.search(r"u_\d|\(exp |forall", condition)]
        undefined = "\n".join([*hypotheses, f"(assert (not {_all(algebraic)}))"])
        self.undefined = undefined if exact and algebraic and "(exp " not in undefined else ""

    def _assert(self, statement: str) -> None:
        self._lines.append(f"(assert {statement})")

    def _unknown(self, kind: str, x: str, facts: str = "true") -> str:
        if self._quantified and self._quantified in x:
            raise Unsupported(f"{kind} under a quantifier")
        if (kind, x) not in self.unknowns:
            y = self.unknowns[kind, x] = f"u_{len(self.unknowns)}"
            self._lines.append(f"(declare-const {y} Real)")
            self._assert(facts.format(x=x, y=y))
        return self.unknowns[kind, x]

    def _approximated(self, kind: str, x: str) -> str:
        self.exact = False
        earlier = {} if (kind, x) in self.unknowns else dict(self.unknowns)
        y = self._unknown(kind, x, _FACTS.get(kind, "true"))
        for (other, x2), y2 in earlier.items():
            if other == kind and kind in ("exp", "log", "erfc"):
                inside = f"(and (> {x} 0.0) (> {x2} 0.0))" if kind == "log" else "true"
                order = f"(= (< {x} {x2}) ({'>' if kind == 'erfc' else '<'} {y} {y2}))"
                self._assert(f"(=> {inside} (and {order} (= (= {x} {x2}) (= {y} {y2}))))")
            elif {kind, other} == {"exp", "log"}:
                (a, exp_a), (b, log_b) = ((x, y), (x2, y2)) if kind == "exp" else ((x2, y2), (x, y))
                for op in "<>":
                    self._assert(f"(=> (> {b} 0.0) (= ({op} {a} {log_b}) ({op} {exp_a} {b})))")
                    self._assert(f"(=> (> {b} 0.0) (= ({op} {a} (- {log_b})) ({op} (* {exp_a} {b}) 1.0)))")
        return y

    def _function(self, op: str, x: str) -> str:
        if self.native and op == "log":
            return self._unknown(op, x, "(=> (> {x} 0.0) (= (exp {y}) {x}))")
        if self.native and op in ("exp", "sin", "cos", "pi", "e"):
            return {"pi": "real.pi", "e": "(exp 1.0)"}.get(op, f"({op} {x})")
        return self._approximated(op, x)

    def _power(self, x: str, exponent: Term) -> str:
        if exponent.op != "num":
            y = self._text(exponent)
            whole = f"(is_int {y})" if self.integers else f"(= {y} 0.0)"
            self._conditions.append(f"(or (> {x} 0.0) (and (= {x} 0.0) (>= {y} 0.0)) (and (< {x} 0.0) {whole}))")
            positive = self._function("exp", f"(* {y} {self._function('log', x)})")
            negative = self._unknown("power", f"{x} {y}")
            return f"(ite (> {x} 0.0) {positive} (ite (= {y} 0.0) 1.0 (ite (= {x} 0.0) 0.0 {negative})))"
        top, bottom = exponent.data.as_integer_ratio()
        if bottom > 1:
            self._conditions.append(f"(>= {x} 0.0)")
            x = self._unknown(
                f"root {bottom}", x, "(and (>= {y} 0.0) (=> (>= {x} 0.0) (= {x} (*" + " {y}" * bottom + "))))"
            )
        product = f"(let ((b {x})) (* 1.0 1.0{' b' * abs(top)}))"
        if top < 0:
            self._conditions.append(f"(distinct {x} 0.0)")
        return f"(/ 1.0 {product})" if top < 0 else product

    def _extremum(self, term: Term) -> str:
        """Taken to be finite."""
        function, low, high = term.args
        point = variable(f"bound{term.depth}_")
        t = self._text(point)
        ends = [low < point] * (low != -INFINITY) + [point < high] * (high != INFINITY)
        inside, known = _all(list(map(self._text, ends))), len(self._conditions)
        outer, self._quantified = self._quantified, t
        value = self._text(function(point))
        self._quantified = outer
        self._conditions[known:] = (
            f"(forall (({t} Real)) (=> {inside} {each}))" if t in each else each for each in self._conditions[known:]
        )
        op = "<" if term.op == "sup" else ">"
        bounds = f"(forall (({t} Real)) (=> {inside} ({op}= {value} {{y}})))"
        tight = f"(forall ((s Real)) (=> ({op} s {{y}}) (exists (({t} Real)) (and {inside} ({op} s {value})))))"
        return self._unknown(term.op, value + inside, f"(and {bounds} {tight})")

    def _text(self, term: Term) -> str:
        op = term.op
        if op == "num":
            top, bottom = term.data.as_integer_ratio()
            size = f"{abs(top)}.0" if bottom == 1 else f"(/ {abs(top)}.0 {bottom}.0)"
            return f"(- {size})" if top < 0 else size
        if op == "var" and term.sort.is_numeric:
            return f"v_{term.name}"
        if op in ("var", "lam", "oo"):
            raise Unsupported(op)
        if op in ("sup", "inf"):
            return self._extremum(term)
        if op in _REWRITTEN:
            return self._text(_REWRITTEN[op](*term.args))
        if op == "pow":
            return self._power(self._text(term.args[0]), term.args[1])
        args = list(map(self._text, term.args))
        x = " ".join(args)
        if op in ("div", "log"):
            self._conditions.append(f"({'distinct' if op == 'div' else '>'} {args[-1]} 0.0)")
        if op in _SYMBOLS:
            return f"({_SYMBOLS[op]} {x})"
        if op in ("abs", "min", "max"):
            pair = f"{x} (- {x})" if op == "abs" else x
            return f"(ite ({'<=' if op == 'min' else '>='} {pair}) {pair})"
        if op == "floor":
            relaxed = "(and (<= {y} {x}) (< {x} (+ {y} 1.0)))"
            return f"(to_real (to_int {x}))" if self.integers else self._unknown(op, x, relaxed)
        return self._function(op, x)


def _decide(claim: Claim, native: bool, solve: Callable[[str], str]) -> bool | None:
    """Over the reals first, where solvers are strongest; with integers only to confirm a model."""
    reals, integers = (_Query(claim, native=native, integers=wanted) for wanted in (False, True))
    if integers.undefined and solve(reals.undefined) == "sat" == solve(integers.undefined):
        return False
    answer = solve(reals.whole)
    if answer == "sat" and reals.exact and integers.whole != reals.whole:
        answer = solve(integers.whole)
    return True if answer == "unsat" else False if answer == "sat" and reals.exact else None


def z3_decides(text: str, hypotheses: list[str], seconds: float) -> bool | None:
    import z3

    def solve(query: str) -> str:
        if "_int" in query:
            best = z3.Solver()
        else:
            best = z3.SolverFor("NRA") if "forall" in query else z3.Tactic("qfnra-nlsat").solver()
        best.set(timeout=int(600 * seconds))
        for solver in (best, z3.SimpleSolver()):
            solver.from_string(query)
            if (answer := str(solver.check())) != "unknown":
                return answer
        return "unknown"

    return _decide(read(text, hypotheses), False, solve)


def cvc5_decides(text: str, hypotheses: list[str], seconds: float) -> bool | None:
    import cvc5

    def solve(query: str) -> str:
        logic = "QF_" * ("forall" not in query) + ("NIRA" if "_int" in query else "NRA")
        logic += "T" * bool(re.search(r"\((exp|sin|cos) |real\.pi", query))
        tangent_planes = {"nl-ext": "full", "nl-ext-tplanes": "true", "nl-cov": "false"}
        for options in ({"tlimit-per": str(int(600 * seconds))}, tangent_planes):
            solver = cvc5.Solver(cvc5.TermManager())
            for name, value in options.items():
                solver.setOption(name, value)
            reader = cvc5.InputParser(solver)
            reader.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"(set-logic {logic})\n{query}", "query")
            while not (command := reader.nextCommand()).isNull():
                command.invoke(solver, reader.getSymbolManager())
            if not (answer := solver.checkSat()).isUnknown():
                return "sat" if answer.isSat() else "unsat"
        return "unknown"

    return _decide(read(text, hypotheses), True, solve)
