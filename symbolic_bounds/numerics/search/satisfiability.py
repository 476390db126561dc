"""Whether hypotheses can hold together, and which numbers they leave free."""

from collections.abc import Iterator, Set
from fractions import Fraction
from time import process_time

from ...language.terms import Term
from ..certification.certifier import Certifier, Prover
from ..models.sampling import Sampler
from ..models.trials import Problem, Reading, Status

_MOST_CANDIDATES = 12
_PATIENCE = 4  # against that of a step's first trials


def _candidates(sampler: Sampler, deadline: float) -> Iterator[Reading]:
    """Models that meet the hypotheses in doubles; and the first few that doubles cannot evaluate."""
    sampler.floats.N.deadline = sampler.enclosures.N.deadline = deadline
    found = 0
    while found < _MOST_CANDIDATES and sampler.is_promising(found, _PATIENCE) and process_time() < deadline:
        reading = sampler.fresh(bare=sampler.drawn % 4 == 1)
        found += reading.status == Status.HOLDS
        if reading.status == Status.HOLDS or (reading.status == Status.UNDECIDED and sampler.drawn < 3):
            yield reading


def has_model(problem: Problem, seed: int, seconds: float, prover: Prover | None = None) -> bool:
    """Whether a certified one was found. Doubles only propose, since they may round a near miss into a hit."""
    sampler = Sampler(problem, seed)
    certifier = Certifier(problem, sampler, prover)
    certifier.deadline = process_time() + seconds
    with sampler.precision():
        return any(certifier.meets_hypotheses(each.model) for each in _candidates(sampler, certifier.deadline))


def varying(problem: Problem, names: Set[Term], seed: int, seconds: float) -> set[Term]:
    """Those of some numbers that were seen to take two values."""
    sampler = Sampler(problem, seed)
    seen: dict[Term, set[Fraction | None]] = {name: set() for name in names}
    with sampler.precision():
        for reading in _candidates(sampler, process_time() + seconds) if names else ():
            for name in names if reading.status == Status.HOLDS else ():
                seen[name].add(sampler.approximate(reading.model, name))
            if all(len(values) > 1 for values in seen.values()):
                break
    return {name for name, values in seen.items() if len(values) > 1}
