"""The reason `numerically`, for a step that the author knows to be beyond the provers: it spares their time."""

from collections.abc import Mapping

from ..language.errors import InputError
from ..language.terms import Term
from .core.context import Method


def decline(values: Mapping[str, Term], then: Method) -> Method:
    raise InputError("no proof was sought, since its reason is the numeric check")
