"""Turns what the text says of samples into hypotheses: copies, pairs, and which samples are independent."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from .....language.errors import InputError
from ....syntax import Syntax, call, compare, name
from ...document.scopes import UNKNOWN, Name
from ...syntax.formulas import NOTHING, unparse
from ...syntax.hypotheses import Entry
from ...syntax.names import OF_SAMPLING, factors, is_symbol, items, mentions, name_of, run_of, scripts, without
from ...syntax.samples import entry_of, listed, power_of_law, rewritten, subscripted
from ..sample_table import Samples
from .shorthand import (
    at_each_round,
    usual_averages,
    with_bounds,
    with_coordinates,
    with_operators,
    with_plain_subscripts,
)
from .subscripts import draws, sample_named

_ESTIMATES = ("_hat", "_tilde", "_bar")


def _primed(written: Syntax) -> Syntax:
    return Syntax("script", scripts(written), written.text * (written.kind == "script") + "'", written.place)


def _same_law(first: Sequence[Syntax], second: Syntax) -> Syntax:
    return compare(call("law", second.place, *first), "eq", call("law", second.place, second))


class _Sampler:
    def __init__(self, entries: Sequence[Entry], formulas: Sequence[Syntax], names: Mapping[str, Name]) -> None:
        self.entries, self.formulas, self.names, self.table = list(entries), formulas, names, Samples()
        self.letters = self.table.letters
        self.named: dict[str, Syntax] = {}  # each sample as a whole, as the text writes it
        self.apart: dict[frozenset[str], Entry] = {}
        self.copies: set[str] = set()

    def _stating(self, word: str) -> list[tuple[Entry, tuple[Syntax, ...]]]:
        return [(each, each.formula.arguments) for each in self.entries if each.formula.callee == word]

    def _say(self, source: Entry, *statements: Syntax, instead: bool = True) -> None:
        at = self.entries.index(source) if source in self.entries else len(self.entries)
        stated = [replace(source, formula=each, target=None) for each in statements]
        self.entries[at : at + instead] = stated

    def _enter(self, stems: Sequence[Syntax], size: Syntax) -> str:
        key = "·".join(map(name_of, stems))
        self.table.sizes[key], self.letters[key] = size, tuple(stems)
        self.table.stems |= dict.fromkeys(map(name_of, stems), key)
        self.table.pairs |= {key: tuple(stems)} if stems[1:] else {}
        return key

    def _first(self, key: str) -> Syntax:
        stem, *others = self.letters[key]
        return entry_of(name(key, stem.place) if others else stem, Syntax("num", (), "1", stem.place))

    def _draw(self, source: Entry, stems: Sequence[Syntax], size: Syntax, *law: Syntax, instead: bool = True) -> str:
        key, place = self._enter(stems, size), size.place
        declared = [] if stems[1:] else [call("random_sequence", place, name(key, place))]
        laws = [compare(self._first(key), "~", each) for each in law]
        counted = [compare(size, "ge", Syntax("num", (), "1", place))] * (size.kind != "num")
        self._say(source, *declared, *counted, call("iid", place, name(key, place), size), *laws, instead=instead)
        self.table.laws |= {key: law[0]} if law else {}
        return key

    def _summed_up_to(self, stem: Syntax, formulas: Sequence[Syntax]) -> Syntax | None:
        """The one `n` such that the chain sums entries 1 to `n` of the family."""
        ends = set()
        for run in (part for formula in formulas for part in formula.walk() if part.kind == "run"):
            for at, (command, below, above) in enumerate(map(scripts, run.parts)):
                if is_symbol(command, "\\sum", "\\prod") and below.text == "eq" and below.parts[1].text == "1":
                    entry = name_of(entry_of(stem, below.parts[0]))
                    ends |= {above} if entry in mentions(*run.parts[at + 1 :]) else set()
        end = ends.pop() if len(ends) == 1 else NOTHING
        return end if name_of(end) else None

    def _as_written(self, stem: Syntax) -> Syntax:
        formulas = (*self.formulas, *(each.formula for each in self.entries))
        stems = (without(part, below=True) for formula in formulas for part in _entries(formula))
        return next((each for each in stems if each.kind != "name" and name_of(each) == name_of(stem)), stem)

    def _totals(self) -> None:
        """`X = \\sum_i X_i` defines `X`, though its letter is on both sides."""
        families = {name_of(each[0]) for _, each in self._stating("random_sequence")}
        for at, entry in enumerate(self.entries):
            left, right = entry.formula.parts if entry.formula.text == "eq" and not entry.target else (NOTHING,) * 2
            if left.kind == "symbol" and name_of(left) in families and not listed([right]):
                stems = sum(scripts(part)[0] == left for part in _entries(right))
                is_total = stems == sum(part == left for part in right.walk()) > 0
                self.entries[at] = replace(entry, target=left, formula=right) if is_total else entry

    def _stated_samples(self) -> None:
        table = self.table
        for _, (stem, size) in self._stating("iid"):
            self._enter([self._as_written(stem)], size)
        tuples, bodies = {}, [each.formula for each in self.entries if each.target]
        for entry, (stems, size) in self._stating("paired"):
            tuples[stems.parts[0]] = stems.parts
            self.letters[name_of(stems.parts[0])] = stems.parts
            self._say(entry, *(call("random_sequence", size.place, name(name_of(x), x.place)) for x in stems.parts))
        for entry, (stem, *rest) in self._stating("drawn"):
            count = rest[0] if rest else self._summed_up_to(stem, self.formulas) or self._summed_up_to(stem, bodies)
            if count is not None:
                self._draw(entry, tuples.get(stem, [stem]), count, *rest[1:])
        for formula in (each.formula for each in self.entries if not each.target):
            first = formula.parts[formula.kind == "call"] if formula.parts else NOTHING
            key = name_of(without(first, below=True)) if scripts(first)[1].text == "1" else ""
            if key in table.sizes:
                table.signs |= {key} if formula.callee == "rademacher" else set()
                table.laws |= {key: formula.parts[1]} if formula.text == "~" else {}
        for entry, (whole, stem, *others) in self._stating("sample"):
            if key := table.stems.get(name_of(stem), ""):
                table.wholes[name_of(whole)], self.named[key] = key, whole
                self.letters[key] = (stem, *others)
                self._say(entry)
        for key, letters in self.letters.items():
            for spelt in (key, key.rstrip("'") + "_bf" + "'" * key.count("'")) if key in table.sizes else ():
                table.wholes |= {spelt: key} if not letters[1:] and not self._is_one_value(spelt) else {}

    def _is_one_value(self, key: str) -> bool:
        """Whether the bare letter of a sample stands for something else: its sum, or one more draw."""
        for entry in self.entries:
            formula, subjects = entry.formula, entry.formula.parts[:1] * (entry.formula.text == "~")
            subjects += formula.arguments[formula.callee == "typical" :] * (formula.callee in ("random", "typical"))
            if entry.defined_name == key or key in map(name_of, subjects):
                return not (entry.target and listed([formula]))
        return False

    def _is_spoken_of(self, stems: Sequence[Syntax]) -> bool:
        keys = set(map(name_of, stems))
        return any(
            each.defined_name.partition("_")[0] in keys if each.target else not keys.isdisjoint(each.free)
            for each in self.entries
        )

    def _drawn_by_subscripts(self) -> None:
        """`S \\sim D^m` below a mean says that `S = (z_1, \\dots, z_m)` is a sample."""
        table, heads = self.table, [head for formula in self.formulas for head in subscripted(formula)]
        drawn = [(head, *pair) for head in heads for pair in draws(items(head.parts[1]))]
        for head, written, power in drawn:
            (law, size), key = power_of_law(power) or (NOTHING, NOTHING), name_of(written)
            if not key or law is NOTHING or any(name_of(x) == key and y not in (NOTHING, power) for _, x, y in drawn):
                continue
            source = Entry(NOTHING, head.place, is_inferred=True, quote=unparse(head))
            found = next((listed([each.formula]) for each in self.entries if each.defined_name == key), None)
            original = table.wholes.get(key.removesuffix("'"), "")
            if key in table.wholes:
                if table.wholes[key] not in table.laws and table.sizes[table.wholes[key]] == size:
                    table.laws[table.wholes[key]] = law
                    self._say(source, compare(self._first(table.wholes[key]), "~", law))
            elif found and found.size == size and not self._is_spoken_of(found.stems):
                table.wholes[key] = self._draw(source, found.stems, size, law)
                self.named[table.wholes[key]] = written
            elif original and (table.laws.get(original), table.sizes[original]) == (law, size) and not found:
                self._copy(source, written, original)
        for formula in self.formulas:
            own = (each for each in drawn if each[2] is not NOTHING and any(each[0] is x for x in subscripted(formula)))
            for (head, first, _), (_, second, _) in combinations(own, 2):
                source = Entry(NOTHING, head.place, is_inferred=True, quote=unparse(head))
                self._set_apart(source, sample_named(table, first), sample_named(table, second))

    def _fresh_signs(self) -> None:
        """Signs are drawn afresh where they have a mean of their own, and in a Rademacher average."""
        table = self.table
        formulas = [*self.formulas, *(each.formula for each in self.entries if each.target)]
        heads = (head for formula in self.formulas for head in subscripted(formula))
        uses = [(head, sample_named(table, each)) for head in heads for each, _ in draws(items(head.parts[1]))]
        uses += [(run, key) for formula in formulas for run, key in _weights_of_extremes(formula)]
        for written, key in uses:
            for other in table.sizes if key in table.signs and self._are_fresh(key) else ():
                self._set_apart(Entry(NOTHING, written.place, is_inferred=True, quote=unparse(written)), key, other)

    def _are_fresh(self, key: str) -> bool:
        others = {stem for stem, sample in self.table.stems.items() if sample != key}
        is_tied = any(
            each.defined_name.partition("_")[0] == key
            if each.target
            else key in each.free and each.free & others and each.formula.callee not in OF_SAMPLING
            for each in self.entries
            if not any(_weights_of_extremes(each.formula))
        )
        name = self.names.get(key, UNKNOWN)
        is_tied |= any(each.target and key in each.names and each.defined_name[:1] in others for each in self.entries)
        is_tied |= any(key in self.names.get(each, UNKNOWN).depends for each in others)
        return not (is_tied or name.depends or name.unread)

    def _set_apart(self, source: Entry, first: str, second: str) -> None:
        if first and second and first != second:
            self.apart.setdefault(frozenset((first, second)), source)

    def _copy(self, source: Entry, written: Syntax, original: str) -> None:
        """`written` is the first letter of the copy's entries, or the name of the whole."""
        table, spelt = self.table, name_of(written)
        is_entries = spelt in self.letters or any(
            name_of(each[0]) == spelt for _, each in self._stating("random_sequence")
        )
        stems = self.letters.get(spelt, (written,)) if is_entries else tuple(map(_primed, self.letters[original]))
        if len(stems) != len(self.letters[original]) or (not is_entries and self._is_spoken_of(stems)):
            return
        indices = self.names.get(spelt, UNKNOWN).indices
        if indices and indices[1] != table.sizes[original]:
            return
        law = [table.laws[original]] if original in table.laws else []
        key = self._draw(source, stems, table.sizes[original], *law)
        self._say(source, _same_law([self._first(key)], self._first(original)))
        table.signs |= {key} if original in table.signs else set()
        table.wholes |= {spelt: key} if not (is_entries and stems[1:]) else {}
        self.named |= {} if is_entries else {key: written}
        self.copies.add(key)
        self._set_apart(source, key, original)

    def _copies(self) -> None:
        table = self.table
        for entry, (copy, original) in (pair for pair in self._stating("independent") if len(pair[1]) == 2):
            own = [each for each in self.entries if each.place.line == entry.place.line and each.quote == entry.quote]
            alike = any(each.formula.text == "eq" and each.formula.parts[1].callee == "law" for each in own)
            if alike and name_of(original) in table.wholes and self.named.get(table.wholes[name_of(original)]):
                self.entries = [each for each in self.entries if each is entry or each not in own]
                self._say(entry, call("ghost", copy.place, copy, original))
        for entry, (copy, *said) in self._stating("ghost"):
            spelt = name_of(said[0]) if said else name_of(copy).removesuffix("'")
            sample = table.wholes.get(spelt) or table.stems.get(spelt)
            if sample and sample != table.stems.get(name_of(copy)):
                self._copy(entry, copy, sample)
        for entry, (whole, stem, *_) in self._stating("sample"):
            if key := table.stems.get(name_of(stem)):
                table.wholes[name_of(whole)], self.named[key] = key, whole
                self._say(entry)
        for entry, (stem, *members) in self._stating("typical"):
            if (key := table.stems.get(name_of(stem))) and len(members) == len(self.letters[key]):
                plain = [name(name_of(each), each.place) for each in members]
                self._say(entry, call("random", stem.place, *plain), _same_law(plain, self._first(key)))

    def _meant(self, other: Syntax, beside: str = "") -> list[str]:
        """The samples that a name, or words such as "the data", stand for."""
        table = self.table
        if other.kind != "string":
            return [key] if (key := table.wholes.get(name_of(other)) or table.stems.get(name_of(other))) else []
        found = [key for key in table.sizes if (key in table.signs) == (other.text == "signs") and key != beside]
        found = [key for key in found if other.text == "data" or key not in self.copies]
        return found if other.text == "data" or len(found) == 1 else []

    def _independence(self) -> None:
        """Signs and copies are drawn afresh: what is independent of each of some samples is so of them together."""
        table = self.table
        for entry, (first, other) in self._stating("apart"):
            if (key := self._meant(first)) and (meant := self._meant(other, key[0])):
                self._say(entry)
                for each in meant:
                    self._set_apart(entry, key[0], each)
        keys = sorted({key for pair in self.apart for key in pair}, key=list(table.sizes).index)[:5]
        fresh = table.signs | self.copies
        for group in (group for count in range(len(keys), 1, -1) for group in combinations(keys, count)):
            sources = [self.apart.get(frozenset(pair)) for pair in combinations(group, 2)]
            if all(sources) and len(set(group) - fresh) < 3 and not table.are_apart(set(group)):
                one, source = Syntax("num", (), "1"), max(filter(None, sources), key=lambda each: each.place.line)
                slices = [call("slice", source.place, name(key, source.place), one, table.sizes[key]) for key in group]
                table.groups.append(group)
                self._say(source, call("independent", source.place, *slices), instead=False)

    def _empirical_measure(self) -> None:
        """For one sample of size `n` from `P`, `Pf` is the mean of `f`, and `P_n f` its average over the sample."""
        table, said = self.table, {each[0].parts[0] for _, each in self._stating("averages")}
        drawn = [key for key, law in table.laws.items() if is_symbol(law, "P") and key not in self.copies]
        if len(drawn) != 1 or drawn[0] in table.pairs:
            return
        law, size, (stem,) = table.laws[drawn[0]], table.sizes[drawn[0]], self.letters[drawn[0]]
        own = self.names.get(name_of(entry_of(law, size)), UNKNOWN)
        is_free = not (own.words or own.unread) or "empirical" in own.words
        is_free &= all(not each.defined_name.startswith("P_") for each in self.entries)
        for use, body in usual_averages(law, stem, size)[: 1 + is_free]:
            source = Entry(NOTHING, law.place, is_inferred=True)
            self._say(source, *[call("averages", law.place, use, body)] * (use.parts[0] not in said))

    def _for_copies(self) -> None:
        """The definition of `L_S(h)` also gives `L_{S'}(h)`."""
        wanted, defined = mentions(*self.formulas), {each.defined_name for each in self.entries}
        for (first, old), (second, new) in ((a, b) for a in self.named.items() for b in self.named.items() if a != b):
            if self.table.sizes[first] != self.table.sizes[second]:
                continue
            letters = dict(zip(map(name_of, self.letters[first]), self.letters[second], strict=False))

            def moved(part: Syntax, old: Syntax = old, new: Syntax = new, to: Mapping[str, Syntax] = letters) -> Syntax:
                is_entry = part.kind == "script" and name_of(part) and part.parts[1] is not NOTHING
                if is_entry and (stem := to.get(name_of(without(part, below=True)))) is not None:
                    return entry_of(stem, part.parts[1])
                return new if part == old else part

            for entry in [each for each in self.entries if each.target and each.target != old]:
                target, body = (rewritten(each, moved) for each in (entry.target or NOTHING, entry.formula))
                twin = replace(entry, target=target, formula=body)
                is_whole = not any(name_of(scripts(part)[0]) in letters and not part.text for part in _entries(body))
                is_shown = not (mentions(entry.formula) & defined) - {entry.defined_name, name_of(old)}
                if twin.defined_name in wanted - defined and body != entry.formula and is_whole and is_shown:
                    self.entries.insert(self.entries.index(entry) + 1, twin)

    def _renamed(self) -> None:
        """A family whose letter also stands alone for a number goes by another name in the scope."""
        table, paired = self.table, {name_of(stem) for stems in self.table.pairs.values() for stem in stems}
        families = {name_of(each[0]) for _, each in self._stating("random_sequence")}
        keys = {key for key in families - paired if self._is_one_value(key)}

        def renamed(part: Syntax) -> Syntax:
            if part.callee in ("random_sequence", "iid", "slice") and (first := part.arguments[0]).text in keys:
                return call(part.callee, part.place, name(first.text + "_", first.place), *part.arguments[1:])
            return part

        self.entries = [
            each if (formula := rewritten(each.formula, renamed)) is each.formula else replace(each, formula=formula)
            for each in self.entries
            if not (each.formula.callee == "random_sequence" and each.formula.arguments[0].text in paired)
        ]
        for key in keys & table.sizes.keys():
            table.sizes[key + "_"], table.letters[key + "_"] = table.sizes.pop(key), table.letters[key]
            table.laws |= {key + "_": table.laws.pop(key)} if key in table.laws else {}
            table.signs |= {key + "_"} if key in table.signs else set()
            for names in (table.wholes, table.stems):
                names.update({each: key + "_" for each, sample in names.items() if sample == key})
            table.groups = [tuple(each + "_" * (each == key) for each in group) for group in table.groups]

    def _weigh_names(self) -> None:
        """The `h` of `L_S(h)` may be what was learnt from the sample, unless the text fixes it."""
        table, formulas = self.table, [*self.formulas, *(each.formula for each in self.entries if each.target)]
        own = {*table.wholes, *table.stems}
        arguments = {name_of(each): each for formula in formulas for each in _arguments(formula)}
        moving = set(table.wholes)  # a name for the whole is random too
        chosen = set(self._best_in_truth(own))
        for key in mentions(*formulas) - own:
            said, below = self.names.get(key, UNKNOWN), scripts(arguments.get(key, NOTHING))[1]
            is_marked = key.endswith(_ESTIMATES) or not own.isdisjoint(mentions(below)) or below in table.sizes.values()
            if "fixed" in said.words and said.is_arbitrary and not is_marked:
                chosen.add(key)
            elif own & said.depends or (key in arguments and (is_marked or said.unread)):
                moving.add(key)
        averaged = (items(head.parts[1]) for formula in self.formulas for head in subscripted(formula))
        is_explicit = any(sample_named(table, each) for below in averaged for each, _ in draws(below))
        classes = {key for formula in formulas for key in _classes(formula)}
        steady = {
            key
            for key in mentions(*formulas) - moving
            if (key[0].islower() or key in classes) and (is_explicit or self.names.get(key, UNKNOWN).is_arbitrary)
            if not any(mark in key for mark in _ESTIMATES) and not self.names.get(key, UNKNOWN).unread
        }
        table.fixed = frozenset(mentions(*table.sizes.values()) | chosen)
        table.moving, table.steady = frozenset(moving), table.fixed.union(steady)

    def _best_in_truth(self, own: set[str]) -> Iterator[str]:
        """The `f^*` that minimises a function whose definition shows no sample."""
        bodies = {each.defined_name: each.formula for each in self.entries if each.target}
        for entry in self.entries:
            point, best = entry.formulas[0].parts if entry.formulas[0].text in ("in", "eq") else (NOTHING, NOTHING)
            head, *rest = factors(best)
            body = bodies.get(name_of(rest[0])) if len(rest) == 2 and scripts(head)[0].text[:3] == "arg" else None
            is_mean = body is not None and len(factors(body)) == 2 and name_of(scripts(body.parts[0])[0])[:1] == "E"
            if body is not None and is_mean and own.isdisjoint(mentions(head, *rest)):
                entries = {name_of(scripts(part)[0]) for part in _entries(body)}
                yield from (
                    [name_of(point)] if own.isdisjoint(entries) and bodies.keys().isdisjoint(mentions(body)) else []
                )

    def run(self) -> tuple[Samples, list[Entry]]:
        self._totals()
        self._stated_samples()
        self._copies()
        self._drawn_by_subscripts()
        self._fresh_signs()
        self._independence()
        self._empirical_measure()
        self._for_copies()
        self._renamed()
        if self.table.sizes:
            self._weigh_names()
        return self.table, self.entries


