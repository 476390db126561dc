"""Slips in a paper: the steps that look wrong, the edit that mends each, and what rests on them."""
