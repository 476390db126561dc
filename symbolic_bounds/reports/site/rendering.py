"""The templates of web pages."""

from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..views import exhibits, reasons, statements
from ..views.outline import STANDINGS, slug
from ..views.prose import capitalised, counted, sentence
from .markup import number


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("symbolic_bounds.reports"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    environment.filters.update(slug=slug, number=number, sentence=sentence, capitalised=capitalised, counted=counted)
    environment.globals.update(statements=statements, reasons=reasons, exhibits=exhibits, standings=STANDINGS)
    return environment


def render(template: str, root: str = "", **values: Any) -> str:
    return _environment().get_template(f"{template}.html.jinja").render(root=root, **values)


def asset(name: str) -> str:
    return (files("symbolic_bounds.reports") / "templates" / name).read_text("utf-8")
