"""Maxima assumes the hypotheses, and is asked about several normal forms of the gap. A question back is no answer."""

import re
import subprocess

from symbolic_bounds.language.sorts import INTEGER
from symbolic_bounds.language.terms import ZERO, Term, variable

from . import Unsupported, all_of, read

_INFIX = {"add": "+", "mul": "*", "div": "/", "pow": "^", "le": "<=", "lt": "<"}
_CONSTANTS = {"pi": "%pi", "e": "%e", "oo": "inf"}
_CALLED = {"eq": "equal", "ne": "notequal", "neg": "-", "integral": "integrate", "ceil": "ceiling", "Gamma": "gamma"}
_PRELUDE = """:lisp (defun retrieve (&rest ignored) (merror "asked"))
display2d: false$ simpsum: true$ simpproduct: true$ ratprint: false$
shapes: [lambda([g], g), factor, lambda([g], factor(radcan(g))), lambda([g], logcontract(expand(g))),
  lambda([g], radcan(logarc(exponentialize(ev(g, erf_representation: erf)))))]$
settle(holds, gap) := block([answer: unknown],
  if freeof(und, ind, infinity, gap) then
    for shape in shapes while answer = unknown do
      for shaped in errcatch(shape(gap)) do
        if freeof(%i, shaped) then for said in errcatch(holds(shaped)) do answer: said,
  answer)$"""


def _text(term: Term) -> str:
    if term.op == "num":
        return f"({term.data})"
    if term.op == "var":
        return f"v_{term.name}"
    if term.op in _CONSTANTS:
        return _CONSTANTS[term.op]
    if term.op in ("sup", "inf", "lam"):
        raise Unsupported(term.op)
    if term.op in ("sum", "product", "integral", "limit", "diff"):
        index = variable(f"bound{term.depth}", term.args[0].sort.domain)
        index = term.args[1] if term.op == "diff" else index
        parts = [_text(term.args[0](index)), _text(index), *map(_text, term.args[1:] * (term.op != "diff"))]
        parts += {"+": ["plus"], "-": ["minus"]}.get(term.data, [])
    else:
        parts = list(map(_text, term.args))
    if term.op == "app":
        return f"{parts[0]}[{parts[1]}]"
    if term.op in _INFIX:
        return f"({parts[0]} {_INFIX[term.op]} {parts[1]})"
    return f"{_CALLED.get(term.op, term.op)}({', '.join(parts)})"


def decide(text: str, hypotheses: list[str], seconds: float) -> bool | None:
    claim = read(text, hypotheses)
    lines = [_PRELUDE, *(f"declare({_text(name)}, integer)$" for name in claim.names if name.sort == INTEGER)]
    for hypothesis in claim.given:
        left, right = map(_text, hypothesis.args)
        defines = hypothesis.op == "eq" and hypothesis.args[0] in claim.names
        lines.append(f"{left}: {right}$" if defines else f"errcatch(assume({_text(hypothesis)}))$")
    for goal in claim.goals:
        test = f"lambda([v_gap_], is({_text(Term(goal.op, (ZERO, variable('gap_'))))}))"
        lines.append(f'print("SAID", errcatch(settle({test}, {_text(goal.args[1] - goal.args[0])})))$')
    try:
        script = "\n".join(lines) + "\n"
        ended = subprocess.run(
            ["maxima", "--very-quiet"], input=script, capture_output=True, text=True, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        return None
    said = [{"true": True, "false": False}.get(word) for word in re.findall(r"SAID \[(\w*)\]", ended.stdout)]
    return all_of(said + [None] * (len(claim.goals) - len(said)))
