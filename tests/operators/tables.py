"""Writes docs/operators.md from the records: `python -m tests.operators.tables`."""

from pathlib import Path

from symbolic_bounds.language.notation import integer, real, reals
from symbolic_bounds.language.operators import BINDERS, FUNCTIONS, LAWS
from symbolic_bounds.language.terms import as_term, node
from symbolic_bounds.reports.typeset.formulas import to_latex

PAGE = Path(__file__).parents[2] / "docs/operators.md"
INTRODUCTION = """# Functions, laws and binders

These tables are generated from the records in `symbolic_bounds/language/operators/`. In a paper, write a name as
a command or upright, as in `\\operatorname{erf}(x)`. A name that you declare is yours, even if it is listed here.
At finite arguments outside its domain a function is undefined; [semantics.md](semantics.md) covers the infinities,
and the ends of `kl`.
"""


def code(*parts):
    return ", ".join(f"`{part}`".replace("|", "\\|") for part in parts)


def table(title, heads, rows):
    lines = ("| " + " | ".join(row) + " |\n" for row in (heads, ["---"] * len(heads), *rows))
    return f"\n## {title}\n\n" + "".join(lines)


def function_row(record):
    names = reals("x y")[: record.arity]
    call = node(record.name, *names)
    value = code(record.definition(*names)) if record.definition else ""
    others = code(*record.aliases), code(*record.spellings)
    return code(call), code(*record.domain(*names)), value, *others, code(to_latex(call))


def law_row(record):
    x, k, names = real("x"), integer("k"), [real(name) for name in record.parameters.values()]
    if record.density:
        ends = ", ".join(repr(as_term(end)) for end in record.interval(*names))
        weight = f"{code(record.density(x, *names))} on `({ends})`"
    elif record.masses:
        weight = ", ".join(f"{code(mass)} at {point}" for point, mass in record.masses(*names).items())
    else:
        weight = code(repr(record.series(as_term(1), k, *names)).removeprefix("1*")) + " at `k = 0, 1, ...`"
    words = (word.replace("N_cal", r"\mathcal{N}") for word in (record.name.capitalize(), *record.spellings))
    return code(f"{record.name}(X, {', '.join(map(repr, names))})"), code(record.valid(*names)), weight, code(*words)


def binder_row(record):
    over = "a range" if record.ends == 2 else "a point"
    return code(record.name), str(record.variable), over, code(*filter(None, [record.latex]))


def page():
    heads = ("function", "domain", "equals", "also", "also, in a paper", "printed")
    functions = table("Functions", heads, map(function_row, FUNCTIONS.values()))
    laws = table("Laws", ("law", "valid when", "density or masses", "in a paper"), map(law_row, LAWS.values()))
    binders = table("Binders", ("binder", "variable", "takes", "printed"), map(binder_row, BINDERS.values()))
    return INTRODUCTION + functions + laws + binders


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
