"""What a clause changes in a context: the names that it declares, its hypotheses and its definitions."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise

from ...declarations import is_declaration
from ...syntax import Syntax, call
from ..prose import vocabulary as known
from ..prose.clauses import SUPPOSING, Clause, Role, Span
from ..prose.properties import OF_FUNCTIONS
from ..prose.sentences import spoken_of
from ..prose.words import FORMULA, quote
from ..syntax.formulas import NOTHING, unparse
from ..syntax.hypotheses import Entry
from ..syntax.masses import is_own_operator, recalls_measure
from ..syntax.names import factors, free_names, mentions, name_of, scripts
from . import wording
from .facts import (
    Limits,
    as_definition,
    excludes,
    head_of,
    is_recursion,
    is_started,
    limits_of,
    on_its_domain,
    quantified,
    recursion,
    replaces,
    running_indices,
    stem_of,
)
from .linear import properties, updates
from .scopes import Context, Fact

_NUMBER_SETS = ("R_bb", "Z_bb", "N_bb", "Q_bb")
_BOUNDED = ("in", "lt lt", "le le", "lt le", "le lt")


@dataclass(frozen=True)
class Sentence:
    """One sentence, as it acts on contexts."""

    number: int
    old: frozenset[str] = frozenset()  # those of its names that had occurred before
    has_cases: bool = False  # it says "otherwise"
    in_statement: bool = False  # of a theorem
    recent: frozenset[str] = frozenset()  # those of `old` that had occurred nearby
    is_paired: bool = False  # it says "respectively"

    def is_news(self, clause: Clause, context: Context) -> bool:
        """Whether a plain clause is about new names, so that it can only be introducing them."""
        said = clause.said
        is_new = bool(said.subjects) and self.old.isdisjoint(said.subjects) and not clause.is_denied
        is_new &= not any(context.name(key).is_introduced and not said.words.get(key) for key in said.subjects)
        is_described = clause.is_read and (any(said.words.values()) or "with" in clause.opening)
        may_be_claim = self.in_statement and (clause.cue.kind == "exists" or not is_described)
        is_generic = self.in_statement or "with" in clause.opening or clause.texts[0] in ("a", "an", "any", "every")
        has_verb = any(word in ("has", "have") and after == FORMULA for word, after in pairwise(clause.texts))
        has_verb |= not known.OBEYING.isdisjoint(clause.texts)
        may_be_claim |= is_generic and has_verb  # "a $z$ with mean $m$ satisfies"
        may_be_claim &= not (is_described and _names_its_subject(clause))
        return is_new and (clause.cue.kind == "where" or not may_be_claim)

    def state(self, clause: Clause, context: Context, span: Span, *, as_claim: bool = False) -> None:
        """With `as_claim` only what `:=` defines is kept."""
        said, role, place = clause.said, _role_of(clause), clause.words[-1].place
        if (not clause.is_read or role == Role.UNREAD) and not clause.is_idle:
            wording.note_narrative(clause, context)
        named = [each for each in wording.named_values(clause) if self._is_free(head_of(each), context)]
        if role == Role.UNREAD or (as_claim and not clause.is_read and role == Role.DESCRIBE):
            passing = {key for key in said.mentioned if context.introduces(key)}
            context.leave_unread((spoken_of(clause.formulas) - passing) | said.vague, place)
        else:
            self._state(clause, context, span, as_claim)
        for statement in named:
            entry = Entry(NOTHING, statement.place, is_inferred=True, quote=quote(clause.words))
            fact = Fact(entry, Span.SCOPE if self.in_statement else Span.PASSAGE, sentence=self.number)
            self.add(context, fact, statement, Limits([], []), defines=True, is_adding=False)

    def _is_free(self, key: str, context: Context) -> bool:
        """Whether a name has occurred only far from here, and nothing that is in force speaks of it."""
        is_held = any(fact.is_certain and not fact.is_carried and key in fact.about for fact in context.facts)
        return key not in self.recent and not is_held

    def _state(self, clause: Clause, context: Context, span: Span, as_claim: bool) -> None:
        said, role, place = clause.said, _role_of(clause), clause.words[-1].place
        is_news = role == Role.DESCRIBE and self.is_news(clause, context)
        is_certain = role in SUPPOSING or is_news or (role == Role.DESCRIBE and _is_condition(clause))
        if role == Role.DESCRIBE and is_certain and not is_news and not any(said.words.values()):
            is_defining = all(each.text in ("eq", ":=") and mentions(each.parts[1]) for each in said.statements)
            is_defining &= all(self._is_free(key, context) for key in said.subjects)
            span = min(span, Span.PASSAGE) if is_defining else Span.SENTENCE
        limits = limits_of([each for each in clause.conditions if role != Role.ASSERT or each.host is clause])
        is_passing = role == Role.CHOOSE or clause.cue.is_condition
        entry = Entry(NOTHING, place, is_inferred=True, is_passing=is_passing, quote=quote(clause.words))
        entry = replace(entry, is_binding=clause.cue.kind == "instance")
        if not as_claim:
            self._introduce(clause, context, is_certain)
        elif role == Role.DESCRIBE:  # the claim may be all that the text says of a new name
            heads = {head_of(each) for each in said.statements if each.text == "eq"} - self.old - {""}
            context.leave_unread((key for key in heads if said.words.get(key)), place)
        for statement in (each for each in said.statements if not as_claim or each.text == ":="):
            lasting, is_said = self._span_of(statement, clause, span), clause.is_read or statement.text != "eq"
            fact = Fact(replace(entry, place=statement.place), lasting, is_certain and is_said, self.number)
            defines = self._defines(statement, clause, role, context, is_certain)
            own = _limits_on(statement, clause, limits)
            self.add(context, fact, statement, own, defines=defines, is_adding=wording.is_adding(clause))
        for statement in () if as_claim else said.asserted:
            context.leave_unread(spoken_of([statement]) - self.old, place)
            fact = Fact(replace(entry, place=statement.place), Span.SCOPE, False, self.number)
            self.add(context, fact, statement, Limits([], []), defines=False, is_adding=True)
        for statement in () if as_claim else said.likely:
            earlier = (old for old in context.facts if old.sentence != self.number and not old.entry.target)
            if rivals := [old for old in earlier if excludes(statement, old.entry.formula)]:
                context.end(rivals.__contains__)  # its role shows it to be another name
            formula = quantified(statement, *limits) if limits else statement
            likely = replace(entry, formula=quantified(formula, running_indices(formula), ()), is_likely=True)
            context.add(Fact(likely, max(span, Span.SCOPE), False, self.number))

    def _span_of(self, statement: Syntax, clause: Clause, span: Span) -> Span:
        """ "Setting $t = 0$" is for one sentence, and "suppose $x > 1$" of a known x is a case."""
        is_simple = statement.kind == "compare" and all(name_of(each) or not mentions(each) for each in statement.parts)
        if clause.role == Role.CHOOSE and clause.cue.is_fronted and statement.text == "eq":
            return span if mentions(statement.parts[1]) else Span.SENTENCE
        is_case = clause.role == Role.ASSUME and span == Span.PASSAGE and not self.in_statement
        return Span.ARGUMENT if is_case and is_simple and mentions(statement) <= self.old else span

    def _defines(self, statement: Syntax, clause: Clause, role: Role, context: Context, is_certain: bool) -> bool:
        if statement.text == "eq" and clause.cue.kind == "for" and self._names_a_random_value(statement, context):
            return not clause.is_denied
        if statement.text != "eq" or clause.is_denied or clause.cue.is_condition or clause.cue.kind == "instance":
            return statement.text == ":="
        if is_recursion(*statement.parts):
            is_rule = role == Role.DESCRIBE and (clause.is_read or wording.states_rule([clause]))
            return (is_certain and clause.is_read) or (
                is_rule and not context.has_recursion(stem_of(statement.parts[0]))
            )
        is_told = role in (Role.DECLARE, Role.DEFINE, Role.CHOOSE) or (clause.cue.kind == "where" and is_certain)
        if "recall" in clause.opening and clause.is_read and not self.in_statement:  # a name of an earlier section
            is_lost = (key := head_of(statement)) not in (*self.old, *known.BUILT_IN) and not context.introduces(key)
            is_told |= is_lost and (key, unparse(statement.parts[1])) in context.defined
        is_named = role == Role.DESCRIBE and "function" in clause.texts[:3] and not name_of(statement.parts[0])
        return is_told or is_named or (role != Role.ASSERT and head_of(statement) not in self.old)

    def _names_a_random_value(self, equation: Syntax, context: Context) -> bool:
        """ "For $z = X - s$": with `z` a constant, it would say that `X` is one."""
        key = name_of(equation.parts[0])
        random = {fact.subject for fact in context.facts if fact.entry.formula.callee.startswith("random")}
        return bool(key) and self._is_free(key, context) and not random.isdisjoint(mentions(equation.parts[1]))

    def _introduce(self, clause: Clause, context: Context, is_certain: bool) -> None:
        """Enters the clause's subjects in the table of names."""
        said = clause.said
        for key in dict.fromkeys(said.subjects):
            own = [each for each in said.statements if key in mentions(each)]
            if is_certain:
                self._declare(key, own, clause, context)
            sets = [each.parts[1] for each in own if each.text == "in" and each.parts[1].kind != "bracket"]
            is_member = any(name_of(scripts(each)[0]) not in _NUMBER_SETS for each in sets)
            is_unsettled = is_member or key in said.vague or context.name(key).is_unsettled
            context.note(key, is_unsettled=is_unsettled and len(sets) == len(own))
        for key, words in said.words.items():
            wording.note_notation(key, words, clause, context)
            context.note(key, words=(*context.name(key).words, *words)[-12:])
        for table, attribute in ((said.depends, "depends"), (said.domains, "domain"), (said.ranges, "indices")):
            for key, value in table.items():
                context.note(key, **{attribute: value})
        passing = {key for key in said.mentioned if clause.is_before_display and context.introduces(key)}
        passing |= self.old if clause.is_idle else set()
        context.leave_unread(said.vague | (said.mentioned - passing), clause.words[-1].place)
        for key in said.vague if wording.has_property(clause) else ():
            context.note(key, is_worded=True)

    def _declare(self, key: str, own: list[Syntax], clause: Clause, context: Context) -> None:
        said, kind = clause.said, clause.cue.kind
        words, is_new = said.words.get(key, ()), key not in self.old and not context.name(key).is_introduced
        is_real = any(each.callee == "real" for each in own) or ("real" in words and key in said.ranges)
        is_said = bool(own or words)
        is_again = clause.role == Role.DECLARE and kind != "for" and (is_said or kind == "every" or self.in_statement)
        is_again &= is_said or kind == "every" or not context.name(key).is_local
        is_again &= is_said or clause.opening[-1:] != ["given"] or not context.name(key).is_local  # it conditions on it
        is_again |= clause.role == Role.DESCRIBE and key not in self.old and is_said and kind != "where"
        is_made = any(fact.sentence == self.number and fact.subject == key for fact in context.facts)
        if (is_new or is_again or is_real or (not own and "arbitrary" in clause.texts)) and not is_made:
            is_point = any(each.callee == "vector" and name_of(each.arguments[0]) == key for each in own)
            has_sort = any(map(is_declaration, own))
            # "The numbers $x \le 1$" may only narrow an earlier range.
            is_narrowed = is_real and "real" not in words and any(each.kind == "compare" for each in own)
            is_total = (
                (has_sort and not is_narrowed) or any(each.text in _BOUNDED for each in own) or (is_new and is_said)
            )
            context.declare(key, self.number, is_total=is_total, keeps_sort=not has_sort, is_point=is_point)
        is_open = is_new and kind == "every" and not is_said and key not in known.COUNT_LETTERS
        is_fixed = clause.span == Span.SENTENCE or (kind not in ("for", "every") and bool(clause.opening))
        is_whole = is_real or is_open or context.name(key).is_whole
        context.note(key, is_introduced=True, is_local=self.in_statement, is_fixed=is_fixed, is_whole=is_whole)
        is_any = kind in ("for", "every") or not {"fix", "arbitrary"}.isdisjoint(clause.texts)
        is_any |= self.in_statement and clause.role == Role.DECLARE and kind != "exists"
        is_any |= not (is_new or is_again) and clause.role == Role.ASSUME and context.name(key).is_arbitrary
        context.note(key, is_arbitrary=is_any, since=self.number)

    def add(
        self, context: Context, fact: Fact, statement: Syntax, limits: Limits | None, *, defines: bool, is_adding: bool
    ) -> None:
        """`fact` has all but its formula. `limits` are None if its conditions could not be read."""
        if (rule := updates.assigned(statement)) is not statement:
            statement, defines = rule, fact.is_certain
        meant = properties.meaning(statement, context)
        if meant is None or (properties.is_worded(statement) and not (limits and not limits.tests)):
            return context.leave_unread(mentions(*statement.arguments), fact.entry.place)
        if limits and meant.callee == "minimiser" != statement.callee:  # "for $x$, let $u$ ..." is about one u
            limits = limits._replace(bound=[key for key in limits.bound if key in mentions(meant.arguments[0])])
        statement = meant
        entry, head, shaped = fact.entry, head_of(statement), on_its_domain(statement, context)
        if limits and limits.tests and statement.callee in OF_FUNCTIONS:
            shaped = None  # "increasing for $x > 1$"
        pair, is_limited = as_definition(statement) if defines else None, bool(limits and limits.tests)
        if (
            shaped is None
            or limits is None
            or (shaped is not statement and shaped.callee == statement.callee != "minimiser")
        ):
            context.leave_unread(mentions(statement), entry.place)
        if shaped is None or limits is None or _is_notation(statement, context, entry):
            return
        cases = [old for old in context.facts if old.is_partial and old.subject == head]
        cases = [old for old in cases if old.entry.formula not in statement.parts]
        is_let = fact.is_certain and fact.span >= Span.SCOPE and not (entry.is_passing or self.has_cases)
        if defines and head and is_recursion(*statement.parts):
            self._recur(context, fact, statement, limits)
        elif is_let and (rules := updates.in_other_spelling(fact, statement, limits.tests, context)):
            context.end(lambda old: old.entry.is_rule and updates.is_rival(old.entry, statement))
            context.facts += rules
        elif cases or (pair and is_limited and (self.has_cases or not limits.bound)):  # it is defined by cases
            context.end(lambda old: old in cases)
            context.leave_unread([head], entry.place)
        elif pair:
            defined = replace(entry, target=pair[0], formula=pair[1])
            self._define(context, replace(fact, entry=defined, is_certain=True, is_partial=is_limited))
            for test in properties.ranges_of_parameters(pair[0], limits.tests):
                context.add(replace(fact, entry=replace(entry, formula=test, is_inferred=True), is_certain=True))
        elif statement.text == ":=":
            context.leave_unread(() if recalls_measure(*statement.parts) else mentions(statement.parts[0]), entry.place)
            context.end(
                lambda old: old.entry.formula.callee == "means" and statement.parts[0] in old.entry.formula.parts
            )
            if not is_limited and not self.has_cases and is_own_operator(*statement.parts):
                own = replace(entry, formula=call("means", entry.place, *statement.parts), is_inferred=True)
                context.add(replace(fact, entry=replace(own, is_displayed=False), is_certain=True))
        else:
            stated = replace(entry, formula=quantified(shaped, *limits))
            self._suppose(context, replace(fact, entry=stated, is_partial=bool(head) and is_limited), is_adding)

    def _suppose(self, context: Context, fact: Fact, is_adding: bool) -> None:
        formula = fact.entry.formula
        if fact.is_certain and not is_adding and not is_declaration(formula):  # it may be the next case
            earlier = (old for old in context.facts if old.span <= Span.PASSAGE and old.sentence != self.number)
            rivals = [old for old in earlier if old.is_certain and old.about == fact.about]
            context.end(lambda old: old in rivals and not is_declaration(old.entry.formula))
        if fact.is_certain and fact.entry.formula.kind == "compare":
            replaced = [old for old in context.facts if not old.entry.target and replaces(formula, old.entry.formula)]
            is_case = fact.span == Span.PASSAGE  # "assuming $x < 1$ ..., and assuming $x > 1$ ..."
            rival = [
                old for old in replaced if is_case and old.span == fact.span and excludes(formula, old.entry.formula)
            ]
            replaced = [*(old for old in replaced if old.sentence != self.number and old.is_certain), *rival]
            context.facts = [old.doubted if old in replaced else old for old in context.facts]
        for index in running_indices(formula) if fact.span == Span.ARGUMENT else ():  # a case is about one index
            context.note(index, is_fixed=True)
        name = context.name(fact.subject)
        if fact.is_certain and fact.span <= Span.PASSAGE and name.lapsed and name.lapsed.place == name.unread:
            denied = Syntax("not", (name.lapsed.formula,), "", name.lapsed.place)  # this case leaves out the last
            context.add(Fact(replace(name.lapsed, formula=denied, is_likely=True), Span.SCOPE, False, self.number))
            context.note(fact.subject, unread=None, lapsed=None)
        context.add(fact)
        if not fact.entry.is_binding and (
            running := running_indices(formula)
        ):  # a reader takes it for all values of its index
            general = replace(fact.entry, formula=quantified(formula, running, ()), is_likely=True)
            context.add(replace(fact, entry=general, is_certain=False))

    def _recur(self, context: Context, fact: Fact, equation: Syntax, limits: Limits) -> None:
        stem = stem_of(equation.parts[0])
        context.end(lambda old: old.sentence != self.number and old.entry.is_rule and stem in old.entry.names)
        context.facts = [_as_start(old, stem) for old in context.facts]
        certain, possible = recursion(replace(fact.entry, is_rule=True), equation, limits.tests)
        if is_started(equation.parts[0], context):
            possible = []
        if fact.span <= Span.ARGUMENT and not limits.tests:  # in one case, so not at every index
            certain, possible = [each for each in certain if each.target], []
        for entry in (*certain, *possible):
            context.add(replace(fact, entry=entry, is_certain=entry in certain))

    def _define(self, context: Context, fact: Fact) -> None:
        key, target = fact.entry.defined_name, fact.entry.target or NOTHING
        rivals = [old for old in context.facts if old.entry.defined_name == key]
        others = [old for old in rivals if old.entry.formula != fact.entry.formula]
        if any(fact.is_partial or old.sentence == fact.sentence for old in others):
            return context.end(lambda old: old in rivals)  # it is defined by cases
        name = context.name(key)
        context.declare(key, self.number, is_total=False, keeps_sort=False)
        context.facts = [each for each in context.facts if each not in rivals]
        context.names[key] = replace(name, is_introduced=True, unread=None, is_unsettled=False, is_whole=False)
        context.own |= {key} & known.BUILT_IN.keys()
        context.defined.add((key, unparse(fact.entry.formula)))
        context.add(_as_start(fact, stem_of(target)) if context.has_recursion(stem_of(target)) else fact)
        context.facts = updates.after_its_parts(context.facts, key)


