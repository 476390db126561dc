"""Puts what the text says of codes, channels and probability vectors in terms of the chain at hand."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ....syntax import Syntax, bracket, call, compare, name
from ...prose.subjects import for_integers, numeral, signed, symbol
from ...syntax.blocks import (
    as_function,
    is_block,
    is_element,
    is_letter,
    listed_entries,
    measure,
    renamed,
    spells_block,
    stem_of,
)
from ...syntax.formulas import NOTHING
from ...syntax.hypotheses import Entry
from ...syntax.masses import PROBABILITIES, is_variable, variables_below
from ...syntax.names import factors, is_symbol, mentions, name_of, run_of, scripts
from ..alphabets import Alphabets
from .neighbouring import at_neighbours


def _script(stem: Syntax, below: Syntax = NOTHING, above: Syntax = NOTHING) -> Syntax:
    return Syntax("script", (symbol(name_of(stem), stem), below, above), "", stem.place)


def _calls(formulas: Sequence[Syntax]) -> Iterator[tuple[Syntax, Syntax]]:
    pairs = (pair for each in formulas for part in each.walk() if part.kind == "run" for pair in pairwise(part.parts))
    return ((head, scripts(brackets)[0]) for head, brackets in pairs if scripts(brackets)[0].kind == "bracket")


def _is_capacity(body: Syntax) -> bool:
    """`\\max_{P_X} I(X; Y)`, over all laws of the input."""
    head, *rest = factors(body)
    word, below, _ = scripts(head)
    is_free = mentions(below) - {"p_X", "P_X"} in ({"p", "x"}, {"p"}, {"p", "X"}, {"P", "X"}, {"P"}, {"p", "X", "x"})
    is_free &= below.kind in ("symbol", "script", "run")
    of_ends = measure("I", [symbol(key, body) for key in "XY"], ";")
    return is_symbol(word, "\\max", "\\sup") and is_free and bool(rest) and run_of(rest) == of_ends


def _numerator(body: Syntax, constant: Syntax) -> Syntax | None:
    """The `g` of `g/Z`, `\\frac{g}{Z}` or `\\frac{1}{Z} g`."""
    first, *rest = factors(body)
    if first.kind == "frac" and first.parts[1] == constant:
        return run_of([first.parts[0], *rest])
    return run_of([first, *rest[:-2]]) if rest[1:] and is_symbol(rest[-2], "/") and rest[-1] == constant else None


class _Restating:
    def __init__(self, entries: Sequence[Entry], formulas: Sequence[Syntax]) -> None:
        self.entries, self.formulas = entries, formulas
        self.measured = [each for head, each in _calls(formulas) if name_of(head) in ("H", "I")]
        self.parts = [part for each in self.measured for part in each.walk()]
        self.blocks_stated = [part for each in entries for part in each.formula.walk() if is_block(part)]

    def marks(self, word: str) -> list[Entry]:
        return [each for each in self.entries if each.formula.callee == word and each.is_inferred]

    def channel(self) -> Iterator[Entry]:
        """Each output depends on all that came before through its own input alone."""
        if (
            not any(map(is_block, self.parts))
            and not any(map(is_letter, self.parts))
            and (self.parts or not self.blocks_stated)
        ):
            return
        for mark in self.marks("memoryless")[-1:]:
            source, output = mark.formula.arguments
            i, zero, one = symbol("i", source), numeral("0", source), numeral("1", source)
            sent, received, before = _script(source, i), _script(output, i), signed("+-", i, one)
            ends = (part.parts[2] for part in (*self.parts, *self.blocks_stated) if is_block(part))
            is_open = self.marks("open_loop") or (self.marks("seems_open_loop") and not self.marks("may_feed_back"))
            last = (
                None
                if self.marks("feedback") or not is_open
                else next((end for end in ends if end.text in tuple("nNT")), None)
            )
            messages = (symbol(name_of(each.formula.arguments[0]), source) for each in self.marks("message"))
            told = [each for each in dict.fromkeys(messages) if name_of(each) not in "XY"]
            past = [*told, _script(source, above=last or before), _script(output, above=before)]
            limits = [compare(one, "le", i), *([compare(i, "le", last)] if last else [])]
            memory = measure("I", [received, *past, sent], ";" + "," * len(past[1:]) + "|")
            yield replace(mark, formula=for_integers(i, limits, compare(memory, "eq", zero)))
            for message in told if last else ():
                blocks = (_script(each, above=last or NOTHING) for each in (output, source))
                yield replace(mark, formula=compare(measure("I", [message, *blocks], ";|"), "eq", zero))
            named = [(each, each.formula.arguments[0]) for each in self.marks("capacity")]
            named += [(each, each.target) for each in self.entries if each.target and _is_capacity(each.formula)]
            for entry, capacity in named:
                bound = compare(measure("I", [sent, received], ";"), "le", capacity)
                yield replace(entry, formula=for_integers(i, limits[:1], bound), target=None, is_inferred=True)

    def copies(self) -> Iterator[Entry]:
        """Each pair is independent of all the others, and has the entropies of the generic one."""
        for mark in self.marks("copies") if self.measured else ():
            stems = mark.formula.arguments
            ends = (part.parts[2] for part in self.parts if is_block(part))
            last, i, one = (
                next((end for end in ends if end.text in tuple("nNT")), None),
                symbol("i", stems[0]),
                numeral("1", stems[0]),
            )
            if last is None:
                continue
            limits, letters = [compare(one, "le", i), compare(i, "le", last)], [_script(each, i) for each in stems]
            others = [_script(each, above=signed("+-", i, one)) for each in stems]
            others += [_script(each, signed("++", i, one), last) for each in stems]
            apart = measure("I", [*letters, *others], ",;,,,")
            yield replace(mark, formula=for_integers(i, limits, compare(apart, "eq", numeral("0", i))))
            values = dict(zip(map(name_of, stems), letters, strict=True))
            is_generic = any(each.formula.arguments == stems for each in self.marks("generic"))
            for head, slots in dict.fromkeys(_calls(self.formulas)) if is_generic else ():
                if name_of(head) in ("H", "I") and values.keys() >= set(map(name_of, slots.parts)):
                    same = compare(run_of([head, renamed(slots, values)]), "eq", run_of([head, slots]))
                    yield replace(mark, formula=for_integers(i, limits, same))

    def encoders(self) -> dict[Entry, list[Syntax]]:
        """`M = f(X^n)` with an `f` of which nothing else is said leaves no doubt about `M`, and says no more."""
        found = {}
        for entry in (each for each in self.entries if each.target and each.is_inferred):
            value, function = entry.target or NOTHING, as_function(entry.target or NOTHING, entry.formula)
            if function is None or not is_variable(value) or not (self.measured or any(map(is_block, function[1]))):
                continue
            others = [part for each in self.entries if each is not entry for part in each.formulas]
            if name_of(function[0]) not in mentions(*self.formulas, *others):
                doubt = measure("H", [value, *function[1]], "|" + "," * len(function[1][1:]))
                declared = call("random", value.place, name(name_of(value), value.place))
                found[entry] = [declared, compare(doubt, "eq", numeral("0", value))]
        return found

    def blocks(self) -> Iterator[Entry]:
        """A block that the text spells out, encodes or decodes is random, and has a length."""
        for entry in (each for each in self.entries if each.is_inferred):
            formula = entry.formulas[0]
            found = as_function(*formula.parts) if formula.text == "eq" else None
            blocks = (formula.parts[0], *found[1]) if found else formula.parts[:1] * spells_block(formula)
            for stem in (stem_of(each) for each in blocks if is_block(each)):
                is_measured = any(is_block(part) and stem_of(part) == stem for part in self.parts)
                if (found or is_measured) and not self._is_single(stem):
                    declared = call("random_sequence", stem.place, name(name_of(stem), stem.place))
                    yield replace(entry, formula=declared, target=None)

    def _is_single(self, stem: Syntax) -> bool:
        """Whether the chain also has one variable of that name."""
        holders = (part for each in self.formulas for part in each.walk() if part.kind != "script")
        declared = (each.formula.arguments[0] for each in self.marks("random"))
        return any(stem in each.parts for each in holders) or name_of(stem) in map(name_of, declared)

    def alphabets(self) -> Iterator[Entry]:
        """The number of values of each variable, as bounds on entropies and Fano's inequality ask for it."""
        formulas = (*self.formulas, *(each.formula for each in self.entries if each.target))
        has_chance = any(name_of(scripts(head)[0]) in PROBABILITIES for head, _ in _calls(formulas))
        for entry in (each for word in ("indexes", "uniformly", "valued") for each in self.marks(word)):
            value, where = entry.formula.arguments
            is_measured = any(name_of(part) == name_of(value) for part in self.parts)
            is_guessed = has_chance and self._has_guess(value) and (is_measured or bool(self.blocks_stated))
            if is_guessed or (is_measured and entry.formula.callee == "indexes"):
                size = where.parts[0] if where.text == "[]" else bracket(where, ends="||")
                yield replace(entry, formula=call("alphabet", value.place, value, size))

    def _has_guess(self, value: Syntax) -> bool:
        formulas = (*self.formulas, *(each.formula for each in self.entries if each.target))
        events = (part for each in formulas for part in each.walk() if part.text in ("ne", "eq"))
        return any(name_of(value) in map(name_of, each.parts) and all(map(is_variable, each.parts)) for each in events)

    def binary_entropy(self) -> Iterator[Entry]:
        for mark in self.marks("binary_entropy")[-1:]:
            head, point = mark.formula.arguments[0], symbol("p", mark.formula)
            if not any(each.defined_name == name_of(head) for each in self.entries):
                target = run_of([symbol(name_of(head), head), bracket(point)])
                yield replace(mark, target=target, formula=call("h2", head.place, point))

    def kernels(self) -> Iterator[Entry]:
        """Each row of `K(s, t)` is a law."""
        applied = {name_of(head) for head, each in _calls(self.formulas) if each.text == "(),"}
        for mark in (each for each in self.marks("stochastic") if name_of(each.formula.arguments[0]) in applied):
            (kernel, states), place = mark.formula.arguments, mark.place
            points = [symbol(key, kernel) for key in "st"]
            entry, (row, column) = run_of([kernel, bracket(*points)]), (compare(each, "in", states) for each in points)
            total = run_of([Syntax("script", (symbol("\\sum", kernel), column, NOTHING), "", place), entry])
            signs = call("forall", place, name("t", place), column, compare(entry, "ge", numeral("0", kernel)))
            yield replace(mark, formula=call("function", place, kernel))
            for claim in (signs, compare(total, "eq", numeral("1", kernel))):
                yield replace(mark, formula=call("forall", place, name("s", place), row, claim))

    def factors_of_joint_laws(self) -> Iterator[Entry]:
        """`Q_X` and `Q_{Y|X}` go with a `Q_{XY}` that the text declares, unless it declares them too."""
        declared = {
            name_of(each.formula.arguments[0]): each for word in ("masses", "distribution") for each in self.marks(word)
        }
        heads = {part for each in self.formulas for part in each.walk() if name_of(scripts(part)[0]) in ("Q", "q")}
        for joint in (each for each in heads if len(variables_below(each)) == 2 and name_of(each) in declared):
            (stem, _, _), variables, mark = scripts(joint), variables_below(joint), declared[name_of(joint)]
            points = [symbol(name_of(each)[0].lower(), joint) for each in variables]
            first, second = (run_of([_script(stem, a), bracket(b)]) for a, b in zip(variables, points, strict=True))
            kernel = _script(stem, Syntax("bracket", (variables[1], variables[0]), "  |", joint.place))
            whole = run_of([joint, bracket(*points)])
            if not declared.keys().isdisjoint(name_of(each) for each in heads - {joint}) or points[0] == points[1]:
                continue
            if kernel in heads:
                given = Syntax("bracket", (points[1], points[0]), "()|", joint.place)
                yield replace(mark, target=whole, formula=run_of([*first.parts, kernel, given]))
            for marginal, other in ((first, points[1]), (second, points[0]))[kernel in heads :]:
                over = Syntax("script", (symbol("\\sum", joint), other, NOTHING), "", joint.place)
                if marginal.parts[0] in heads:
                    yield replace(mark, target=marginal, formula=run_of([over, *whole.parts]))

    def divergences(self) -> Iterator[Entry]:
        """The text's own letter for the relative entropy."""
        for mark in self.marks("divergence"):
            for head, laws in _calls(self.formulas):
                if name_of(head) == name_of(mark.formula.arguments[0]) and laws.text in ("(),", "()‖"):
                    usual = run_of([Syntax("word", (), "KL", head.place), replace(laws, text="()‖")])
                    yield replace(mark, formula=call("means", mark.place, run_of([head, laws]), usual))

    def normalisers(self) -> Iterator[Entry]:
        """The `Z` of `q(x) = g(x)/Z` is the sum of `g`, where there is one finite set for it to run over."""
        sets = {name_of(each.formula.arguments[0]): each.formula.arguments[0] for each in self.marks("listed")}
        for mark in self.marks("normaliser") if len(sets) == 1 else ():
            constant, law = mark.formula.arguments
            for entry in (each for each in self.entries if each.target and each.defined_name == name_of(law)):
                top, points = _numerator(entry.formula, constant), factors(entry.target or NOTHING)[-1].parts
                is_open = not any(each.defined_name == name_of(constant) for each in self.entries)
                if top and is_open and len(points) == 1 and name_of(constant) not in mentions(top):
                    member = compare(points[0], "in", *sets.values())
                    over = Syntax("script", (symbol("\\sum", top), member, NOTHING), "", mark.place)
                    yield replace(mark, target=constant, formula=run_of([over, bracket(top)]))

    def selectors(self, table: Alphabets) -> dict[Entry, list[Syntax]]:
        """What to state instead, where `U = (U_1, \\dots, U_n)` is uniform on the cube, and only in entropies."""
        found: dict[Entry, list[Syntax]] = {}
        for mark in self.marks("uniformly"):
            value, where = mark.formula.arguments
            spelt = [
                each
                for each in self.entries
                if _only_spells(each) and name_of(each.formulas[0].parts[0]) == name_of(value)
            ]
            entries = listed_entries(listed := spelt[0].formulas[0].parts[1]) if spelt else None
            if entries is None or where.text != "[]" or scripts(where.parts[0])[0].text != "2":
                continue
            stem, size = entries
            bare = [
                each
                for f in self.formulas
                for part in f.walk()
                if part.kind != "script"
                for each in part.parts
                if each == stem
            ]
            if (
                scripts(where.parts[0])[2] != size
                or not self.measured
                or len(bare) > sum(stem in each.parts for each in self.measured)
            ):
                continue
            table.groups[name_of(stem)] = listed
            one, half = numeral("1", stem), Syntax("frac", (numeral("1", stem), numeral("2", stem)), "", stem.place)
            fair = call("bernoulli", stem.place, _script(stem, one), half)
            found |= {spelt[0]: [], mark: [compare(size, "ge", one), call("iid", stem.place, value, size), fair]}
            for entry in (each for each in self.entries if each.formula.callee in ("random", "independent")):
                first, *others = entry.formula.arguments
                if name_of(first) == name_of(stem):
                    apart = (measure("I", [stem, each], ";") for each in others[:1])
                    found[entry] = [compare(each, "eq", numeral("0", stem)) for each in apart]
        return found

    def vectors(self, table: Alphabets) -> Iterator[Entry]:
        """A law on `1, \\dots, m` is a vector, unless the chain applies it to its points."""
        applied = {name_of(head) for head, _ in _calls(self.formulas)}
        defined = {each.defined_name.partition("_")[0] for each in self.entries if not _only_spells(each)}
        parts = [part for each in self.formulas for part in each.walk()]
        for mark in self.marks("simplex"):
            stem, size = mark.formula.arguments
            ends = (part.parts[1:] for part in parts if part.kind == "script" and is_symbol(part.parts[0], "\\sum"))
            if any(
                (low.text == "eq" and low.parts[1].text == "0") or (high.parts[:1] == (size,) and high.text == "++")
                for low, high in ends
            ):
                continue  # `\Delta^K` may have one entry more
            if any(part.text[:2] == "⟨⟩" or is_symbol(part, "\\top", "\\nabla") for part in parts):
                continue
            if name_of(stem) not in applied and name_of(stem) not in table.vectors:
                table.vectors[name_of(stem)] = size
                is_positive = any(each.formula.arguments[0] == stem for each in self.marks("supported"))
                if name_of(stem) not in defined:
                    yield replace(
                        mark, formula=call("on_simplex", stem.place, stem, size, numeral(str(+is_positive), stem))
                    )


