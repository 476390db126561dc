"""Checks derivations in information theory and learning theory, symbolically and numerically.

The names in `__all__` are the public API, with `symbolic_bounds.measures`. Everything else may change.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from . import converters

if TYPE_CHECKING:
    from .api import *  # noqa: F403
    from .language.calls import *  # noqa: F403

converters.register()


def __getattr__(name: str) -> Any:
    # Late, so that a command loads only what it runs.
    if name == "__all__" or not (name.startswith("_") or find_spec(f"{__name__}.{name}")):
        api = import_module(".api", __name__)
        if name == "__all__" or name in api.__all__:
            return globals().setdefault(name, getattr(api, name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__getattr__("__all__"))
