"""Terms as boxes, and boxes as LaTeX or MathML, measured and broken into lines."""
