"""Why a step holds, or fails, in words: a result's explanation, in the author's notation. Every format prints these."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from ...checking.explanation import Form, Ground, Use, is_bookkeeping
from ...checking.findings import Kind
from ...checking.results import Result, Verdict
from ...language.definitions import expand
from ...language.display import opened
from ...language.operators import FUNCTIONS
from ...language.signatures import COMPARISONS
from ...language.sorts import PROPOSITION
from ...language.statements import Fact
from ...language.terms import OMEGA, Term
from ...library import catalogue
from ..typeset.notation import SYMBOLS
from ..typeset.statements import RELATIONS
from ..typeset.symbols import sign
from .choosing import MOST_NAMED, SHANNON, SHORT, carriers, presented, size, unquantified
from .fact_letters import commented, letters_in, quoted, relettered, with_letters
from .outline import NUMBERED, Entry, Line, Outline
from .prose import Binding, Link, Part, Prose, Symbols, capitalised, each, listing, sentence, separated, unqualified
from .refolding import Refolder
from .statements import conditions, parts_of
from .values import assignments, sides_prose
from .wording import SIGNS, said

_SHORT_CONDITION, _QUOTED = 8, 40  # the depth of a side condition, and the symbols in a fact that is quoted
_CLAUSE = "the fact that "
_TRUSTED = {"z3": "Z3's polynomial arithmetic", "arb": "Arb's enclosures"}
_KNOWN_BY_NAME = re.compile(r"(the )?[A-Z]\S+ (inequality|theorem|formula|rule|lemma|ratio)")
_GROUNDS = {Ground.HYPOTHESIS: "a hypothesis", Ground.CONSEQUENCE: "from the hypotheses", Ground.EVIDENT: ""}
_FAULTS = {"le": "exceeds", "lt": "is not below", "ge": "is less than", "gt": "is not above", "eq": "differs from"}
_FAULTS |= {
    "loewner": "in the semidefinite order is not below",
    "strict_loewner": "in the semidefinite order is not strictly below",
}


class Detail(StrEnum):
    TERSE = "terse"  # the names of the facts
    NORMAL = "normal"  # with the values of the letters in sight, and the notes
    FULL = "full"  # with every line, substitution and side condition


@dataclass(frozen=True)
class Application:
    """One fact or method as a step used it. The fact is in letters that the proof around it does not use."""

    link: Link
    fact: Fact | None
    instance: Term
    values: tuple[Binding, ...]
    conditions: tuple[tuple[Term, Prose], ...]
    idea: tuple[Part, ...] = ()
    equality: tuple[Part, ...] = ()  # when the fact is tight

    @property
    def quotation(self) -> Prose:
        return quoted(self.fact) if self.fact else []


@dataclass(frozen=True)
class Because:
    """One reason, worded to follow "by", and to follow "because" if it reads better so."""

    use: Use
    noun: Prose
    clause: Prose | None = None


class Reasons:
    def __init__(self, outline: Outline, entry: Entry) -> None:
        self.outline, self.entry = outline, entry
        self._applied: dict[Use, Application] = {}
        self._carriers: dict[str, list[Use]] = {}

    @cached_property
    def _terms(self) -> list[Term]:
        steps = (line.step for line in (self.entry.statement, *self.entry.lines))
        return [term for step in steps for term in (step.claim, *step.hypotheses)]

    @cached_property
    def refolded(self) -> Refolder:
        steps = self.entry.derivation.steps
        chosen = (value for step in steps for reason in step.reasons for _, value in reason.values)
        return Refolder([*self._terms, *chosen])

    @cached_property
    def _letters(self) -> set[str]:
        return letters_in(self._terms)

    def link(self, name: str) -> Link:
        """In a form that can stand in a sentence."""
        link, home = self.outline.link(name, self.entry), self.outline.homes.get(name)
        if link.is_fact or link.text == name or link.text.startswith("(") or _KNOWN_BY_NAME.fullmatch(link.text):
            return link
        if numbered := NUMBERED.match(link.text):
            rest = link.text[numbered.end() :]
            return replace(link, text=f"{numbered[0].strip(' ,:')} ({rest})") if rest else link
        if link.text[0].islower():
            return link
        kind = home.derivation.kind if home and home.derivation.kind in ("theorem", "lemma") else "result"
        return replace(link, text=f"the {kind} “{link.text}”")

    def _is_own(self, name: str) -> bool:
        return self.outline.homes.get(name) is self.entry

    def applications(self, line: Line) -> list[Application]:
        """Every named fact and method in the proof, the chief ones first."""
        uses = (*self.carriers(line), *presented(self.entry, line, line.result.uses))
        named = (use for use in uses if use.form in (Form.FACT, Form.RESULT, Form.METHOD))
        return [self._application(use) for use in dict.fromkeys(named) if use.name not in ("pointwise", "termwise")]

    def chief(self, line: Line) -> list[Application]:
        named = (use for use in self.carriers(line) if use.form in (Form.FACT, Form.RESULT, Form.METHOD))
        return list(map(self._application, named))

    def _application(self, use: Use) -> Application:
        if use not in self._applied:
            self._applied[use] = self._method(use) if use.form == Form.METHOD else self._instance(use)
        return self._applied[use]

    def _method(self, use: Use) -> Application:
        has_page = use.name in catalogue.facts() and unqualified(catalogue.facts()[use.name].title) == use.title
        return Application(Link(use.name, use.title, has_page), None, self.refolded(use.instance), (), ())

    def _instance(self, use: Use) -> Application:
        fact = catalogue.facts()[use.name] if use.form == Form.FACT else None
        values = {name: self.refolded(value) for name, value in use.values if name != OMEGA}
        # A saved proof does not keep an author's LaTeX for a name.
        source = fact or self.outline.fact(use.name)
        letters = {name: name for name in source.variables} if source else {}
        if fact:
            letters = relettered(fact, values, self._letters)
            fact = with_letters(fact, letters)
        changed = (
            Binding(letters.get(name, name), value)
            for name, value in values.items()
            if letters.get(name) != value and not _is_called(value, name.name)
        )
        shared = set(map(expand, self.entry.statement.step.hypotheses)) if self._is_own(use.name) else set()
        asked = ((self.refolded(term), self._why(why)) for term, why in use.conditions if term not in shared)
        link = Link(use.name, fact.title or use.name, is_fact=True) if fact else self.link(use.name)
        needs = tuple((condition, why) for condition, why in asked if condition.free)
        remarks = (tuple(commented(text, letters)) for text in ((fact.intuition, fact.equality) if fact else ()))
        return Application(link, fact, self.refolded(use.instance), tuple(changed), needs, *remarks)

    def _why(self, why: str) -> Prose:
        if isinstance(why, Ground):
            return [_GROUNDS[why]] if _GROUNDS[why] else []
        return ["by ", self.link(why)]

    def carriers(self, line: Line) -> list[Use]:
        if line.result.id not in self._carriers:
            self._carriers[line.result.id] = carriers(self.entry, line, self.refolded)
        return self._carriers[line.result.id]

    def told(self, line: Line, detail: Detail = Detail.NORMAL) -> list[Because]:
        uses = self.carriers(line)
        hypotheses = [use for use in uses if use.form == Form.HYPOTHESIS]
        told = [self._worded(line, use, detail) for use in uses if use.form != Form.HYPOTHESIS]
        if detail != Detail.TERSE or not told:
            told += self._supposed(line, hypotheses) if hypotheses else []
        return told

    def _supposed(self, line: Line, uses: Sequence[Use]) -> list[Because]:
        """Short hypotheses are quoted. Long ones are known by the names that only they speak of."""
        terms = [use.instance for use in uses]
        if terms == [line.step.claim]:
            return [Because(uses[0], ["the hypotheses"])]
        if sum(map(size, terms)) <= SHORT * (1 + all(term.op in COMPARISONS for term in terms)):
            is_one = len(terms) == 1
            return [
                Because(
                    uses[0],
                    ["the hypothesis that " if is_one else "the hypotheses that ", *conditions(terms)],
                    conditions(terms),
                )
            ]
        others = (term for term in self.entry.statement.step.given if term not in terms)
        alone = frozenset().union(*(term.free for term in terms)).difference(*(term.free for term in others))
        names = sorted((name for name in alone if name.sort.kind == "function"), key=lambda name: name.name)
        noun = "the hypothesis" if len(terms) == 1 else "the hypotheses"
        return [
            Because(
                uses[0],
                [f"{noun} on ", *each(map(self.refolded, names))] if 0 < len(names) <= 2 else ["the hypotheses"],
            )
        ]

    def _worded(self, line: Line, use: Use, detail: Detail) -> Because:
        match use.form:
            case Form.MONOTONE:
                function: Part = Symbols(sign(SYMBOLS[use.name]), use.name) if use.name in SYMBOLS else use.name
                way = " is increasing" if FUNCTIONS[use.name].slope > 0 else " is decreasing"
                return Because(use, ["the monotonicity of ", function], [function, way])
            case Form.CASES:
                return Because(use, ["whether ", use.instance])
            case Form.POINT:
                ((extremum, point),) = use.values
                name, value = opened([self.refolded(extremum.args[0])])[0], self.refolded(point)
                what = "the supremum" if use.name == "sup" else "the infimum"
                if value.op == "var" or name.name in letters_in([value]):
                    return Because(use, [f"the definition of {what}"])
                at: Prose = [Binding(name, value)] if self.refolded(extremum).op == use.name else ["the point ", value]
                return Because(use, ["taking ", *at, f" in {what}"])
            case Form.POINTWISE:
                claim = unquantified(self.refolded(use.instance))
                if size(claim) > 2 * SHORT:
                    return Because(use, [self.link(use.name or "expectation_monotone")])
                how = (
                    " in each term"
                    if use.name.startswith("sum")
                    else " pointwise"
                    if use.name.startswith("integral")
                    else " almost surely" * (not use.name.endswith("congruence"))
                )
                return Because(use, ["the fact that ", claim, how], [claim, how])
        noun = self._cited(line, use, detail)
        link = noun[0]
        if len(noun) == 1 and isinstance(link, Link) and link.text.startswith(_CLAUSE):
            return Because(use, noun, [replace(link, text=link.text.removeprefix(_CLAUSE))])
        return Because(use, noun)

    def chosen(self, line: Line, use: Use, detail: Detail = Detail.NORMAL) -> Prose:
        """What completes "with ...": the values that a reader could not guess."""
        found = self._application(use)
        is_in_sight = not found.fact or _is_quoted(found)  # a letter means nothing without its statement
        values = [
            value
            for value in found.values
            if detail == Detail.FULL or (is_in_sight and value.name.sort.is_numeric and size(value.value) <= SHORT)
        ]
        if self._is_own(use.name):
            values = [value for value in values if value.value.free <= line.step.as_fact().variables]
        return listing(map(_put, values))

    def _cited(self, line: Line, use: Use, detail: Detail) -> Prose:
        found = self._application(use)
        link = found.link
        # Among its own variants a fact needs its whole title.
        if link.is_fact and unqualified(link.text) != unqualified(self.entry.derivation.title):
            link = replace(link, text=unqualified(link.text))
        if detail == Detail.TERSE:
            return [link]
        prose: Prose = [link]
        if _is_quoted(found):
            assert found.fact is not None
            prose = [
                replace(link, text="the identity" if found.fact.claim.op == "eq" else "the inequality"),
                " ",
                *found.quotation,
            ]
        elif detail == Detail.FULL and found.fact and found.values:
            prose += [", that is, ", *found.quotation]
        if values := self.chosen(line, use, detail):
            prose += [", with " if len(prose) > 1 else " with ", *values]
        if found.conditions and detail == Detail.FULL:
            prose += [", since ", *each(dict.fromkeys(condition for condition, _ in found.conditions))]
        return prose

    def grounds(self, line: Line, detail: Detail = Detail.NORMAL) -> Prose:
        """What completes "by ...". Empty for algebra."""
        if line.result.verdict != Verdict.PROVED:
            return each(self.link(reason.name) for reason in line.step.reasons if reason.name != "numerically")
        return by_all(self._in_ranges(self.told(line, detail)))

    def _in_ranges(self, told: Sequence[Because]) -> list[Because]:
        """`(a)–(d)`, for three or more lines that follow one another."""
        places = {line.step.id: place for place, line in enumerate(self.entry.lines)}
        runs: list[list[Because]] = []
        for one in told:
            last = runs[-1][-1] if runs else one
            follows = one.use.name in places and places.get(last.use.name) == places[one.use.name] - 1
            runs[-1:] = [[*runs[-1], one]] if follows and len(one.noun) == len(last.noun) == 1 else [*runs[-1:], [one]]
        joined = ([Because(run[0].use, [*run[0].noun, "–", *run[-1].noun])] if run[2:] else run for run in runs)
        return [one for run in joined for one in run]

    def side_conditions(self, line: Line) -> Prose:
        """Of the library facts that carry the step, grouped by why they hold."""
        groups: dict[tuple[Part, ...], dict[Term, None]] = {}
        for found in self.chief(line):
            for condition, why in found.conditions if not self._is_own(found.link.id) else ():
                if condition.depth <= _SHORT_CONDITION:
                    groups.setdefault(tuple(why), {})[condition] = None
        groups = {
            ("by hypothesis",) if why == (_GROUNDS[Ground.HYPOTHESIS],) else why: terms for why, terms in groups.items()
        }
        return separated(([*each(terms), *([" (", *why, ")"] if why else [])] for why, terms in groups.items()), "; ")

    def because(self, line: Line, detail: Detail = Detail.NORMAL) -> Prose:
        """A whole sentence without its full stop; empty when there is nothing to say."""
        if line.result.verdict != Verdict.PROVED:
            is_said = any(finding.names for finding in line.result.findings)
            return ["The reason given is ", *grounds] if not is_said and (grounds := self.grounds(line)) else []
        if not (told := self.told(line, detail)):
            return self._routine(line) if line.result.proof else []
        return ["Because ", *clauses] if (clauses := since_all(told)) else ["By ", *by_all(self._in_ranges(told))]

    def _routine(self, line: Line) -> Prose:
        """It is called mere calculation only when nothing is named in the proof."""
        if line.relation is not None and len(set(map(expand, line.relation.args))) == 1:
            return ["By definition"]
        found = self.applications(line)
        if any(one.link.id in ("data_processing", "conditioning", "nonnegativity") for one in found):
            return [f"By {SHANNON}"]
        helpers = list({unqualified(one.link.text): one.link for one in reversed(found)}.values())[:MOST_NAMED]
        plain = "By inspection" if is_bookkeeping(expand(line.step.claim)) else "By direct calculation"
        return each([plain, *helpers])

    def resting(self, result: Result) -> Prose:
        """The unproved results beneath one, each with its verdict."""
        verdicts = {name: found.verdict.value for name in result.rests_on if (found := self.outline.results.get(name))}
        return listing([self.link(name), f" ({verdicts.get(name, 'not checked')})"] for name in result.rests_on)

    def axioms(self, result: Result) -> Prose:
        return separated(([self.link(name)] for name in result.axioms), "; ")


def _has_commas(noun: Prose) -> bool:
    return any(isinstance(part, str) and re.search(",| and | with ", part) for part in noun)


def by_all(told: Sequence[Because]) -> Prose:
    cases = listing(one.noun for one in told if one.use.form == Form.CASES)
    # What has commas of its own goes last, where it cannot swallow another reason.
    nouns = sorted((one.noun for one in told if one.use.form != Form.CASES), key=_has_commas)
    prose = listing(nouns, ";" if sum(map(_has_commas, nouns)) > 1 else "")
    splits = [one.use for one in told if one.use.form == Form.CASES]
    if prose and len(splits) == 1 and not splits[0].inner:
        return [*prose, " if ", splits[0].instance, ", and directly otherwise"]
    return [*prose, ", according to " if prose else "considering ", *cases] if cases else prose


def since_all(told: Sequence[Because]) -> Prose:
    """Empty unless each reason is a clause."""
    clauses = [one.clause for one in told if one.clause]
    return listing(clauses) if len(clauses) == len(told) else []


def _is_called(term: Term, name: str) -> bool:
    return (term.op == "var" and term.name == name) or (
        term.op == "named" and not term.args[1:] and term.data.name == name
    )


def _put(value: Binding) -> Prose:
    """`x = x + 1` would be read as an equation."""
    collides = value.name.name in letters_in([value.value]) and value.value.sort != PROPOSITION
    return [value.value, " in place of ", value.name] if collides else [value]


def _is_quoted(found: Application) -> bool:
    """An elementary inequality is stated, since its name would tell a reader little."""
    fact = catalogue.facts()[found.fact.name] if found.fact else None
    return (
        fact is not None
        and fact.claim.op in ("le", "lt", "ge", "gt", "eq")
        and not _KNOWN_BY_NAME.fullmatch(unqualified(fact.title))
        and not fact.title.startswith("convexity")
        and all(name.sort.is_numeric for name in fact.variables)
        and 3 < size(fact.claim) <= _QUOTED
    )


def trusted(result: Result) -> Prose:
    return each(_TRUSTED.get(name, name) for name in result.trusted)


def rounded(number: str | None, digits: int = 2) -> tuple[str, int] | None:
    """A number's leading digits and its power of ten, which is 0 when it reads well without one."""
    from mpmath import isfinite, mpf, nstr

    try:
        value = mpf((number or "").replace("oo", "inf"))
    except (ValueError, ZeroDivisionError):
        return None
    if not isfinite(value):
        return None
    figures, _, exponent = nstr(value, digits, min_fixed=-4, max_fixed=max(digits, 5)).partition("e")
    return figures.removesuffix(".0"), int(exponent or 0)