def _limits_on(statement: Syntax, clause: Clause, limits: Limits | None) -> Limits | None:
    """A "for all $t$" is not about the `K > 0` of its clause, nor about the `h` of "for $t > 0$ define $h^2 = t$"."""
    if limits is None or not limits.bound or any(each.cue.kind == "if" for each in clause.conditions):
        return limits
    bound, names = set(limits.bound), mentions(statement)
    if clause.role == Role.DEFINE and statement.text == "eq" and not as_definition(statement):
        return limits if bound & mentions(statement.parts[0]) else Limits([], limits.tests)
    is_plain = statement.kind == "compare" and len(names) == 1 and bound.isdisjoint(names)
    return Limits([], []) if is_plain and bound & mentions(*clause.said.statements) else limits


def _names_its_subject(clause: Clause) -> bool:
    """ "The distortion $J = ...$ obeys", with the claim still to come."""
    is_named = [each.text for each in clause.said.statements if each.kind == "compare"] == ["eq"]
    return is_named and clause.texts[-1] in known.OBEYING and "the" in clause.texts[:3] and len(clause.formulas) == 1


def _role_of(clause: Clause) -> Role:
    """Narrative may still name things as it goes, unless its words put that in doubt."""
    if clause.is_read or clause.role in (Role.CITE, Role.ASSERT):
        return clause.role
    return Role.UNREAD if clause.is_denied or clause.cue.is_condition else Role.DESCRIBE


