"""The values that a user gives by name: numbers, exact strings, callables, lists, tables and sets."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from math import inf, isnan
from numbers import Integral, Rational
from typing import Any

from ...language.errors import InputError
from ...language.sorts import INTEGER, OUTCOME, PROPOSITION, REAL, UNIT, Sort, tuple_sort
from ...language.terms import Term, as_term
from ..evaluation.evaluator import Evaluator
from ..evaluation.values import Atom, Entries, Law, Outcome, index_of, is_label, merged
from ..systems.arithmetic import Lifted, Number, Undecided, Undefined
from ..systems.matrices import Matrix
from .plans import signature


def exact_number(written: Any) -> Fraction | float | Term:
    """A float is read as the decimal that it prints as. Only an infinity stays a float."""
    if isinstance(written, Term):
        return written
    if isinstance(written, Rational):
        return Fraction(int(written.numerator), int(written.denominator))
    if hasattr(written, "_mpf_") and written._mpf_[1]:
        sign, mantissa, exponent, _ = written._mpf_
        return (-1) ** sign * int(mantissa) * Fraction(2) ** exponent
    if isinstance(written, str):
        from ...readers.plain import read_term

        top, _, bottom = written.partition("/")
        plain = top.removeprefix("-").isdecimal() and (bottom or "1").isdecimal() and int(bottom or 1)
        return Fraction(int(top), plain) if plain else read_term(written)
    if type(written).__module__.startswith("sympy"):
        return as_term(written)
    try:
        rough = float(written)
    except (TypeError, ValueError):
        raise InputError(f"{written!r} is not a number") from None
    if isnan(rough):
        raise InputError("nan is not a number")
    return rough if abs(rough) == inf else Fraction(written if isinstance(written, Decimal) else str(rough))


def rows(table: Any) -> Iterator[tuple[Any, Any]]:
    """The (point, probability) pairs of a mapping, or of nested lists, whose points are indices from 0."""
    table = table.tolist() if hasattr(table, "tolist") else table
    if isinstance(table, Mapping):
        yield from table.items()
        return
    if not isinstance(table, list | tuple) or not table:
        raise InputError(f"{table!r} is not a table of probabilities")
    for index, entry in enumerate(table):
        if _shape(entry) != _shape(table[0]):
            raise InputError("the rows of a table have different lengths")
        if _shape(entry) is not None:
            for rest, probability in rows(entry):
                yield (index, *(rest if isinstance(rest, tuple) else (rest,))), probability
        else:
            yield index, entry


def _shape(entry: Any) -> int | None:
    return len(entry) if isinstance(entry, list | tuple) or bool(getattr(entry, "shape", ())) else None


class Given:
    """A world in which every name has the value that the user wrote."""

    def __init__(self, values: Mapping[str, Any], names: Iterable[Term]) -> None:
        self.values = dict(values)
        self.sorts = {name.name: name.sort for name in names}
        self.tables = {  # the joint laws of random variables; separate tables are independent
            tuple(part.strip() for part in key.split(",")): list(rows(table))
            for key, table in self.values.items()
            if "," in key or (self._is_random(key) and not callable(table))
        }
        self._points: dict[Sort, dict[Any, None]] = {}
        self.sizes: dict[Sort, int] = {}  # of the dimensions
        for key, table in self.tables.items():
            for point, _ in table:
                for name, part in zip(key, self._components(key, point), strict=True):
                    if self._is_random(name):
                        self._note(self.sorts[name].result, part)
        for name, sort in self.sorts.items():
            if name in self.values and not self._is_random(name):
                self._note(sort, self.values[name])

    def _is_random(self, name: str) -> bool:
        return name in self.sorts and self.sorts[name].kind == "function" and self.sorts[name].domain == OUTCOME

    def _components(self, key: tuple[str, ...], point: Any) -> tuple[Any, ...]:
        if len(key) > 1 and not (isinstance(point, tuple) and len(point) == len(key)):
            raise InputError(f"the table for {', '.join(key)} has an outcome {point!r} of another length")
        return point if len(key) > 1 else (point,)

    def _note(self, sort: Sort, written: Any) -> None:
        """Collects the points of the abstract spaces, and the sizes of the dimensions."""
        written = written.tolist() if hasattr(written, "tolist") else written
        if sort.kind == "dimension":
            if not isinstance(written, Integral) or written < 1:
                raise InputError(f"the dimension {sort} is a positive integer, and {written!r} is not one")
            known = int(sort.name) if sort.is_numeral else self.sizes.setdefault(sort, int(written))
            if known != written:
                raise InputError(f"the values give the dimension {sort} both as {known} and as {written}")
        elif sort.is_matrix and not isinstance(written, Term):
            table = _table_of(sort, written)
            for part, size in zip(sort.parts, (len(table), len(table[0])), strict=True):
                self._note(part, size)
        elif sort.kind == "space":
            self._points.setdefault(sort, {})[_label(written)] = None
        elif sort.kind == "law" and not isinstance(written, Term | str):
            for point, _ in rows(written):
                self._note(sort.domain, point)
        elif sort.kind == "tuple" and isinstance(written, tuple | list):
            for part, item in zip(sort.parts, written, strict=False):
                self._note(part, item)
        elif sort.kind == "function" and sort.domain == INTEGER and isinstance(written, tuple | list):
            for item in written:
                self._note(sort.result, item)
        elif sort.kind == "function" and sort.result.is_matrix and isinstance(written, Mapping):
            for item in written.values():
                self._note(sort.result, item)

    def has(self, name: str) -> bool:
        return name in self.values or (bool(self.tables) and any(name in key for key in self.tables))

    def kinks(self, ev: Evaluator) -> list[Number]:
        return []

    def size(self, dimension: Sort, ev: Evaluator) -> int:
        if dimension not in self.sizes:
            raise InputError(f"no value was given for the dimension {dimension}")
        return self.sizes[dimension]

    def knows(self, space: Sort) -> bool:
        return space in self._points

    def points(self, space: Sort) -> list[Any]:
        return sorted(self._points.get(space, {0: None}), key=lambda point: (isinstance(point, str), point))

    def horizon(self, ev: Evaluator) -> int:
        counts = [ev.N.integer(self.convert(ev, REAL, self.values[name])) for name in self._integers()]
        return max([count for count in counts if count and count > 0], default=3)

    def _integers(self) -> list[str]:
        return [name for name, sort in self.sorts.items() if sort == INTEGER and name in self.values]

    def base(self, ev: Evaluator) -> Law:
        N, atoms = ev.N, [(ev.N.one, dict[str, Any]())]
        for key, table in self.tables.items():
            atoms = [
                (N.mul(weight, mass), {**values, **self._outcome(ev, key, point)})
                for mass, point in self._weighted(ev, table, ", ".join(key))
                for weight, values in atoms
            ]
        return Law([Atom(weight, Outcome((k,), values)) for k, (weight, values) in enumerate(atoms)])

    def _outcome(self, ev: Evaluator, key: tuple[str, ...], point: Any) -> dict[str, Any]:
        parts = zip(key, self._components(key, point), strict=True)
        return {name: self.convert(ev, self.sorts[name].result, part) for name, part in parts if self._is_random(name)}

    def _weighted(self, ev: Evaluator, table: Iterable[tuple[Any, Any]], name: str) -> list[Atom]:
        N = ev.N
        atoms = [Atom(self.convert(ev, REAL, mass), point) for point, mass in table]
        if any(N.sign(atom.weight) < 0 for atom in atoms):
            raise InputError(f"the table of {name} has a negative probability")
        total = N.total(atom.weight for atom in atoms)
        # Floats such as 1/3 miss by a rounding error, which dividing by the total removes.
        if N.infinite(total) or abs(N.fraction(total) - 1) > Fraction(1, 10**12):
            raise InputError(f"the probabilities of {name} add up to {float(total):.12g}, not to 1")
        return [Atom(N.div(mass, total), point) for mass, point in atoms if N.sign(mass)]

    def value(self, name: Term, ev: Evaluator) -> Any:
        if any(name.name in key for key in self.tables):
            return lambda outcome: outcome.values[name.name]
        if name.name not in self.values:
            raise InputError(f"no value was given for {name.name}")
        try:
            value = self.convert(ev, name.sort, self.values[name.name])
            if name.sort in (REAL, INTEGER) and ev.N.infinite(value):
                raise InputError("a declared number is finite")
            if name.sort == INTEGER and ev.N.integer(value) is None:
                raise InputError("it is not an integer")
        except InputError as error:
            raise InputError(f"the value of {name.name}: {error.message}") from None
        return value

    def convert(self, ev: Evaluator, sort: Sort, written: Any) -> Any:
        N = ev.N
        if isinstance(written, Term):
            return ev.value(written)
        if sort.is_numeric:
            number = exact_number(written)
            return N.number(number) if isinstance(number, Fraction) else self._closed(ev, number)
        if sort == PROPOSITION:
            return bool(written)
        if sort.is_matrix:
            table = _table_of(sort, written)
            if [len(table), len(table[0])] != list(map(ev.size, sort.parts)):
                raise InputError(f"{written!r} is not a {sort}")
            entries = [self.convert(ev, REAL, entry) for row in table for entry in row]
            if any(map(N.infinite, entries)):
                raise InputError("the entries of a vector or a matrix are finite")
            return Matrix(entries, len(table[0]))
        if sort.kind == "tuple":
            if not isinstance(written, tuple | list) or len(written) != len(sort.parts):
                raise InputError(f"{written!r} is not a point of {sort}")
            return tuple(self.convert(ev, part, item) for part, item in zip(sort.parts, written, strict=True))
        if sort.kind == "law":
            atoms = self._weighted(ev, rows(written), "the law")
            return merged(N, [Atom(mass, self.convert(ev, sort.domain, point)) for mass, point in atoms])
        if sort.kind != "function":
            return _label(written)
        written = written.tolist() if hasattr(written, "tolist") else written
        if sort.domain == INTEGER and isinstance(written, tuple | list):
            items = tuple(self.convert(ev, sort.result, item) for item in written)
            return Entries(N, items, ev.padding(sort.result) if signature(sort)[1] != PROPOSITION else False)
        return self._curried(ev, *signature(sort), written, ())

    def _closed(self, ev: Evaluator, number: float | Term) -> Number:
        if isinstance(number, Term) and not number.sort.is_numeric:
            raise InputError(f"{number!r} is not a number")
        return number if isinstance(number, float) else ev.value(number)

    def _curried(self, ev: Evaluator, domains: list[Sort], result: Sort, written: Any, taken: tuple[Any, ...]) -> Any:
        if len(taken) < len(domains):
            return lambda x: self._curried(ev, domains, result, written, (*taken, x))
        plain = tuple(self._plain(ev, x, callable(written)) for x in taken)
        if callable(written):
            return self._called(ev, result, written, plain)
        if isinstance(written, Set):
            return _key(tuple_sort(*domains), plain) in {self._table_key(domains, point) for point in written}
        return self.convert(ev, result, self._looked_up(written, domains, plain))

    def _called(self, ev: Evaluator, result: Sort, function: Any, arguments: tuple[Any, ...]) -> Any:
        try:
            if ev.N.exact:
                answer = function(*arguments)
                if (isinstance(answer, float) and answer != round(answer, 6)) or hasattr(answer, "_mpf_"):
                    raise Undecided("a Python function gave a rounded value")
            else:
                import mpmath

                with mpmath.workdps(ev.N.digits + 12):
                    answer = function(*arguments)
        except (ZeroDivisionError, ValueError) as error:
            raise Undefined(str(error)) from None
        except (TypeError, OverflowError) as error:
            raise Undecided(f"a Python function failed: {error}") from None
        return self.convert(ev, result, answer)

    def _table_key(self, domains: list[Sort], point: Any) -> Any:
        return _key(tuple_sort(*domains), point if len(domains) > 1 else (point,))

    def _looked_up(self, table: Any, domains: list[Sort], plain: tuple[Any, ...]) -> Any:
        if not domains:
            return table
        if isinstance(table, Mapping):
            for count in (len(domains), 1):
                wanted = _key(tuple_sort(*domains[:count]), plain[:count])
                for point, entry in table.items():
                    if self._table_key(domains[:count], point) == wanted:
                        return self._looked_up(entry, domains[count:], plain[count:])
        elif isinstance(table, list | tuple):
            if domains[0].kind == "tuple":
                return self._looked_up(table, [*domains[0].parts, *domains[1:]], (*plain[0], *plain[1:]))
            if isinstance(plain[0], int) and 0 <= (index := plain[0] - (domains[0] == INTEGER)) < len(table):
                return self._looked_up(table[index], domains[1:], plain[1:])
        else:
            return table  # a constant function
        raise Undecided(f"a table has no entry for {plain[0] if len(plain) == 1 else plain}")

    def _plain(self, ev: Evaluator, x: Any, for_code: bool) -> Any:
        """A value as the user's own table or function expects it; a sequence is the tuple of its entries."""
        N: Any = ev.N
        if is_label(x):
            return x
        if isinstance(x, Matrix) and x.columns > 1:
            return tuple(self._plain(ev, tuple(row), for_code) for row in x.rows)
        if isinstance(x, tuple | Entries):
            return tuple(self._plain(ev, part, for_code) for part in (x if isinstance(x, tuple) else x.items))
        if callable(x):
            return tuple(self._plain(ev, x(N.number(k + 1)), for_code) for k in range(self.horizon(ev)))
        if isinstance(x, Lifted):
            if x.is_whole():
                return index_of(N, x, -(10**9), 10**9)
            raise x.refusal()
        if N.infinite(x) or N.whole(x) is not None:
            return x if N.infinite(x) else N.whole(x)
        if N.exact and type(x).__name__ == "arb":
            raise Undecided("a table or a Python function was given an irrational number")
        if for_code and not N.exact:
            import mpmath

            return mpmath.mp.make_mpf(x._mpf_) if hasattr(x, "_mpf_") else x
        return N.fraction(x) if N.exact else N.fraction(x).limit_denominator(10**7)


def _table_of(sort: Sort, written: Any) -> list[list[Any]]:
    """The rows of a matrix. A vector is a flat list."""
    written = written.tolist() if hasattr(written, "tolist") else written
    if not isinstance(written, list | tuple) or not written:
        raise InputError(f"{written!r} is not a {sort}: give a list")
    if UNIT in sort.parts and not any(map(_shape, written)):
        return [[entry] for entry in written] if sort.is_vector else [list(written)]
    if not all(_shape(row) and _shape(row) == _shape(written[0]) for row in written):
        raise InputError(f"{written!r} is not a {sort}: give rows of one length")
    return list(map(list, written))


def _label(written: Any) -> int | str:
    if not isinstance(written, Integral | str):
        raise InputError(f"a point of an abstract space is an integer or a string, and {written!r} is neither")
    return written if isinstance(written, str) else int(written)


def _key(sort: Sort, point: Any) -> Any:
    if isinstance(point, tuple | list):
        parts = sort.parts if sort.kind == "tuple" else [sort.parts[-1] if sort.parts else sort] * len(point)
        return tuple(map(_key, parts, point)) if len(parts) == len(point) else None
    return exact_number(point) if sort.is_numeric else point
