"""Registers the conversions that low values ask for. Each loads its module when it is first called."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from .conversions import CONVERTERS


def _late(module: str, function: str) -> Callable[[Any], Any]:
    return lambda value: getattr(import_module(f".{module}", __package__), function)(value)


def register() -> None:
    CONVERTERS["plain"] = _late("language.plain", "to_plain")
    CONVERTERS["to SymPy"] = _late("language.sympy_bridge", "to_sympy")
    CONVERTERS["from SymPy"] = _late("language.sympy_bridge", "from_sympy")
    CONVERTERS["term for a notebook"] = _late("reports.notebook", "term_latex")
    CONVERTERS["theorem for a notebook"] = _late("reports.notebook", "derivation_markdown")
    CONVERTERS["run for a notebook"] = _late("reports.notebook", "run_markdown")
    CONVERTERS["findings"] = _late("reports.views.wording", "findings_text")
    CONVERTERS["point"] = _late("reports.views.wording", "point_text")
    CONVERTERS["side"] = _late("reports.views.wording", "side_text")