def trials(line: Line) -> str:
    return line.result.numeric.describe()


def slack_name(line: Line) -> str:
    return "largest difference" if line.relation is not None and line.relation.op == "eq" else "smallest slack"


def relation_sign(op: str) -> Symbols:
    return Symbols(sign(RELATIONS[op]), SIGNS[op])


def counterexample(result: Result) -> Prose:
    """The values, and what goes wrong at them."""
    if (witness := result.witness) is None:
        return []
    values = assignments(witness.point)
    prose: Prose = ["Take ", *values, ". "] if values else []
    if not witness.sides:
        return prose
    is_condition = any(finding.kind == Kind.CONDITION_FAILS for finding in result.findings)
    left, right = sides_prose(*witness.sides)
    if is_condition:  # it may be shown turned round, so its sides have no left and right
        relation = witness.link.op if witness.link is not None else ""
        if relation not in SIGNS:
            return prose
        return [*prose, "The condition then reads ", *left, " ", relation_sign(relation), " ", *right, "."]
    opening = f"{'Then' if values else 'Here'} the left side is "
    fault = _FAULTS.get(witness.link.op, "") if witness.link is not None and left != right else ""
    return [
        *prose,
        opening,
        *left,
        f", which {fault} the right side, " if fault else " and the right side is ",
        *right,
        ".",
    ]


def findings(result: Result, link: Callable[[str], Link] | None = None) -> Prose:
    """The result's findings, and then its witness. `link` names the facts in them."""
    kinds = [finding.kind for finding in result.findings]
    if not kinds or (link and result.witness and kinds == [Kind.FAILS]):
        return counterexample(result)
    stated = [result.step.claim, *result.step.hypotheses] if result.step else []
    refolded, written = Refolder(stated), set(parts_of(stated))
    prose: Prose = [
        refolded(expand(part)) if isinstance(part, Term) and part.free and part not in written else part
        for part in said(result.findings, link or str, result.witness, relation_sign)
    ]
    first, is_name = prose[0], kinds[0] in (Kind.CONDITION_FAILS, Kind.CONDITION_UNSHOWN, Kind.MISMATCH)
    if isinstance(first, Link) or (isinstance(first, str) and not is_name):
        prose[0] = capitalised(first) if isinstance(first, str) else replace(first, text=capitalised(first.text))
    stop = "" if isinstance(last := prose[-1], str) and sentence(last) == last.strip() else "."
    return [*prose, f"{stop} ", *counterexample(result)]
