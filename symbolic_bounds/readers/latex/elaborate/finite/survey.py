"""Finds the alphabet of each variable, mass function and summed letter in a chain.

A sum over a set that the text does not call finite is read as a finite one only where the notation shows the set to be
an alphabet, and nothing in the chain could tell a countable alphabet from a finite one.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from ....syntax import Syntax, bracket, compare, remembered
from ...document.scopes import UNKNOWN, Name
from ...prose.vocabulary import words
from ...syntax.formulas import NOTHING
from ...syntax.hypotheses import Entry
from ...syntax.masses import (
    Use,
    any_subset,
    as_sum,
    capital,
    compares_laws,
    is_largest_gap,
    is_variable,
    letter_of,
    subset_of,
    use_of,
    variation_of,
    without_complement,
)
from ...syntax.names import OF_SETS, bound_names, factors, items, mentions, name_of, scripts
from ..alphabets import LETTER, NAMED, SLOT, VARIABLE, Alphabets, Member
from ..densities import survey as densities
from .restating import restated

_ATTAINED, _LIMITING = ("\\max", "\\min", "argmin", "argmax"), ("\\sup", "\\inf")
_ENDLESS = frozenset((*_LIMITING, "\\infty", "\\lim", "\\int"))
_KERNELS = ("P", "p", "Q", "q", "W", "V", "pi")
_HOMES = ((VARIABLE, "valued", ""), (VARIABLE, "uniformly", ""), (SLOT, "masses", " 0"), (SLOT, "lives", " 0"))
_USUAL = re.compile("[UVWXYZ]_cal")  # an alphabet, unless the text says otherwise
_PARTS = frozenset(("subset", "event", "typical", "support", "countable", "countably", "infinite", "uncountable"))
_OF_MASSES = words(
    "probability probabilities mass function functions joint marginal conditional distribution distributions pmf pmfs "
    "discrete law formula channel memoryless transition kernel policy stochastic posterior prior"
)


class _Seen:
    """What one formula shows."""

    def __init__(self, formula: Syntax) -> None:
        self.binders: list[tuple[str, str, str]] = []  # the operator, its letter, and its set if that is named
        self.calls: list[tuple[Syntax, Syntax]] = []
        self.weights: set[str] = set()  # the names that are applied as a factor, and not only under a logarithm
        self.equations: list[tuple[str, str]] = []  # `X = x`
        self.sized: set[str] = set()
        self.counted: set[tuple[str, Syntax]] = set()  # each letter that runs over integers, with its operator
        self.is_endless = False
        for part in formula.walk():
            if part.kind == "run":
                self.calls += [pair for pair in pairwise(part.parts) if scripts(pair[1])[0].kind == "bracket"]
                for before, head in pairwise((NOTHING, *part.parts[:-1])) if part.parts[2:] else ():
                    self.weights |= {name_of(head)} if scripts(before)[0].text not in ("log", "ln") else set()
            elif part.kind == "script" and part.parts[0].text in ("\\sum", "\\prod", *_ATTAINED, *_LIMITING):
                is_ranged = part.parts[1].kind == "compare" and part.parts[1].text in (
                    "eq",
                    "le le",
                    "le",
                    "lt",
                    "ge",
                    "gt",
                )
                is_ranged |= part.parts[1].text == "in" and not name_of(without_complement(part.parts[1].parts[1]))
                self.counted |= {(key, part) for key in bound_names(part) if is_ranged}
                self.binders += _binders(part) if part.parts[2].kind == "nothing" else ()
            elif part.kind == "script" and (laws := variation_of(part)) is not None:
                self.calls.append((Syntax("word", (), "TV", part.place), laws))
            elif part.kind == "symbol":
                self.is_endless |= part.text in _ENDLESS
            elif part.text == "eq" and is_variable(part.parts[0]) and name_of(part.parts[1])[:1].islower():
                self.equations.append((name_of(part.parts[0]), letter_of(part.parts[1])))
            elif part.text == "||" and len(part.parts) == 1:
                self.sized.add(name_of(part.parts[0]))


@remembered
def _seen(formula: Syntax) -> _Seen:
    return _Seen(formula)


def _binders(head: Syntax) -> Iterator[tuple[str, str, str]]:
    command, below, _ = head.parts
    waiting: list[Syntax] = []
    for part in items(below):
        first = part.parts[0] if part.kind == "colon" else part
        waiting += factors(first.parts[0] if first.text == "in" else first)
        if first.text == "in":
            yield from (
                (command.text, letter_of(each), name_of(without_complement(first.parts[1])) or "?") for each in waiting
            )
            waiting = []
        if first is not part:
            break
    yield from ((command.text, letter_of(each), "") for each in waiting if name_of(each))


def implied_names(formulas: Sequence[Syntax]) -> set[str]:
    """`\\sum_x` may be about `X`, and so may `|\\mathcal{X}|`."""
    letters = {capital(letter) for each in formulas for _, letter, _ in _seen(each).binders if letter in "suvwxyz"}
    has_masses = any(name_of(head) in ("p", "P") for each in formulas for head, _ in _seen(each).calls)
    distances = {"TV" for each in formulas for head, _ in _seen(each).calls if head.text == "TV"}
    return distances | (letters - {""} if has_masses else set())


def _meanings_used(meanings: Mapping[tuple[Syntax, ...], Syntax], formulas: Sequence[Syntax]) -> list[Syntax]:
    calls = [(head, scripts(brackets)[0]) for each in formulas if meanings for head, brackets in _seen(each).calls]
    return [body for target, body in meanings.items() if target in calls]


def _laws_on(space: Syntax) -> str:
    """The `S` of the simplex `\\Delta(S)`, or of `\\mathcal{P}(S)`."""
    head, *rest = factors(space)
    is_simplex = name_of(head) in ("Delta", "P_cal") and len(rest) == 1 and rest[0].text == "()" and rest[0].parts
    return name_of(rest[0].parts[0]) if is_simplex and name_of(rest[0].parts[0])[:1].isupper() else ""


def _may_be_kernel(use: Use) -> bool:
    """`Q(s, a|\\theta)` and `V(s|\\pi)` are values."""
    stem = name_of(scripts(use.head)[0])
    return stem in _KERNELS and (stem not in ("Q", "V", "W") or set(use.letters) <= set("uvxyz"))


def _is_mark(entry: Entry) -> bool:
    return entry.is_inferred and entry.formula.callee in OF_SETS


def _at_each_time(entry: Entry) -> Entry:
    """ "$X_t$ is $F_t$-measurable" is taken at each t in any case."""
    formula = entry.formula
    is_general = formula.callee == "forall" and formula.arguments[-1].callee == "known"
    is_ranged = is_general and all(set(each.text.split()) <= {"le", "ge"} for each in formula.arguments[1:-1])
    return replace(entry, formula=formula.arguments[-1]) if is_ranged else entry


class _Survey:
    def __init__(
        self, entries: Sequence[Entry], formulas: Sequence[Syntax], names: Mapping[str, Name], table: Alphabets
    ) -> None:
        self.entries, self.names, self.table = entries, names, table
        self.marks = [
            (each.formula.callee, *map(name_of, each.formula.arguments)) for each in filter(_is_mark, entries)
        ]
        self.marks += [
            ("uniformly", *map(name_of, each.formula.arguments))
            for each in entries
            if each.formula.callee == "uniformly"
        ]
        simplices = (each.formula.parts for each in entries if each.formula.text == "in" and not each.target)
        self.laws = {name_of(law): where for law, space in simplices if (where := _laws_on(space))}
        self.marks += [("lives", key, where) for key, where in self.laws.items()]
        self.formulas = [*formulas, *(each.formula for each in entries if not _is_mark(each))]
        meant = (each.formula.arguments for each in entries if _is_mark(each) and each.formula.callee == "means")
        self.table.meanings = {factors(target): body for target, body in meant}
        self.formulas += _meanings_used(self.table.meanings, self.formulas)
        self.seen = [_seen(each) for each in self.formulas]
        self.is_endless = any(_seen(each).is_endless for each in formulas)
        defining = (each for each in entries if each.target and name_of(each.target) and not each.is_rule)
        self.table.subsets = {each.defined_name: found for each in defining if (found := subset_of(each.formula))}
        for part, whole in (
            each.formula.arguments for each in entries if _is_mark(each) and each.formula.callee == "part"
        ):
            self.table.subsets |= any_subset(part, whole) if name_of(part) not in self.table.subsets else {}
        pasts = (each.formula.arguments for each in entries if _is_mark(each) and each.formula.callee == "known")
        self.table.known = [(value, past) for value, past in pasts]
        for (target, *_), body in self.table.meanings.items():
            if variation_of(target) is not None and target.parts[1].text != "1":
                self.table.variation = "half" if is_largest_gap(body) else "other"
        self.binders = self._binders()
        self.sized = set().union(*(seen.sized for seen in self.seen))
        self.defined = {each.defined_name for each in entries if each.target}
        self.parent: dict[Member, Member] = {}

    def _binders(self) -> list[tuple[str, str, str]]:
        wholes = {key: name_of(each.whole) or "?" for key, each in self.table.subsets.items()}
        return [(op, letter, wholes.get(where, where)) for seen in self.seen for op, letter, where in seen.binders]

    def _words(self, key: str) -> set[str]:
        return set(filter(None, self.names.get(key, UNKNOWN).words))

    def _root(self, member: Member) -> Member:
        while self.parent.setdefault(member, member) != member:
            member = self.parent[member]
        return member

    def _join(self, first: Member, second: Member) -> None:
        """Two named sets are never taken for one."""
        first, second = sorted(map(self._root, (first, second)), key=lambda each: (each[0] != NAMED, each[0] != LETTER))
        if second[0] != NAMED:
            self.parent[second] = first

    def _marked(self, word: str) -> list[list[str]]:
        return [keys for mark, *keys in self.marks if mark == word]

    def _uses(self) -> list[Use]:
        calls = [pair for seen in self.seen for pair in seen.calls]
        point = bracket(Syntax("symbol", (), "x", NOTHING.place))
        for head, where in list(calls) if self.table.subsets else ():  # `P(A)` sums its masses
            if where.text == "()" and where.parts and name_of(without_complement(where.parts[0])) in self.table.subsets:
                calls.append((self.table.owned.get(name_of(head), head), point))
        calls += [(masses, point) for masses in self.table.owned.values() if self.table.expected]
        return [use for pair in calls if (use := use_of(*pair))]

    def _sort_heads(self, uses: list[Use]) -> None:
        """Which of the names that are applied to points are mass functions, and in which way."""
        table, summed = self.table, {letter for op, letter, _ in self.binders if op == "\\sum"}
        stated = [each.formula for each in self.entries if not each.target]
        laws = {name_of(each.arguments[0]) for each in stated if each.callee == "distribution"} | self.laws.keys()
        laws |= {keys[0] for keys in self._marked("is_law")}
        masses = {keys[0] for keys in self._marked("masses")}
        table.lettered = {keys[0] for keys in self._marked("lettered")}
        random = {name_of(each.arguments[0]) for each in stated if each.callee == "random"}
        shown = random | mentions(*self.formulas)
        channels = {keys[0] for keys in self._marked("channel")}
        kernels = {(use.key, use.letters) for use in uses if use.is_conditional and use.key not in self.defined}
        has_output = "P_Y" in shown or ("I" in shown and {"X", "Y"} <= shown)
        if len(channels) == 1 and has_output and kernels == {(min(channels), ("y", "x"))}:
            table.channels |= channels
        pairs = (pair for seen in self.seen for pair in seen.calls if compares_laws(*pair))
        compared = {name_of(law) for _, brackets in pairs for law in brackets.parts}  # only laws have a divergence
        compared -= {keys[0] for keys in self._marked("improper")}
        for variables, law in (each.parts for each in stated if each.text == "~"):
            members = variables.parts if variables.is_tuple else (variables,)
            if all(map(is_variable, members)) and (key := name_of(factors(law)[0])) and key not in self.defined:
                is_bare = len(factors(law)) == 1 or ((use := use_of(*factors(law)[:2])) and not use.is_conditional)
                is_summed = any(each.key == key and summed.issuperset(each.letters) for each in uses)
                if is_bare and is_summed and name_of(scripts(factors(law)[0])[0]) in (*_KERNELS, "mu"):
                    table.tied.setdefault(key, tuple(map(name_of, members)))
        for key in dict.fromkeys(use.key for use in uses if not use.is_of_variables):
            own = [use for use in uses if use.key == key]
            letters = {letter for use in own for letter in use.letters}
            is_overloaded = len({(len(use.points), use.cut) for use in own}) > 1
            is_free = key not in self.defined and (self._words(key) <= _OF_MASSES or key in channels)
            is_declared = key in masses or (key in laws and not summed.isdisjoint(letters))
            is_declared |= key in compared and key not in self.defined and summed.issuperset(letters) and is_free
            is_discrete = all(each in summed or "discrete" in self._words(capital(each)) for each in letters)
            are_values = letters <= {*"suvwxyz", *map(str.lower, random)} and not any(
                "'" in name_of(p) for use in own for p in use.points
            )
            is_shown = not is_declared and key not in table.tied and all(capital(each) in shown for each in letters)
            is_usual = (
                key in ("p", "P")
                and (is_free or is_declared)
                and table.tied.get(key, ())
                == tuple(each for each in table.tied.get(key, ()) if each.lower() in letters)
            )
            is_given = is_overloaded and not summed.isdisjoint(letters) and not self.is_endless
            is_weight = any(key in seen.weights for seen in self.seen)  # `\sum_x \log p(x|y)` may run over data
            is_of_several = key in ("p", "P") and key not in self.defined and key not in table.tied
            is_of_several &= len(letters) > 1 and len(random) > 1 and is_discrete
            is_of_several &= any(capital(each) in random for each in letters)
            is_weight |= is_of_several
            if key in table.lettered and are_values and key not in self.defined:
                table.by_letters.add(key)
            elif key in self.defined and not is_overloaded:
                table.formulas |= {key} if len(own[0].points) == 1 or own[0].variables else set()
            elif (
                is_weight and are_values and (is_of_several or (is_usual and (is_given or (is_shown and is_discrete))))
            ):
                table.by_letters.add(key)
            elif is_declared and key not in table.tied:
                table.declared.add(key)
            elif is_free and is_weight and all(map(_may_be_kernel, own)):
                table.kernels |= {key} if any(summed.issuperset(use.letters[: use.cut]) for use in own) else set()
        for use in (use for use in uses if table.slots(use)):
            table.letters.setdefault(use.key, use.letters[: use.cut])
        for use in (use for use in uses if table.letters and use.key in table.formulas):
            table.letters.setdefault(use.key, use.letters)
        if table.letters:  # a law that is only compared with a mass function is one too
            for keys in (mentions(pair[1]) for seen in self.seen for pair in seen.calls if compares_laws(*pair)):
                for known, other in (
                    (a, b) for a in sorted(keys & table.letters.keys()) for b in keys & (laws | masses)
                ):
                    table.declared |= {other} - table.letters.keys() - self.defined
                    table.letters.setdefault(other, table.letters[known])

    def _is_alphabet(self, key: str, letter: str, member: Member) -> bool:
        """Whether a set that nothing ties to it is, by the field's habit, all the values of the member."""
        if key in self.defined or not _PARTS.isdisjoint(self._words(key)):
            return False
        key = key.replace("_sf_cal", "_cal")  # `\mathsf{X}` serves as well
        if member[0] == VARIABLE:
            return key == member[1][0] + "_cal" and (bool(_USUAL.fullmatch(key)) or key == "S_cal")
        is_only = {keys[0] for keys in self._marked("universe")} == {key}
        if key == "Omega" or (is_only and not self.names.get(member[1].split()[0], UNKNOWN).unread):
            return member[1].split()[0] in self.table.declared or self._is_usual(key, letter, member)
        return self._is_usual(key, letter, member)

    def _is_usual(self, key: str, letter: str, member: Member) -> bool:
        is_of_decisions = key in ("S_cal", "A_cal") and "_given_" in member[1]
        return key == capital(letter) + "_cal" and (bool(_USUAL.fullmatch(key)) or is_of_decisions)

    def _link(self, members: list[tuple[Member, str]]) -> None:
        """Each member comes with a letter that stands for its values."""
        table = self.table
        for kind, word, end in _HOMES:
            for key, *homes in self._marked(word):
                tied = table.tied.get(key, ()) if kind == SLOT else ()
                member = (VARIABLE, tied[0]) if len(tied) == 1 else (kind, key + end)
                if any(homes) and (kind == VARIABLE or tied or key in table.declared):
                    self._join(member, (NAMED, homes[0]))
                    table.stated.add(member)
        for member, letter in members:
            for where in sorted({where for _, bound, where in self.binders if bound == letter}):
                if not where:
                    self._join(member, (LETTER, letter))
                elif self._is_alphabet(where, letter, member):
                    self._join(member, (NAMED, where))
        for key in sorted(self.sized):
            is_usual = _USUAL.fullmatch(key) and self._is_alphabet(key, "", (VARIABLE, key[0]))
            if is_usual and key[0] in mentions(*self.formulas):
                self._join((VARIABLE, key[0]), (NAMED, key))

    def run(self) -> Alphabets:
        table, uses = self.table, self._uses()
        self._sort_heads(uses)
        has_masses = any(table.slots(use) for use in uses)
        has_masses &= bool(self.binders) or table.expected is not None
        has_masses |= any("‖|" in brackets.text for seen in self.seen for _, brackets in seen.calls)
        for seen in list(self.seen) if has_masses else ():
            sums = (as_sum(head, table.as_masses(scripts(brackets)[0]), table.letters) for head, brackets in seen.calls)
            self.seen += [_seen(found[1]) for found in sums if found]
        self.binders = self._binders()
        self._sort_heads(uses := self._uses())
        members = [pair for use in uses for pair in zip(table.slots(use), use.letters, strict=False)]
        summed = {letter for op, letter, _ in self.binders if op == "\\sum"}
        equations = [pair for seen in self.seen for pair in seen.equations if pair[1] in summed - set("ijkmnt")]
        self._link([*members, *(((VARIABLE, key), letter) for key, letter in equations)])
        table.said = {keys[0] for keys in self._marked("listed")}
        table.positive = {keys[0] for keys in self._marked("supported")}
        is_small = bool(self._marked("small"))  # the text calls an alphabet finite without naming it
        for member, _ in members:
            if member[0] == SLOT and member[1].split()[0] in table.declared:
                self._root(member)
        for member in list(self.parent):
            kind, key = self._root(member)
            is_finite = key in table.said or key in self.sized if kind == NAMED else is_small
            is_counted = any(self._root((LETTER, each)) == (kind, key) for each in summed) or kind != LETTER
            is_countable = kind == NAMED and not _PARTS.isdisjoint(self._words(key)) and key not in table.said
            if (is_finite or (is_counted and not self.is_endless)) and not is_countable:
                table.of[member] = key if kind == NAMED else f"values_of_{key.split()[0]}"
        table.finite = {key for kind, key in table.of if kind == NAMED}
        table.summed = {where for op, _, where in self.binders if op == "\\sum"} - {"", "?"}
        table.indices = summed | {
            key for seen in self.seen for key, head in seen.counted if head.parts[0].text == "\\sum"
        }
        table.counted = self._counted()
        attained = {where for op, _, where in self.binders if op in _ATTAINED}
        table.finite |= table.said & attained.union(
            keys[-1] for word in ("inhabited", "uniformly") for keys in self._marked(word)
        )
        extremes = {where for op, _, where in self.binders if op in (*_ATTAINED, *_LIMITING)}
        table.classes = {key for key in extremes - table.finite - self.defined - {"", "?"} if "_bb" not in key}
        return table

    def _counted(self) -> dict[str, Syntax]:
        """A bare `\\sum_i` beside `\\sum_{i=1}^n` runs up to n, if the letter has no other range."""
        ranges: dict[str, set[tuple[Syntax, ...]]] = {}
        for key, head in (pair for seen in self.seen for pair in seen.counted):
            ranges.setdefault(key, set()).add(head.parts[1:])
        named = {letter for _, letter, where in self.binders if where}
        only = {key: next(iter(each)) for key, each in ranges.items() if len(each) == 1 and key not in named}
        bare = {
            name_of(x) for each in self.formulas for part in each.walk() for x in part.parts[part.kind == "script" :]
        }
        return {
            key: above
            for key, (below, above) in only.items()
            if below.text == "eq" and below.parts[1].text == "1" and name_of(above) in ("n", "N", "K", "d")
            if not self.is_endless and len(bare & {"n", "N", "K", "d"}) == 1
        }

    def kept(self) -> list[Entry]:
        """The entries that are still to be read. Full support stays unread for a law that is not summed with."""
        table = self.table

        def is_taken(entry: Entry) -> bool:
            formula = entry.formula
            key = name_of(formula.arguments[0]) if formula.kind == "call" and not entry.target else ""
            if formula.text == "~" and not entry.target:
                members = formula.parts[0].parts if formula.parts[0].is_tuple else formula.parts[:1]
                return table.tied.get(name_of(factors(formula.parts[1])[0])) == tuple(map(name_of, members))
            if formula.text == "in" and not entry.target and _laws_on(formula.parts[1]):
                return name_of(formula.parts[0]) in table.letters
            if formula.callee in ("masses", "distribution") and entry.is_inferred:
                return key in table.letters
            is_read = key in table.declared or key in table.letters or entry.formula.callee != "supported"
            return _is_mark(entry) and (is_read or any(each.key == key for each in self._uses() if table.slots(each)))

        return [self._chosen(each) for each in self.entries if not is_taken(each)]

    def _chosen(self, entry: Entry) -> Entry:
        """`x = \\arg\\min ...` over a set says that x is one such point."""
        word, below, _ = scripts(factors(entry.formula)[0])
        is_best = word.text in ("argmin", "argmax") and below.text == "in" and not entry.is_comment
        if not (is_best and entry.target and name_of(entry.target) and not entry.is_rule):
            return entry
        is_read = name_of(below.parts[1]) in self.table.finite | self.table.classes
        return replace(entry, formula=compare(entry.target, "in", entry.formula), target=None) if is_read else entry


