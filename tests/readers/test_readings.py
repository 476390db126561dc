"""Ambiguous notation has the document's reading, whatever that does to the step."""

import json
from pathlib import Path

import pytest

from symbolic_bounds.checking.papers.scheduling import check_paper
from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.latex import read_paper
from tests.readers.conftest import judge_steps, verdicts

LABELLED = Path(__file__).parents[1] / "data" / "claims" / "readings"


@pytest.mark.parametrize(("name", "labels"), json.loads((LABELLED / "expected.json").read_text()).items())
def test_no_labelled_step_has_a_wrong_verdict(name, labels):
    found = {result.place.line: result.verdict for result in check_paper(LABELLED / name, judge_steps).results}
    for label in labels:
        assert found[label["line"]] in (("proved",) if label["truth"] == "true" else ("refuted", "gap", "unknown"))


@pytest.mark.parametrize(
    ("formula", "readings"),
    [
        (r"1/2n", ["1/(2*n)"]),
        (r"a/bc", ["a/(b*c)"]),
        (r"1/2 a^2", ["1/(2*a**2)", "1/2*a**2"]),
        (r"1/n \ln n", ["1/(n*log(n))", "1/n*log(n)"]),
        (r"\mathbb{E}[X]^2", ["E[X]**2"]),
        (r"\mathbb{E}(X - m)^2", ["E[(X - m)**2]"]),
        (r"\mathbb{E}[X - m]^2", ["E[X - m]**2", "E[(X - m)**2]"]),
        (r"\log 1/\delta", ["log(1/delta)"]),
        (r"\log 1/2\delta", ["log(1/(2*delta))"]),
        (r"\log n/n", ["log(n)/n"]),
        (r"\log n/\delta", ["log(n)/delta", "log(n/delta)"]),
        (r"\sin 2a", ["sin(2*a)"]),
        (r"\log(a)^2", ["log(a)**2"]),
        (r"\log(1 + a)^2", ["log(1 + a)**2", "log((1 + a)**2)"]),
        (r"c(a + b)", ["c*(a + b)", "c(a + b)"]),
        (r"\lim_{t \to 0} t", ["limit(t, (t, 0))"]),
        (r"\lim_{t \to 0} t \log t", ['limit(t*log(t), (t, 0, "+"))']),
        (r"\max_{0 \le k \le 3} k", ["max(k, (k, 0, 3))"]),
        (r"\sum_{k \in \mathbb{N}} 2^{-k}", ["sum(2**(-k), (k, 1, oo))", "sum(2**(-k), (k, 0, oo))"]),
        (r"H(XY)", ["H(X, Y)"]),
    ],
)
def test_the_readings_that_stay_open(tmp_path, formula, readings):
    (tmp_path / "paper.tex").write_text(f"% sb: given random(X, Y)\n\\[ {formula} < 1 \\]")
    (relation,) = read_paper(tmp_path / "paper.tex").relations
    assert [to_plain(each.step.claim.args[0]) for each in relation.open_variants] == readings


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\[ \mathbb{E}[X]^2 \le \mathbb{E}[X^2] \le \mathbb{E}[X]^2 \]", "proved refuted"),
        (r"\[ a/bc = \frac{a}{bc} \] \[ a/bc = \frac{ac}{b} \]", "proved unknown"),
        (r"\[ 1/2 a^2 = \frac{a^2}{2} \] \[ 1/2 a^2 = \frac{1}{2a^2} \]", "unknown unknown"),
        (r"\[ 1/2 a^2 > 0 \] \[ 1/2 a^2 < 0 \]", "proved refuted"),
        (r"\[ \lim_{t \to 0} |t|/t = 1 \]", "unknown"),
        (r"\[ \sup_t (ta - t^2/2) = a^2/2 \]", "proved"),
        (r"\[ \|u\|^2 = \langle u, u \rangle \]", "proved"),
        (r"Fix any norm. \[ \|u\|^2 = \langle u, u \rangle \] \[ \|u + v\| \le \|u\| + \|v\| \]", "unknown proved"),
        (r"\[ 1/2 a^2 + 1/2 b^2 + 1/2 c^2 + 1/3 a^2 > 0 \]", "unknown"),
        (r"Logarithms are to base 2. \[ 1 = \log 2 \le 0.7 \]", "proved refuted"),
        (r"\[ 1 = \log 2 \le 0.7 \]", "refuted proved"),
    ],
)
def test_a_verdict_is_that_of_every_open_reading(check, text, expected):
    assert verdicts(check(f"% sb: given random(X), a > 0, b > 0, c > 0\n{text}")) == expected.split()


