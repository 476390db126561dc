"""Reports, snippets and worksheets in LaTeX."""
