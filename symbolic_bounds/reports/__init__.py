"""Views of a checked result: LaTeX, PDF, HTML and the terminal. They decide nothing."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import Snippets, explain, snippet, write_report, write_worksheet
    from .typeset.formulas import to_latex

__all__ = ["Snippets", "explain", "snippet", "to_latex", "write_report", "write_worksheet"]


def __getattr__(name: str) -> Any:
    # Late, so that wording a message does not load the templates.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".typeset.formulas" if name == "to_latex" else ".api", __name__), name)