def surveyed(
    entries: Sequence[Entry], formulas: Sequence[Syntax], names: Mapping[str, Name], *, is_annotated: bool
) -> tuple[Alphabets, list[Entry]]:
    """The table, and the entries that it has not taken in."""
    table, stated = Alphabets(), entries
    if not is_annotated:
        table.densities, entries = densities.surveyed(restated(entries, formulas, table), formulas)
    entries = list(map(_at_each_time, entries))
    seen = map(_seen, (*formulas, *(each.formula for each in entries)))
    if is_annotated or not (any(map(_is_mark, entries)) or any(each.binders or each.sized for each in seen)):
        kept = [each for each in entries if not _is_mark(each)]
    else:
        survey = _Survey([each for each in entries if not _names_masses(each)], formulas, names, table)
        table, kept = survey.run(), survey.kept()
        kept = kept if "p" in table.by_letters else [*filter(_names_masses, entries), *kept]
    table.taken = [each for each in stated if each not in kept]
    return table, kept


def _names_masses(entry: Entry) -> bool:
    """`p(x, y) = P(X = x, Y = y)` says what the letters do anyway."""
    use = use_of(*factors(entry.target)) if entry.target and len(factors(entry.target)) == 2 else None
    body = factors(entry.formula)
    if use is None or use.key != "p" or len(body) != 2 or name_of(body[0]) not in ("P", "Pr", "P_bb"):
        return False
    pairs = [tuple(map(name_of, each.parts)) if each.text == "eq" else () for each in body[1].parts]
    is_alike = body[1].text[2:] == factors(entry.target or entry.formula)[1].text[2:]
    return is_alike and use.cut > 1 and pairs == [(capital(each), each) for each in use.letters]