def _only_spells(entry: Entry) -> bool:
    """`X^n = (X_1, \\dots, X_n)` and `p = (p_1, \\dots, p_m)`."""
    formula = entry.formulas[0]
    entries = listed_entries(formula.parts[1]) if formula.text == "eq" else None
    return spells_block(formula) or bool(entries and name_of(entries[0]) == name_of(formula.parts[0]))


def _is_replaced(entry: Entry, table: Alphabets, defined: set[str]) -> bool:
    formula = entry.formulas[0]
    formula = formula.arguments[-1] if formula.callee == "forall" else formula
    if formula.text == "eq":
        left = formula.parts[0]
        is_encoder = not is_variable(left) and as_function(*formula.parts) is not None
        return is_encoder or (_only_spells(entry) and (is_block(left) or name_of(left) in table.vectors))
    if formula.text == "in" and name_of(scripts(factors(formula.parts[1])[0])[0]) == "Delta":
        return name_of(formula.parts[0]) in table.vectors
    is_of_law = formula.callee in ("masses", "distribution", "lives", "supported")
    return is_of_law and name_of(formula.arguments[0]) in (*table.vectors, *defined)


def _at_points(entry: Entry, masses: set[str]) -> Entry:
    """`M = (P + Q)/2`, of mass functions, as `M(x) = (P(x) + Q(x))/2`."""
    if entry.target is None or not name_of(entry.target) or masses.isdisjoint(entry.free) or "x" in entry.names:
        return entry
    point = bracket(symbol("x", entry.formula))

    def applied(part: Syntax) -> Syntax | None:
        """Of a combination of masses."""
        if name_of(part) in masses:
            return run_of([part, point])
        if part.kind == "sum" or (part.kind == "bracket" and part.text == "()"):
            terms = [each for each in map(applied, part.parts) if each]
            return replace(part, parts=tuple(terms)) if len(terms) == len(part.parts) else None
        places = [n for n, each in enumerate(part.parts) if not masses.isdisjoint(mentions(each))]
        if len(places) != 1 or not (part.kind == "run" or (part.kind, places) == ("frac", [0])):
            return None
        before, after = part.parts[: places[0]], part.parts[places[0] + 1 :]
        are_weights = all(each.kind in ("num", "frac", "bracket") or name_of(each) in _WEIGHTS for each in before)
        is_last = part.kind == "frac" or not after or (len(after) == 2 and is_symbol(after[0], "/"))
        inner = applied(part.parts[places[0]]) if are_weights and is_last else None
        return inner and replace(part, parts=(*before, bracket(inner), *after))

    body = applied(entry.formula)
    return replace(entry, target=run_of([entry.target, point]), formula=body) if body else entry


