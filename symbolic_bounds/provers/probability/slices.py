"""Reads an entry of a slice as an entry of the sequence that it was cut from."""

from ...language.definitions import expand
from ...language.terms import ONE, Term
from ..core.context import ROUTINE, Context, describer


@describer("app")
def _describe_entry(context: Context, leaf: Term) -> None:
    head, index = leaf.args
    if head.op == "slice":
        whole, first, last = head.args
        position = index if first == ONE else context.normal_form.tidy(expand(first + index - 1))
        context.add(context.use("slice_entry", ROUTINE, s=whole, a=first, b=last, k=index, i=position))
