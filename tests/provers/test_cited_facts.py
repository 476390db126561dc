"""The facts that provers name exist, and are given values under their own variables' names."""

import ast
from pathlib import Path

from symbolic_bounds import provers
from symbolic_bounds.library import catalogue
from symbolic_bounds.provers.core.cited import Cite

NODES = [
    node for path in Path(provers.__file__).parent.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))
]


def cited(tree):
    return isinstance(tree, ast.Attribute) and getattr(tree.value, "id", "") == "Cite"


def test_each_name_is_a_fact_that_some_prover_uses():
    assert set(Cite) - catalogue.facts().keys() == set()
    assert set(Cite) == {node.attr for node in NODES if cited(node)}


def test_a_call_that_spells_out_its_values_names_the_variables_of_its_fact():
    calls = [n for n in NODES if isinstance(n, ast.Call) and getattr(n.func, "attr", "") == "use" and cited(n.args[0])]
    assert len(calls) > 50
    for call in calls:
        name, passed = call.args[0].attr, {keyword.arg for keyword in call.keywords}
        wanted = {variable.name for variable in catalogue.facts()[name].variables}
        assert passed - {None} <= wanted, name
        # `**values` hides the rest, and a `Condition` supplies U itself.
        assert None in passed or wanted - {"U"} <= passed, name
