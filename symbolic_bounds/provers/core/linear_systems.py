"""Writes one vector as a combination of others."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from flint import fmpq, fmpq_mat

Vector = Mapping[Any, Fraction]


def weights_for(target: Vector, vectors: Sequence[Vector]) -> list[Fraction] | None:
    """A vector that is a combination of earlier ones gets the weight 0."""
    columns = (*vectors, target)
    keys = {key for column in columns for key in column}
    entries = [fmpq(*column.get(key, 0).as_integer_ratio()) for key in keys for column in columns]
    reduced, rank = fmpq_mat(len(keys), len(columns), entries).rref()
    weights = [Fraction(0)] * len(columns)
    for row in reduced.tolist()[:rank]:
        weights[next(k for k, entry in enumerate(row) if entry)] = Fraction(int(row[-1].p), int(row[-1].q))
    return None if weights[-1] else weights[:-1]