def _entries(formula: Syntax) -> Iterator[Syntax]:
    return (part for part in formula.walk() if part.kind == "script" and part.parts[1] is not NOTHING)


def _weights_of_extremes(formula: Syntax) -> Iterator[tuple[Syntax, str]]:
    """The `\\sigma` of `\\sup_f \\sum_i \\sigma_i \\dots`."""
    for run in (part for part in formula.walk() if part.kind == "run"):
        heads = [scripts(each)[0] for each in run.parts]
        start = next((at for at, head in enumerate(heads) if is_symbol(head, "\\sup", "\\max")), len(heads))
        for inner in run_of(run.parts[start:]).walk() if start < len(heads) else ():
            for total, weight in pairwise(factors(inner)):
                if is_symbol(scripts(total)[0], "\\sum") and weight.kind == "script":
                    yield run, name_of(without(weight, below=True))


def _classes(formula: Syntax) -> Iterator[str]:
    """The `H` of `\\sup_{h \\in H}`."""
    for head, below, _ in map(scripts, formula.walk()):
        if is_symbol(head, "\\sup", "\\inf", "\\max", "\\min") and below.text == "in":
            yield name_of(below.parts[1])


def _arguments(formula: Syntax) -> Iterator[Syntax]:
    """The names that stand alone in the brackets of a function, and those that are applied as one."""
    for head, brackets in (pair for part in formula.walk() for pair in pairwise(factors(part))):
        if scripts(brackets)[0].text[:2] == "()" and name_of(scripts(head)[0]):
            yield from (each for each in scripts(brackets)[0].parts if name_of(each))


def sampled(
    entries: Sequence[Entry], sides: Sequence[Syntax | InputError], names: Mapping[str, Name]
) -> tuple[Samples, list[Entry], list[Syntax | InputError]]:
    """The table, the entries with hypotheses for the marks that it has taken in, and the sides spelt out."""
    table, formulas = Samples(), [side for side in sides if isinstance(side, Syntax)]
    is_marked = any(each.formula.callee in ("iid", "random_sequence", "drawn", "paired") for each in entries)
    if is_marked or any(map(subscripted, formulas)):
        table, entries = _Sampler(entries, formulas, names).run()
        entries, formulas = with_plain_subscripts(entries, formulas, table) if table.sizes else (entries, formulas)
    entries, formulas = with_coordinates(*with_operators(entries, formulas), table)
    spelt = iter(formulas)
    entries = at_each_round(with_bounds(entries, formulas), formulas)
    return table, entries, [next(spelt) if isinstance(x, Syntax) else x for x in sides]
