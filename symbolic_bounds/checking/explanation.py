"""The few lines of a checked proof that a reader wants to see."""

from collections.abc import Mapping

from ..kernel.proofs import Proof
from ..language.binding import substitute
from ..language.definitions import expand
from ..language.statements import Fact, Step
from ..language.terms import Term, variable
from .results import Use

MAX_USES = 12
_BOOKKEEPING = ("finite", "defined", "integer")
_UNREMARKABLE = ("_congruence", "_nonnegative", "_positive", "_constant", "_finite", "_lower", "sample_law")


def _is_bookkeeping(statement: Term) -> bool:
    if statement.op in ("forall", "ae"):
        return _is_bookkeeping(statement.args[0].args[0])
    return _is_bookkeeping(statement.args[1]) if statement.op == "implies" else statement.op in _BOOKKEEPING


def _is_routine(inference: Proof) -> bool:
    """Signs, congruences, and bounds such as that a probability is at most 1."""
    name, values = inference.data
    constant = any(value.op == "num" or (value.op == "lam" and value.args[0].op == "num") for _, value in values)
    return name.endswith(_UNREMARKABLE) or (constant and name.endswith(("_monotone", "_least")))


def _readable(term: Term) -> Term:
    """The search numbers the variables that it introduces."""
    numbered = [name for name in term.free if "#" in name.name]
    return substitute(term, {name: variable(name.name.partition("#")[0], name.sort) for name in numbered})


def _why(proof: Proof, facts: Mapping[str, Fact], hypotheses: set[Term]) -> str:
    if proof.conclusion in hypotheses:
        return "hypothesis"
    steps = [step for step in proof.nodes() if step.rule == "fact" and not _is_routine(step)]
    if steps:
        return facts[steps[-1].data[0]].title or steps[-1].data[0]
    return "arithmetic" if any(step.rule == "arithmetic" for step in proof.nodes()) else "signs"


def _use(proof: Proof, facts: Mapping[str, Fact], hypotheses: set[Term]) -> Use:
    if proof.rule == "logic":
        return Use(proof.data[0], proof.data[1], _readable(proof.conclusion))
    name, values = proof.data
    conditions = {
        _readable(premise.conclusion): _why(premise, facts, hypotheses)
        for premise in proof.premises
        if not _is_bookkeeping(premise.conclusion)
    }
    changed = sorted(((old, _readable(new)) for old, new in values if old != new), key=lambda pair: pair[0].name)
    return Use(name, facts[name].title or name, _readable(proof.conclusion), tuple(changed), tuple(conditions.items()))


def explain(proof: Proof, facts: Mapping[str, Fact], step: Step) -> tuple[Use, ...]:
    """The named facts and methods in a proof: those that the author cites first, then from the outside in."""
    hypotheses = set(map(expand, step.hypotheses))
    queue, seen, shown = [proof], {id(proof)}, []
    for inference in queue:
        if (inference.rule == "logic" and inference.data) or (inference.rule == "fact" and not _is_routine(inference)):
            shown.append(inference)
        for premise in inference.premises:
            if id(premise) not in seen and (
                _is_bookkeeping(proof.conclusion) or not _is_bookkeeping(premise.conclusion)
            ):
                seen.add(id(premise))
                queue.append(premise)
    cited = tuple(reason.name for reason in step.reasons)
    shown.sort(key=lambda inference: not inference.data[0].startswith(cited))
    distinct: dict[Term, Proof] = {}
    for inference in shown:
        distinct.setdefault(inference.conclusion, inference)
    return tuple(_use(inference, facts, hypotheses) for inference in list(distinct.values())[:MAX_USES])
