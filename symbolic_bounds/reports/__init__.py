"""Views of a checked result: LaTeX, PDF, HTML and the terminal. They decide nothing."""

from .api import Snippets, explain, snippet, write_report, write_worksheet
from .typeset.formulas import to_latex

__all__ = ["Snippets", "explain", "snippet", "to_latex", "write_report", "write_worksheet"]
