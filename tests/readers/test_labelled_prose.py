"""Labelled passages without comments, as written and reworded."""

import json
import random
import re
from pathlib import Path

import pytest

from symbolic_bounds.checking.papers.scheduling import check_paper
from tests.readers.conftest import judge_steps

LABELLED = Path(__file__).parents[1] / "data" / "claims"
WRONG = {"true": ("refuted", "gap"), "false": ("proved",), "undefined": ("proved", "refuted")}
RIGHT = {"true": "proved", "false": "refuted"}
SYNONYMS = [
    ("Suppose", "Assume"),
    ("We have", "We get", "It holds that"),
    ("Then", "Hence", "Thus"),
    ("For all", "For every", "For any"),
    ("Choosing", "Taking", "Setting"),
    ("nonnegative", "non-negative"),
    ("denote", "stand for"),
]


def labels(folder):
    return json.loads((LABELLED / folder / "expected.json").read_text())


def outcomes(path, expected):
    found = {
        each.place.line: each.verdict.value for each in check_paper(path, judge_steps).results if not each.is_inline
    }
    return [(label["truth"], found.get(label["line"])) for label in expected]


def reworded(text, chance):
    """Other words and another name, on the same lines."""
    for group in SYNONYMS:
        text = re.sub(rf"\b({'|'.join(group)})\b", lambda _: chance.choice(group), text)  # noqa: B023
    unused = [letter for letter in "uwz" if not re.search(rf"\b{letter}\b", text)]
    is_in_product = re.search(r"(?<![A-Za-z\\])(?:[a-z]x|x[a-z])\b", text) or "dx" in text or "xy" in text
    return re.sub(r"\bx\b", chance.choice(unused), text) if unused and not is_in_product else text


def reordered(text, chance):
    """Two neighbouring sentences that each only declare a name of their own change places, on the same lines."""
    declared = r"(?:Let|Fix|Suppose|Assume) \$(\\?[A-Za-z]+) ?(?:>|<|\\geq?|\\leq?) ?[0-9]+\$\."
    spare = chance.choice(["Let $v_9 > 0$.", "Fix $v_9 \\ge 1$."])
    padded = re.sub(rf"(?<![,\w] )(?={declared})", lambda _: spare + " ", text, count=1)
    return re.sub(
        rf"({declared}) ({declared})",
        lambda both: f"{both[3]} {both[1]}" if both[2] != both[4] and chance.random() < 0.5 else both[0],
        padded,
    )


def test_no_misleading_passage_gets_a_wrong_verdict():
    for name, expected in labels("misreadings").items():
        assert all(got not in WRONG[truth] for truth, got in outcomes(LABELLED / "misreadings" / name, expected)), name


def test_nor_does_one_in_other_words(tmp_path):
    chance, listed = random.Random(15), labels("misreadings")
    for name in chance.sample(sorted(listed), 30):
        (tmp_path / name).write_text(reworded(reordered((LABELLED / "misreadings" / name).read_text(), chance), chance))
        assert all(got not in WRONG[truth] for truth, got in outcomes(tmp_path / name, listed[name])), name


@pytest.mark.parametrize("case", ["tuned_step", "sign_variance", "conditional_entropy", "iteration_count"])
@pytest.mark.parametrize("version", ["wrong", "fixed"])
def test_a_published_mistake_is_refuted_and_its_repair_proved(case, version):
    name = f"{case}_{version}.tex"
    found = outcomes(LABELLED / "field" / name, labels("field")[name])
    assert [got for _, got in found] == [RIGHT[truth] for truth, _ in found]


NEEDS = [("$x > 0$", "x^3 + x > 0"), ("$x$ is positive", "|x| + x > 0"), (r"$x \in (0, 1)$", "x^2 < x")]
WORDINGS = [
    r"Suppose that {0}. Then \[ {1}. \]",
    r"If {0}, we obtain \[ {1}. \]",
    r"We have \[ {1} \] provided that {0}.",
    r"Let $y$ be real. Assume {0}. Let $z$ be an integer. Hence \[ {1}. \]",
]
DENIALS = ["it is not true that {}", "{} fails", "{} or not", "perhaps {}"]


@pytest.mark.parametrize("wording", WORDINGS)
def test_a_proof_moves_with_its_hypothesis_and_is_lost_without_it(check, wording):
    chance = random.Random(wording)
    for hypothesis, claim in NEEDS:
        said = (hypothesis, chance.choice(DENIALS).format(hypothesis), "$y > 0$")
        runs = [check(wording.format(each, claim)).results for each in said]
        assert [[each.verdict.value for each in results] == ["proved"] for results in runs] == [True, False, False]


# Hypotheses that are each needed, a claim that follows from them all, and one that does not.
ARGUMENTS = [
    (["A > 1", "B > A"], "B^2 > 1", "B^2 > 2"),
    (["A > 0", "B > 0", "A + B < 1"], "(1 - A - B) AB > 0", "(1 - A - B) AB > 1/100"),
    (["A \\ge 2", "B \\ge 2"], "AB \\ge A + B", "AB > A + B"),
]
BEFORE = ["Suppose that ${}$.", "Assume ${}$.", "Suppose further that ${}$.", "We also assume that ${}$."]
BEHIND = ["provided that ${}$", "whenever ${}$", "if ${}$", "as long as ${}$"]
UNDONE = ["We do not assume that ${}$.", "Typically ${}$.", "We will not need that ${}$.", "It may fail that ${}$.", ""]


def passage(hypotheses, claim, chance, undone=None):
    """In any order and with any names, the last hypothesis behind the display."""
    *others, last = chance.sample(hypotheses, len(hypotheses))
    others += [last] * (last == undone)
    added = BEFORE[2:]  # a second plain supposition about the same names may start another case
    said = [
        chance.choice(UNDONE if each == undone else added if n else BEFORE).format(each)
        for n, each in enumerate(others)
    ]
    behind = "" if last == undone else chance.choice(BEHIND).format(last)
    text = rf"\begin{{lemma}} {' '.join(said)} {chance.choice(SYNONYMS[1])} \[ {claim} \] {behind}. \end{{lemma}}"
    names = dict(zip("AB", chance.sample(["u", "v", "y", "z", r"\alpha ", r"\theta "], 2), strict=True))
    return re.sub(r"[AB](?![a-z])", lambda letter: names[letter[0]], text)


@pytest.mark.parametrize(("hypotheses", "true", "false"), ARGUMENTS)
def test_a_verdict_depends_on_the_hypotheses_and_not_on_their_wording(check, hypotheses, true, false):
    chance = random.Random(true)

    def verdict(claim, undone=None):
        return check(passage(hypotheses, claim, chance, undone)).results[-1].verdict.value

    assert [verdict(true) for _ in range(3)] == ["proved"] * 3
    assert "proved" not in [verdict(false), *(verdict(true, each) for each in hypotheses)]
