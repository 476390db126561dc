"""What TeX would print: an author's source as tokens, with macros, conditionals and files resolved."""