def test_readings_that_disagree_are_named(check):
    run = check(r"\[ 1 = \log 2 \le 0.7 \]")
    assert verdicts(run) == ["unknown", "unknown"]
    assert "`log` as natural, it is refuted; reading `log` to base 2, it is proved" in run.results[0].message


def test_an_earlier_step_helps_only_in_its_own_reading(check):
    earlier = r"Count in bits. Let $x > 0$. \[ f(x) \le \log x \] "
    assert verdicts(check(earlier + r"\[ f(x) \le \ln x \]")) == ["unknown", "unknown"]
    assert verdicts(check(earlier + r"\[ f(x) \le \log x + 1 \]")) == ["unknown", "proved"]


@pytest.mark.parametrize(
    ("text", "bases"),
    [
        ("All logarithms in this paper are to the base 2.", "2"),
        (r"Here $\ln$ is the natural logarithm and $\log$ the binary logarithm.", "2"),
        (r"Unless otherwise stated, $\log(\cdot)$ denotes $\log_2$.", "2"),
        (r"The base of logarithms in $\log x$ is $2$, except when explicitly stated otherwise.", "2"),
        ("Logarithms are natural. In this section, logarithms are to base 2.", "e 2"),
        ("In this proof we count with base-2 logarithms.", "e 2"),
        (r"Throughout, $\log = \log_2$.", "2"),
        (r"We bound the sum.\footnote{All logs are base-$2$.}", "2"),
        ("The base case is a bound on the logarithm.", "e"),
        ("We use base-10 logarithms.", "10"),
        ("The base of the logarithm is $e$. We send $n$ bits.", "e"),
        ("Information is measured in bits.", "2"),
        (r"We work in nats. $H(X) \le \log n$", "e"),
        (r"$\log(1 + x) \le x$", "e"),
        (r"$I(W; S) \le \log \exp(x)$", "e"),
        (r"$H(X) \le \log n$", "e 2"),
        (r"$\log x \le (x - 1) \log e$", "e 2"),
        ("If logarithms are to base 2, the constant changes.", "e 2"),
        ("Logarithms are not natural.", "e 2"),
        ("Logarithms are to base $q$.", "e 2"),
        ("Logarithms are natural. From now on logarithms are binary.", "e 2"),
    ],
)
def test_the_base_of_logarithms(tmp_path, text, bases):
    (tmp_path / "paper.tex").write_text(text)
    found = read_paper(tmp_path / "paper.tex").conventions.logarithm
    assert found.possible[: 1 if found.is_first_usual else None] == tuple(bases.split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\[ \sqrt[3]{-8} = -2 \] \[ \sqrt[5]{-32} = 2 \] \[ \sqrt[4]{-16} = -2 \]", "proved refuted gap"),
        ("% sb: given k = 3\n" r"\[ \sqrt[k]{-8} < 0 \]", "proved"),
        ("% sb: given k = 4\n" r"\[ \sqrt[k]{-8} < 0 \]", "gap"),
        ("% sb: given real(x)\n" r"\[ \sqrt[3]{x^3} = x \] \[ \sqrt[3]{x} \ge 0 \]", "proved refuted"),
        ("% sb: given x > 0\n" r"\[ \sqrt[3]{2x} \sqrt[3]{-x} < 0 \]", "proved"),
        ("% sb: given x > 0\n" r"\[ \sum_{x=-1}^{1} \sqrt[3]{x} = 0 \]", "proved"),
    ],
)
def test_an_odd_root_is_real(check, text, expected):
    assert verdicts(check(text)) == expected.split()


def test_a_logarithm_before_two_brackets_may_take_both(check):
    given = "% sb: given a > 0, b > 0\n"
    assert verdicts(check(given + r"\[ \ln (1+a)(1+b) = \ln(1+a) + \ln(1+b) \]")) == ["unknown"]
    assert verdicts(check(given + r"\[ \ln (1+a)(1+b) > 0 \] \[ \ln(1+a) b = b \ln(1+a) \]")) == ["proved"] * 2
