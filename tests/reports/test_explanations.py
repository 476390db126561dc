"""The words around every bundled proof and every library fact."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

import pytest

import symbolic_bounds as sb
from symbolic_bounds import reports
from symbolic_bounds.checking.explanation import Form, Ground, explain
from symbolic_bounds.checking.results import Result, Run, Verdict
from symbolic_bounds.kernel import storage
from symbolic_bounds.kernel.proofs import Proof
from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.statements import Step
from symbolic_bounds.language.terms import Term
from symbolic_bounds.library import catalogue, stored_proofs
from symbolic_bounds.reports.typeset.formulas import to_latex
from symbolic_bounds.reports.views import examples, statements
from symbolic_bounds.reports.views.argument import Argument, Shown
from symbolic_bounds.reports.views.contents import Contents
from symbolic_bounds.reports.views.errata import errata
from symbolic_bounds.reports.views.inline import plain_text
from symbolic_bounds.reports.views.outline import Outline
from symbolic_bounds.reports.views.prose import Binding, Code, Link, unqualified
from symbolic_bounds.reports.views.reasons import Detail, Reasons, findings

PROGRAM_TEXT = re.compile(
    r"\*\*|\w\*\w|\boo\b|\w_\w|[<>!]=|\+/-|[{}\[\]#]|\b(exp|sqrt|lambda)\(|\blambda\b|\b[a-z]{3,}\.\w"
)
RULES = {Form.MONOTONE: "monotone", Form.CASES: "cases", Form.POINT: "extremum"}


def stored(name):
    derivation, proofs = catalogue.derivation(name), stored_proofs.read(name)
    results = (Result(step.id, step.place, Verdict.PROVED, step, proof=proofs[step.id]) for step in derivation.steps)
    return Outline(Run(tuple(results), (derivation,)))


@pytest.fixture(scope="module")
def bundled(bundled_run):
    return Outline(bundled_run)


@pytest.fixture(scope="module")
def everything(bundled):
    """By the id of each result and each lemma."""
    outlines = [bundled, *map(stored, catalogue.lemmas())]
    return {entry.id: Reasons(outline, entry) for outline in outlines for entry in outline.theorems}


def lines_of(everything):
    return [(why, line) for why in everything.values() for line in (*why.entry.lines, why.entry.statement)]


def said(everything, theorem, line=-1):
    why = everything[theorem]
    return plain_text(why.because((*why.entry.lines, why.entry.statement)[line]))


def test_no_explanation_cites_its_own_fact(everything):
    circular = []
    for why, line in lines_of(everything):
        title = why.entry.derivation.title.casefold()
        named = [part for part in why.because(line) if isinstance(part, Link)]
        named += [use.link for use in why.applications(line)]
        circular += [(line.step.id, link) for link in named if link.text.casefold() == title]
        circular += [(line.step.id, link) for link in named if link.id == why.entry.id and link.is_fact]
    assert not circular


def test_each_stated_reason_is_in_the_proof(everything):
    seen = Counter()
    for why, line in lines_of(everything):
        if line.result.verdict != Verdict.PROVED:
            continue
        proof, hypotheses, _, facts = storage.load(line.result.proof)
        inferences = list(proof.nodes())
        rules = {step.rule for step in inferences}
        methods = {step.data[0] for step in inferences if step.rule == "logic" and step.data}
        for use in (told.use for told in why.told(line)):
            seen[use.form] += 1
            if use.form in (Form.FACT, Form.RESULT):
                assert use.name in facts, line.step.id
            elif use.form == Form.METHOD:
                assert use.name in methods | rules, line.step.id
            elif use.form == Form.HYPOTHESIS:
                assert expand(use.instance) in {*hypotheses, *(step.conclusion for step in inferences)}, line.step.id
                assert use.instance in line.step.hypotheses, line.step.id
            elif use.form == Form.POINTWISE:
                assert use.name in facts or methods, line.step.id
            else:
                assert RULES[use.form] in rules, line.step.id
    assert set(seen) == set(Form)


def prose_of(why):
    entry = why.entry
    yield [entry.derivation.title, *entry.derivation.remarks]
    yield statements.preamble(entry.statement.step.as_fact(), entry.statement.step.granted)
    yield why.axioms(entry.statement.result)
    yield from (examples.described(entry, values) for values in entry.derivation.examples)
    yield from (found.changes + found.consequences for found in errata(why.outline, [entry]))
    for line in (*entry.lines, entry.statement):
        yield [line.step.note, *why.because(line, Detail.FULL), *why.side_conditions(line)]
        yield findings(line.result, why.link)
        yield from ([*use.values, use.instance, *use.idea, *use.equality] for use in why.chief(line))
    if entry.id not in catalogue.facts():
        yield from (
            part for part in Argument(why.outline, entry, Detail.NORMAL).passages() if not isinstance(part, Shown)
        )


def is_program_text(part):
    if isinstance(part, Binding | Term):
        return any("#" in name.name for name in (part.value if isinstance(part, Binding) else part).free)
    return isinstance(part, Code) or (isinstance(part, str | Link) and bool(PROGRAM_TEXT.search(plain_text([part]))))


def test_no_prose_holds_program_text(everything):
    parts = ((name, part) for name, why in everything.items() for prose in prose_of(why) for part in prose)
    assert not sorted({(name, str(part)) for name, part in parts if is_program_text(part)})


@pytest.mark.parametrize("text", ["-t**2/2", "P = {0: 1/2}", "is oo", "[+/- 5e-58]", "at lambda = 1", "see bzv.36"])
def test_program_text_would_be_noticed(text):
    assert is_program_text(text)


def test_two_things_never_print_as_one_letter(bundled):
    clashes = []
    for entry in bundled.theorems:
        terms = [term for step in entry.derivation.steps for term in (step.claim, *step.given)]
        letters = {name for term in terms for name in term.free}
        letters |= {part for part in statements.parts_of(terms) if part.op == "named" and not part.args[1:]}
        printed = defaultdict(set)
        for letter in letters:
            printed[to_latex(letter)].add(letter.data)
        clashes += [(entry.id, text) for text, things in printed.items() if len(things) > 1]
    assert not clashes


def test_a_quoted_fact_uses_no_letter_of_the_proof_for_something_else(everything):
    for why, line in lines_of(everything):
        in_sight = {name.name for name in line.step.as_fact().variables}
        for use in why.chief(line):
            assert not use.fact or in_sight.isdisjoint(value.name.name for value in use.values), line.step.id


def test_every_fact_has_a_title_of_its_own():
    """Tell variants apart in brackets, as in "Jensen's inequality (for exp)"."""
    titles = Counter(fact.title for fact in catalogue.facts().values())
    assert [title for title, count in titles.items() if count > 1 or not title] == []
    assert unqualified(catalogue.facts()["jensen_exp"].title) == "Jensen's inequality"


def test_the_axioms_are_listed_one_for_one(everything):
    for why in everything.values():
        result = why.entry.statement.result
        assert [part.id for part in why.axioms(result) if isinstance(part, Link)] == list(result.axioms)


@pytest.mark.parametrize(
    ("theorem", "line", "words"),
    [
        ("markov", -1, "Because indicator(f(x) >= t) <= f(x)/t almost surely"),
        ("cauchy_schwarz", -1, "By Hölder's inequality"),
        ("classics.chernoff", 0, "Because exp is increasing"),
        ("classics.chernoff", 2, "Because subgaussian(X, sigma**2)"),
        ("classics.pinsker", 4, "By the inequality log(1 - q + q*exp(t)) - q*t <= t**2/8 for 0 <= q <= 1"),
        ("classics.data_processing", 3, "Because markov(X, Y, Z)"),
        ("egi.thm1", 4, "Because indicator(A(x, y))**gamma = indicator(A(x, y))"),
    ],
)
def test_the_reason_is_the_one_that_carries_the_step(everything, theorem, line, words):
    assert said(everything, theorem, line) == words


def test_a_hypothesis_that_arithmetic_only_kept_is_no_reason():
    X, (t, v) = sb.random("X"), sb.reals("t v")
    needed, idle = t + 1 <= v, sb.E[X] <= t
    step = Step("a", (needed, idle), t <= v)
    proof = Proof("arithmetic", step.claim, [Proof("assume", needed), Proof("assume", idle)])
    assert [use.instance for use in explain(proof, step).reasons] == [needed]


def test_a_hypothesis_is_called_one(everything):
    for _, line in lines_of(everything):
        given = set(map(expand, line.step.hypotheses))
        for condition, why in (pair for use in line.result.uses for pair in use.conditions):
            assert (why is Ground.HYPOTHESIS) >= (condition in given), line.step.id


def test_a_true_statement_with_a_gap_in_its_proof_is_not_called_false(bundled):
    headlines = {found.printed.step.id: found.headline for found in errata(bundled, bundled.theorems)}
    assert headlines["egi.thm2"] == headlines["egi.cor7"] == "This statement is true, but its printed proof has a gap."
    assert headlines["egi.cor5"] == "This statement is false as printed."
    assert headlines["egi.cor5.alpha_one"] == "This statement has a gap as printed."


def test_a_condition_that_fails_is_shown_in_numbers(bundled):
    assert plain_text(findings(bundled.results["egi.cor7"])).endswith("The condition then reads 2.71828 <= 1.")


def test_a_report_follows_its_source(bundled):
    def titles(group):
        entries = [entry for entry in bundled.theorems if entry.group == group]
        contents = Contents(entries, errata(bundled, entries))
        assert Counter(entry.id for entry in contents.body + contents.appendix) == Counter(e.id for e in entries)
        return [entry.heading for entry in contents.body], [heading.title for heading in contents.headings]

    assert titles("egi")[0][0] == "Theorem 1"
    assert titles("egi")[1][7:10] == ["Corollary 4", "Corollary 5", "Solving for n (31)"]
    assert titles("bzv")[1][:5] == ["Lemma 1", "Lemma 2", "Theorem 1", "Theorem 2", "Proposition 1"]
    assert len(titles("classics")[1]) == 19


def test_a_snippet_shows_the_lines_of_a_textbook(bundled_run):
    wanted = tuple(
        each for each in bundled_run.derivations if each.conclusion.id in ("classics.hoeffding", "classics.maximal")
    )
    steps = {step.id for each in wanted for step in each.steps}
    run = replace(bundled_run, derivations=wanted, results=tuple(r for r in bundled_run.results if r.id in steps))
    normal, full = (reports.snippet(run, detail=detail).parts for detail in ("normal", "full"))
    assert r"Taking $\lambda = \frac{4t}{(b - a)^2}$ in \eqref" in normal["classics.hoeffding"]
    assert normal["classics.hoeffding"].count(r"\label{eq:") == 7
    assert (normal["classics.maximal"].count("finite"), full["classics.maximal"].count("finite") > 3) == (1, True)


def test_a_step_that_is_not_proved_is_never_left_out():
    x, X = sb.real("x"), sb.random("X")
    theorem = sb.Theorem("short", claim=x <= x + 1)
    theorem.have(sb.finite(sb.E[X]), assumed=True)
    theorem.chain(x).eq(x + 2, assumed=True).eq(2 + x)
    text = str(reports.snippet(sb.check(theorem)))
    assert "short.step1}" in text and "short.step2}" in text
