"""Of the reasons in a step's proof, those that a textbook would give. When in doubt it gives fewer."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from ...checking.explanation import Form, Use, is_among
from ...language.definitions import expand
from ...language.display import opened
from ...language.signatures import COMPARISONS
from ...language.terms import Term
from .outline import Entry, Line
from .prose import unqualified

MOST_NAMED = 3
SHORT = 26  # symbols in a formula that can run in a sentence
SHANNON = "the basic properties of entropy and information"
NAMED = (Form.FACT, Form.METHOD)
_RANGE = 5  # symbols in `a <= X`
_LINEAR = {"E": "linearity of expectation", "sum": "linearity of sums", "integral": "linearity of the integral"}


def size(term: Term) -> int:
    return 1 + sum(map(size, term.args[1:] if term.op == "named" else term.args))


def unquantified(claim: Term) -> Term:
    """A relation between integrands or summands, which is read at the point of their binder."""
    while claim.op in ("ae", "forall", "implies"):
        claim = claim.args[1] if claim.op == "implies" else opened(claim.args[:1])[1][0]
    return claim


def _shows(term: Term, op: str) -> bool:
    return term.op == op or (term.op != "named" and any(_shows(arg, op) for arg in term.args))


def presented(entry: Entry, line: Line, uses: Iterable[Use]) -> Iterator[Use]:
    """Methods get the name that fits the step. One that is named like the result itself gives way to its inside."""
    own, claim = unqualified(entry.derivation.title).casefold().removeprefix("the "), expand(line.step.claim)
    for use in uses:
        title = use.title
        if use.form != Form.METHOD:
            yield use
            continue
        if own == title.casefold().removeprefix("the "):
            yield from presented(entry, line, use.inner)
            continue
        if own and title.casefold().endswith(own):
            title = title.partition(",")[0]
        elif title == "linearity":
            title = next((_LINEAR[part.op] for part in use.instance.subterms() if part.op in _LINEAR), title)
        elif use.name == "conditioning" and not _shows(claim, "entropy"):
            title = "the fact that mutual information is not negative"
        elif use.name == "data_processing" and unquantified(claim).op not in ("le", "lt"):
            title = SHANNON
        yield replace(use, title=title)


def _only_reorders(identity: Term) -> bool:
    def summands(term: Term) -> list[object]:
        if term.op == "add":
            return [part for arg in term.args for part in summands(arg)]
        return [(frozenset(term.args[:2]), term.args[2:]) if term.op == "information" else term]

    return identity.op == "eq" and Counter(summands(identity.args[0])) == Counter(summands(identity.args[1]))


def _chief(line: Line, named: list[Use]) -> list[Use]:
    """What the author cites, with any famous fact; or else all but the small print of an entropy certificate."""
    asked = [reason.name for reason in line.step.reasons if reason.result is None]
    if any(is_among(use.name, asked) for use in named):
        famous = [use for use in named if use.form == Form.FACT and not unqualified(use.title).islower()]
        return [use for use in named if is_among(use.name, asked) or use in famous]
    idle = {"conditioning", "nonnegativity"} if line.step.claim.op == "eq" else set()
    methods = {use.name for use in named if use.form == Form.METHOD} - idle
    if methods == {"chain_rule", "conditioning"} and _shows(expand(line.step.claim), "entropy"):
        idle.add("chain_rule")
    return [use for use in named if use.form == Form.FACT or not (use.name in idle or _only_reorders(use.instance))]


def _matters(entry: Entry, line: Line, hypothesis: Term, is_alone: bool) -> bool:
    """Beside another reason, a range or the case in hand goes without saying."""
    core = unquantified(hypothesis) if hypothesis.op == "ae" else hypothesis
    ties_names = core.op == "eq" and len(core.free) > 1 and all(name.sort.is_numeric for name in core.free)
    if ties_names and line.relation is not None:
        # Arithmetic draws in every equation between the names that it meets, whether or not it needs it.
        left, right = (side.free & core.free for side in line.relation.args)
        return left != right
    is_range = core.op in COMPARISONS and core.op != "eq" and size(core) <= _RANGE
    return is_alone or (not is_range and hypothesis in entry.statement.step.hypotheses)


def _distinct(uses: Iterable[Use]) -> list[Use]:
    """What is used at several values is named once, with none."""
    found: dict[object, Use] = {}
    for use in uses:
        key = unqualified(use.title) if use.form in NAMED else (use.name, use.form == Form.RESULT or use.instance)
        if found.setdefault(key, use).values != use.values and use.form == Form.RESULT:
            found[key] = replace(use, values=())
    return list(found.values())


def carriers(entry: Entry, line: Line, refolded: Callable[[Term], Term]) -> list[Use]:
    """Facts, results and hypotheses; failing those, what holds at each point, or a function that is monotone."""
    uses = _distinct(presented(entry, line, line.result.explanation.reasons))
    of = {form: [use for use in uses if use.form == form] for form in Form}
    named = _chief(line, [use for use in uses if use.form in NAMED])
    own = [other.step.id for other in entry.lines]
    results = sorted(of[Form.RESULT], key=lambda use: own.index(use.name) if use.name in own else -1)
    is_alone = not (named or results or of[Form.CASES])
    supposed = [use for use in of[Form.HYPOTHESIS] if _matters(entry, line, use.instance, is_alone)]
    idle = {"linearity"} if results or supposed else set()
    if any(use.instance.op in ("markov", "independent") for use in supposed):
        idle |= {"markov_chain", "independence"}
    named = [use for use in named if use.form == Form.FACT or use.name not in idle]
    if firm := [*of[Form.POINT][:1], *named[:MOST_NAMED], *results, *supposed, *of[Form.CASES]]:
        return firm
    claims = {use: unquantified(refolded(use.instance)) for use in of[Form.POINTWISE]}
    bounds = [use for use in claims if not use.name.endswith("_congruence")]
    monotone = [use for use in of[Form.MONOTONE] if _shows(expand(line.step.claim), use.name)]
    # An equation between integrands is only algebra, unless it is about indicators.
    equations = [use for use, claim in claims.items() if size(claim) <= 2 * SHORT and _shows(claim, "indicator")]
    return [use for use in bounds if all(side.free for side in claims[use].args)] or bounds or monotone[:1] or equations
