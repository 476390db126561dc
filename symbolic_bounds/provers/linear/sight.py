"""The vectors and matrices that a goal and its facts speak of."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from ...kernel.algebra import polynomials as poly
from ...kernel.algebra.matrices import Word, word_term
from ...kernel.membership import is_square
from ...kernel.regularity import is_comparison
from ...language.definitions import expand
from ...language.sorts import INTEGER
from ...language.terms import Term, node
from ..core.arithmetic import relevant
from ..core.building import is_linear_algebra, surface
from ..core.context import ROUTINE, Context
from ..core.instantiation import specialise

MAX_VECTORS = 12


@lru_cache(maxsize=1 << 14)
def has_matrices(term: Term) -> bool:
    """Outside every binder."""
    return any(part.sort.is_matrix for part in surface(term))


@lru_cache(maxsize=1 << 12)
def listed(term: Term) -> tuple[Term, ...]:
    """The vectors and matrices of which it reads entries."""
    return tuple(dict.fromkeys(p.args[0] for p in term.subterms() if p.op == "entry" and not p.args[0].loose))


def atoms_of(context: Context, term: Term) -> list[Term]:
    """The unknown numbers in the normal form of a number or of a comparison's sides, those under roots included."""
    if ("atoms", term) not in context.memo:
        context.budget.spend(0.02 * term.depth)
        context.memo["atoms", term] = _atoms(context, term)
    return context.memo["atoms", term]


def _atoms(context: Context, term: Term) -> list[Term]:
    found: dict[Term, None] = {}
    forms = [context.normal_form(side) for side in (term.args if is_comparison(term) else [term])]
    for form in forms:
        for atom in poly.atoms(form):
            if isinstance(atom, poly.Base):
                forms.append(atom.poly)
            elif atom not in found:
                found[atom] = None
                is_outer = atom.op in ("abs", "log", "exp", "min", "max", "pow")
                forms += [context.normal_form(arg) for arg in atom.args] if is_outer else []
    return list(found)


def word_of(context: Context, atom: Term) -> Word:
    """The factors of an inner product or a trace in normal form."""
    forms = [context.normal_form.matrices(arg) for arg in atom.args] if atom.op in ("matmul", "trace") else []
    return tuple(factor for form in forms for word in form for factor in word) if {*map(len, forms)} == {1} else ()


def operator_norm_of(term: Term) -> Term | None:
    """The A of `lambda_max(transpose(A)*A)`."""
    if term.op == "lambda_max" and term.args[0].op == "matmul" and is_square(node("trace", term.args[0])):
        return term.args[0].args[1]
    return None


def is_semidefinite(context: Context, matrix: Term) -> bool:
    """Of a single matrix this must be known. Of a sum or a product it is tried once, since trying asks it again."""
    claim = node("psd", matrix)
    about_entry(context, matrix)
    if is_linear_algebra(matrix) and context.first_time("semidefinite", matrix):
        context.prove(claim, ROUTINE)
    return context.by_sign(claim) is not None


def about_entry(context: Context, entry: Term) -> None:
    """Learns of one function or set of a family what is known of each."""
    if entry.op != "app" or not entry.args[0].sort.domain.is_numeric or not context.first_time("about", entry):
        return
    for fact, proof in list(context.known.items()):
        if fact.op == "forall" and fact.args[0].sort.domain == INTEGER:
            parts = set(expand(fact.args[0](entry.args[1])).subterms())
            if entry in parts and any(part.op == "lam" and part.data.is_vector for part in parts):
                context.add(specialise(context, proof, [entry.args[1]], ROUTINE))


def comparisons(statement: Term) -> Iterator[Term]:
    if is_comparison(statement):
        yield statement
    elif statement.op in ("and", "or", "not", "implies"):
        yield from (found for part in statement.args for found in comparisons(part))


class Sight:
    """A goal with the facts that bear on it, the goal first."""

    def __init__(self, context: Context, goal: Term) -> None:
        self.context, self.goal = context, goal
        known = (proof.conclusion for proof in relevant(context, goal))
        self.statements = [goal, *(part for fact in known for part in comparisons(fact) if has_matrices(part))]

    @cached_property
    def written(self) -> list[Term]:
        return list(dict.fromkeys(part for statement in self.statements for part in surface(statement)))

    @cached_property
    def atoms(self) -> list[Term]:
        return list(dict.fromkeys(atom for statement in self.statements for atom in atoms_of(self.context, statement)))

    @cached_property
    def measured(self) -> list[Term]:
        """The vectors and matrices whose norm, or its square, is written."""
        norms = (part.args[0] for part in self.written if part.op == "norm")
        squares = ((part.args[0] if part.op == "trace" else part).args[1] for part in self.written if is_square(part))
        return self.distinct((*norms, *squares))

    @cached_property
    def vectors(self) -> list[Term]:
        """Those that a matrix is applied to, as written and in normal form."""
        written = (part.args[1] for part in self.written if part.op == "matmul" and part.args[1].sort.is_vector)
        words = [word_of(self.context, atom) for atom in self.atoms if atom.op == "matmul"]
        tails = (word_term(word[k:]) for word in words for k in range(1, len(word)))
        heads = (node("transpose", word_term(word[:k])) for word in words for k in range(1, len(word)))
        return self.distinct((*written, *self.measured, *tails, *heads))

    def distinct(self, terms: Iterable[Term]) -> list[Term]:
        """One of each, up to a scalar factor."""
        found: dict[frozenset[Term], Term] = {}
        for term in terms:
            sizes = frozenset(a for a in atoms_of(self.context, node("norm", term)) if a.op == "norm")
            if sizes and len(found) < MAX_VECTORS:
                found.setdefault(sizes, expand(term))
        return list(found.values())

    def meets(self, term: Term, *, beyond_squares: bool = False) -> bool:
        """Whether a number or a comparison shares an unknown of matrices with what is in sight."""
        shared = (atom for atom in atoms_of(self.context, expand(term)) if atom in self.atoms and has_matrices(atom))
        return any(not (beyond_squares and is_square(atom)) for atom in shared)
