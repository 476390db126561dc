"""Theorems and chains, as an author builds them. Building proves nothing: `check` does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self, TypeAlias, TypedDict, Unpack

from ..conversions import convert
from .errors import InputError
from .exhibits import Figure, Table
from .operators.sets import with_sets_declared
from .places import caller
from .statements import Block, Derivation, Fact, Reason, Step, grant, hypotheses, statement
from .terms import Term, TermLike, as_term, by_name, is_sympy, node

Citable: TypeAlias = "str | Reason | Fact | Step | Chain | Theorem"
Reasons: TypeAlias = "Citable | Sequence[Citable]"


class StepOptions(TypedDict, total=False):
    by: Reasons
    id: str
    tag: str
    note: str
    assumed: bool
    erratum: str
    witness: Mapping[str, Any]


def use(cited: Citable, **values: TermLike) -> Reason:
    """A reason, with some of its names fixed: `use("holder", p=2)`, `use(lemma, a=2 * s)`."""
    if isinstance(cited, Chain):
        cited = cited.conclude()
    if isinstance(cited, Theorem):
        cited = cited.fact
    if isinstance(cited, Step):
        cited = cited.as_fact(f"({cited.tag})" if cited.tag else "")
    if isinstance(cited, Fact):
        if any(map(is_sympy, (cited.claim, *cited.given))):
            cited = replace(cited, given=hypotheses(cited.given), claim=statement(cited.claim))
        cited = Reason(cited.name, result=cited)
    if isinstance(cited, str):
        cited = Reason(cited)
    if not isinstance(cited, Reason):
        raise InputError(f"{cited!r} is no reason: give a fact's name, a step, a chain or a theorem", caller())
    return cited.where(**values)


def _reasons(by: Reasons) -> tuple[Reason, ...]:
    return tuple(map(use, listed(by)))


def listed(given: Any) -> Iterable[Any]:
    return given if isinstance(given, list | tuple) else [given]


def _cells(row: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(as_term(cell) if is_sympy(cell) else cell for cell in row)


class Theorem:
    """A statement and its proof. The statement is proved from the steps, and each step from the hypotheses.

    With `grant=False` the statement's expectations and information terms are not taken to be finite.
    """

    _chain_type: type[Chain]

    def __init__(
        self,
        id: str,
        title: str = "",
        *,
        given: Iterable[Any] = (),
        claim: Any,
        kind: str = "theorem",
        source: str = "",
        grant: bool = True,
        **options: Any,
    ) -> None:
        self.id, self.title, self.kind, self.source = id, title, kind, source
        self.claim = statement(claim)
        self.given = with_sets_declared(hypotheses(listed(given)), self.claim)
        self.granted = _granted(self.claim, self.given) if grant else ()
        self._blocks: list[list[Step] | Step] = []
        self._remarks: list[str] = []
        self._examples: list[Mapping[str, Any]] = []
        self._exhibits: list[Figure | Table] = []
        self._ids: set[str] = set()
        self._conclusion = self._step(claim, (), {**options, "id": id})  # type: ignore[typeddict-item]

    @property
    def fact(self) -> Fact:
        return self._conclusion.as_fact(self.title)

    def chain(self, start: TermLike, given: Any = ()) -> Chain:
        """Opens a display at `start`. `given` holds along this chain only, as in "fix t > 0"."""
        steps: list[Step] = []
        self._blocks.append(steps)
        return self._chain_type(self, steps, as_term(start), hypotheses(listed(given)))

    def have(self, claim: Any, given: Any = (), **options: Unpack[StepOptions]) -> Step:
        """One claim, which later steps can cite."""
        return self._add(self._step(claim, hypotheses(listed(given)), options))

    def conclude(self, by: Reasons) -> None:
        """Reasons for the statement itself, beside its steps."""
        self._conclusion = Step(**{**vars(self._conclusion), "reasons": _reasons(by)})

    def remark(self, text: str) -> None:
        self._remarks.append(text)

    def example(self, values: Mapping[str, Any] | None = None, **named: Any) -> None:
        """Values for the names, at which reports tabulate the lines."""
        self._examples.append({**by_name(values), **named})

    def figure(
        self,
        caption: str,
        points: Iterable[Any],
        curves: Mapping[str, Callable[[Any], Any]],
        *,
        x: str = "",
        y: str = "",
        log: str = "",
    ) -> None:
        """A plot for reports, of each curve at the points. `log` names the logarithmic axes."""
        if log not in ("", "x", "y", "xy") or not curves or not all(map(callable, curves.values())):
            raise InputError('a figure takes a function for each curve, and log="x", "y" or "xy"', caller())
        self._exhibits.append(Figure(caption, tuple(points), dict(curves), x, y, log))

    def table(self, caption: str, header: Sequence[Any], rows: Iterable[Sequence[Any]]) -> None:
        """A table for reports. A cell is text, a term, a number, or a function that gives one when it is needed."""
        table = Table(caption, _cells(header), tuple(map(_cells, rows)))
        if not header or any(len(row) != len(header) for row in table.rows):
            raise InputError("each row of a table needs one cell for each heading", caller())
        self._exhibits.append(table)

    def derivation(self) -> Derivation:
        blocks = tuple(
            Block((block,)) if isinstance(block, Step) else Block(tuple(block), is_chain=True)
            for block in self._blocks
            if isinstance(block, Step) or block
        )
        usable = tuple(step.as_fact() for block in blocks for step in block.steps if not step.erratum)
        conclusion = Step(**{**vars(self._conclusion), "context": usable})
        remarks, examples = tuple(self._remarks), tuple(self._examples)
        return Derivation(
            conclusion, blocks, self.title, self.kind, self.source, remarks, examples, tuple(self._exhibits)
        )

    def _repr_markdown_(self) -> str:
        return convert("theorem for a notebook", self.derivation())

    def _add(self, step: Step) -> Step:
        self._blocks.append(step)
        return step

    def _step(
        self,
        claim: Any,
        local: tuple[Term, ...],
        options: StepOptions,
        context: tuple[Fact, ...] = (),
        line: Any = None,
    ) -> Step:
        """`claim`, or in a chain the new `line`, is the object that the author gave."""
        place = caller(claim if line is None else line, str(options.get("id", "")))
        if unknown := sorted(options.keys() - StepOptions.__annotations__.keys()):
            raise InputError(f"a step has no option `{unknown[0]}`", place)
        if options.get("erratum", "") not in ("", "refuted", "gap"):
            raise InputError('an erratum is "refuted" or "gap"', place)
        identifier = options.get("id") or f"{self.id}.{options.get('tag') or f'step{len(self._ids)}'}"
        if identifier in self._ids:
            raise InputError(f"the id {identifier} is used twice", place)
        self._ids.add(identifier)
        return Step(
            identifier,
            with_sets_declared(self.given + local, statement(claim)),
            statement(claim),
            reasons=_reasons(options.get("by", ())),
            granted=self.granted,
            context=context,
            place=place,
            tag=str(options.get("tag", "")),
            note=options.get("note", ""),
            assumed=options.get("assumed", False),
            erratum=options.get("erratum", ""),
            witness=tuple(by_name(options.get("witness")).items()),
            in_theorem=True,
        )


_granted = grant  # the constructor's argument hides the name


class Chain:
    """A display of relations. Each method adds a line and returns the chain."""

    def __init__(self, theorem: Theorem, steps: list[Step], start: Term, local: tuple[Term, ...]) -> None:
        self.theorem, self._steps, self.local = theorem, steps, local
        self._whole: dict[int, Step] = {}
        self.start = self.end = start

    @property
    def hypotheses(self) -> tuple[Term, ...]:
        return self.theorem.given + self.local + self.theorem.granted

    def eq(self, line: TermLike, **options: Unpack[StepOptions]) -> Self:
        return self.extend("eq", line, options)

    def le(self, line: TermLike, **options: Unpack[StepOptions]) -> Self:
        return self.extend("le", line, options)

    def lt(self, line: TermLike, **options: Unpack[StepOptions]) -> Self:
        return self.extend("lt", line, options)

    def ge(self, line: TermLike, **options: Unpack[StepOptions]) -> Self:
        return self.extend("ge", line, options)

    def gt(self, line: TermLike, **options: Unpack[StepOptions]) -> Self:
        return self.extend("gt", line, options)

    def conclude(self, **options: Unpack[StepOptions]) -> Step:
        """The relation between the chain's two ends, as a step of its own."""
        if not self._steps:
            raise InputError("this chain has no line yet", caller())
        if len(self._steps) == 1 and not options:
            return self._steps[0]
        if options or len(self._steps) not in self._whole:
            claim = node(self.relation(), self.start, self.end)
            links = tuple(step.as_fact() for step in self._steps)
            self._whole[len(self._steps)] = self.theorem._add(self.theorem._step(claim, self.local, options, links))
        return self._whole[len(self._steps)]

    def relation(self) -> str:
        used = {_relation_of(step) for step in self._steps}
        if used & {"le", "lt"} and used & {"ge", "gt"}:
            raise InputError("this chain goes both up and down, so its ends are not related", caller())
        return next(op for op in ("lt", "gt", "le", "ge", "eq") if op in used)

    def extend(self, relation: str, line: TermLike, options: StepOptions) -> Self:
        end = as_term(line)
        self._steps.append(self.theorem._step(node(relation, self.end, end), self.local, options, line=line))
        self.end = end
        return self


Theorem._chain_type = Chain


def _relation_of(step: Step) -> str:
    return step.claim.args[0].args[0].op if step.claim.op == "ae" else step.claim.op