def _is_condition(clause: Clause) -> bool:
    """ "where $x > 0$" is one, and "where $x^2 > 0$" is a reason."""
    names, statements = set(clause.said.subjects), clause.said.statements
    is_range = all(free_names(each) <= names or each.text in ("eq", ":=", "in") for each in statements)
    return clause.cue.kind == "where" and clause.is_read and bool(names) and is_range and not clause.is_denied


def _is_notation(statement: Syntax, context: Context, entry: Entry) -> bool:
    """`c = c(n)` says that c depends on n, and `X^2 = (X_1, X_2)` that the exponent is none."""
    left, right = statement.parts if statement.text in ("eq", ":=") else (NOTHING, NOTHING)
    if right.is_tuple and scripts(left)[2].kind == "num":
        context.own.add(stem_of(left) + "^")
    is_call = len(factors(right)) == 2 and factors(right)[0] == left and factors(right)[1].kind == "bracket"
    if is_dependence := is_call and all(map(name_of, factors(right)[1].parts)) and bool(name_of(left)):
        context.note(name_of(left), depends=frozenset(mentions(right)), words=("function",), unread=entry.place)
    return is_dependence


def _as_start(fact: Fact, stem: str) -> Fact:
    """`x_0 = 1` is about an entry of the sequence that a recursion defines, and names nothing new."""
    target = fact.entry.target
    is_start = target is not None and stem_of(target) == stem and scripts(target)[1].kind == "num"
    return replace(fact, entry=replace(fact.entry, is_instance=True)) if is_start else fact