_WEIGHTS = ("lambda", "alpha", "t", "theta", "lambda_bar", "alpha_bar", "epsilon")


def _of_these_vectors(entry: Entry, table: Alphabets) -> Entry:
    """What is said of all laws `p` is said of this one."""
    formula = entry.formula
    while formula.callee == "forall" and len(formula.arguments) == 2 and name_of(formula.arguments[0]) in table.vectors:
        formula = formula.arguments[1]
    return entry if formula is entry.formula else replace(entry, formula=formula)


def _has_differential_entropy(formulas: Sequence[Syntax], *, is_said: bool) -> bool:
    """`h(X)`, where the text speaks of it, or beside `h(X | Y)` or a mutual information."""
    calls = list(_calls(formulas))
    own = [each for head, each in calls if name_of(head) == "h" and any(map(is_element, each.walk()))]
    has_information = any(name_of(head) == "I" and ";" in each.text for head, each in calls)
    return bool(own) and (is_said or has_information or any("|" in each.text for each in own))


def restated(entries: Sequence[Entry], formulas: Sequence[Syntax], table: Alphabets) -> list[Entry]:
    """The entries for one chain. It notes in the table the vectors, and the names for lists of variables."""
    written = _Restating(entries, formulas)
    instead = written.selectors(table) | written.encoders()
    entries = [
        new
        for each in entries
        for new in ([replace(each, formula=part, target=None) for part in instead[each]] if each in instead else [each])
    ]
    restating = _Restating(entries, formulas)
    more = [
        *restating.vectors(table),
        *restating.channel(),
        *restating.copies(),
        *written.blocks(),
        *restating.alphabets(),
    ]
    more += [
        replace(
            each, formula=call("function", each.place, name(f"in_{name_of(each.formula.arguments[0])}", each.place))
        )
        for each in restating.marks("part")
    ]
    more += [*restating.binary_entropy(), *restating.kernels(), *restating.factors_of_joint_laws()]
    more += [*restating.divergences(), *restating.normalisers(), *at_neighbours(entries, formulas)]
    table.queries = {name_of(each.formula.arguments[0]) for each in restating.marks("query")}
    table.has_differential = _has_differential_entropy(formulas, is_said=bool(restating.marks("differential")))
    meant = {each.formula.arguments[0] for each in restating.marks("means")}
    entries = [each for each in entries if each.formulas[0].text != "eq" or each.formulas[0].parts[0] not in meant]
    masses = {name_of(each.formula.arguments[0]) for each in restating.marks("masses")}
    for entry in (each for each in entries if each.target and each.formula.is_tuple and not _only_spells(each)):
        if any(is_symbol(part, "\\dots") for part in entry.formula.parts) and name_of(entry.target or NOTHING):
            table.groups[entry.defined_name] = entry.formula
    table.owned |= {name_of(each.formula.arguments[0]): each.formula.arguments[1] for each in restating.marks("owns")}
    table.expected = next((each.formula.arguments[0] for each in restating.marks("expected")), None)
    defined = {each.defined_name for each in more if each.target}
    kept = [each for each in entries if each.is_comment or not _is_replaced(each, table, defined)]
    kept = [each if each.is_comment else _at_points(_of_these_vectors(each, table), masses) for each in kept]
    return [*(each for each in more if each.target), *kept, *(each for each in more if not each.target)]
