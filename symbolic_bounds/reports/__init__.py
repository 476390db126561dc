"""Views of a checked result: LaTeX, PDF, HTML and the terminal. They decide nothing."""

from .api import explain, snippet, write_report

__all__ = ["explain", "snippet", "write_report"]
