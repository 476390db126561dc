"""How a value shows itself, or crosses to SymPy, without importing the modules above it.

Python and Jupyter ask the value, as in `repr(term)`. `converters.py` registers the answers.
"""

from collections.abc import Callable
from typing import Any, Literal

Conversion = Literal[
    "plain",
    "to SymPy",
    "from SymPy",
    "term for a notebook",
    "theorem for a notebook",
    "run for a notebook",
    "findings",
    "point",
    "side",
]
CONVERTERS: dict[Conversion, Callable[[Any], Any]] = {}


def convert(conversion: Conversion, value: Any) -> Any:
    return CONVERTERS[conversion](value)


def worded(conversion: Conversion, part: Callable[[Any], Any]) -> Any:
    """The default for a dataclass's field that stores nothing: a view words that part whenever it is read."""
    return property(lambda record: convert(conversion, part(record)))
