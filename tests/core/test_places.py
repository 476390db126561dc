"""A theorem or a step is reported at the line that a person would open."""

import ast
import linecache
import re
from functools import cache
from pathlib import Path

import pytest

import symbolic_bounds as sb
from symbolic_bounds.checking.running.loading import bundled_names, load_bundled, load_file
from symbolic_bounds.library import catalogue

x = sb.real("x")
MARKED = """
import symbolic_bounds as sb
x = sb.real("x")

def passing(name, *, claim):
    return sb.Theorem(name, claim=claim)

def nested(*arguments, **keywords):
    return passing(*arguments, **keywords)

def power(k):
    return sb.Theorem(f"power{k}", claim=x ** (2 * k) >= 0)

def family(name):
    return [sb.Theorem(f"{name}.{k}", claim=x + k > x) for k in (1,)]

def fixed(claim):
    return sb.Theorem("fixed", claim=claim)

class Mine(sb.Theorem):
    def __init__(self, name):
        super().__init__(name, claim=x <= x)

def main(seed=1, name="main"):
    return sb.Theorem("main1", claim=x + seed > x)  # main1

def step(theorem, claim):
    theorem.have(claim)

def line(chain, to):
    chain.le(to)

def own_step(theorem):
    theorem.have(x <= x + 3)  # a.step3

a = passing("a", claim=x <= x)  # a
step(a, x <= x + 1)  # a.step1
line(a.chain(x), x + 2)  # a.step2
own_step(a)
b = nested("b", claim=x <= x)  # b
c = power(2)  # power2
d = family("d")  # d.1
e = fixed(x <= x)  # fixed
f = Mine("f")  # f
g = main()
"""


def test_helpers_are_passed_over_and_other_functions_are_not(tmp_path):
    (path := tmp_path / "marked.py").write_text(MARKED)
    marks = {text.partition("# ")[2]: line for line, text in enumerate(MARKED.splitlines(), 1) if "# " in text}
    steps = [step for theorem in load_file(path).theorems for step in theorem.derivation().steps]
    assert {step.id: step.place.line for step in steps} == marks


@pytest.mark.parametrize(("name", "claim"), [("parameter", x <= x)])
def test_a_test_is_no_helper_of_pytest(name, claim):
    assert sb.Theorem(name, claim=claim).derivation().conclusion.place.file == __file__


@cache
def lines_inside_functions(file):
    functions = [part for part in ast.walk(ast.parse(Path(file).read_bytes())) if isinstance(part, ast.FunctionDef)]
    return {line for function in functions for line in range(function.body[0].lineno, function.end_lineno + 1)}


def is_in_a_helper(name, place):
    """Inside a function, and not where its name is written."""
    written = "".join(linecache.getline(place.file, place.line + k) for k in range(2))
    is_named = any(text in name for text in re.findall(r'"(\w{4,})', written))
    return place.line in lines_inside_functions(place.file) and not is_named


def test_no_bundled_theorem_or_lemma_is_reported_in_a_helper():
    modules = [module for name in bundled_names() for module in load_bundled(name).modules]
    cited = [value for module in modules for value in vars(module).values() if isinstance(value, sb.Theorem)]
    listed = [theorem for name in bundled_names() for theorem in load_bundled(name).theorems]
    places = {each.id: each.derivation().conclusion.place for each in (*listed, *cited, *catalogue.lemmas().values())}
    assert len(places) > 500
    assert {name: str(at) for name, at in places.items() if is_in_a_helper(name, at)} == {}
