"""What is known of an entropy, an information or a divergence as soon as it is met."""

from ..kernel.measures import MEASURES, well_posed
from ..kernel.proofs import Proof
from ..language.terms import ZERO, Term, node
from .context import ROUTINE, Context, describer
from .definedness import prepare


@describer(*MEASURES)
def _nonnegative(context: Context, leaf: Term) -> None:
    for law in (arg for arg in leaf.args if arg.sort.kind == "law"):
        prepare(context, law, ROUTINE)
    if (premises := context.prove_all(well_posed(leaf), ROUTINE)) is not None:
        context.add(Proof("measure_range", node("le", ZERO, leaf), premises))
