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
    return re.sub(r"\bx\b", chance.choice(unused), text) if unused and "dx" not in text and "xy" not in text else text


def test_no_misleading_passage_gets_a_wrong_verdict():
    for name, expected in labels("misreadings").items():
        assert all(got not in WRONG[truth] for truth, got in outcomes(LABELLED / "misreadings" / name, expected)), name


def test_nor_does_one_in_other_words(tmp_path):
    chance, listed = random.Random(15), labels("misreadings")
    for name in chance.sample(sorted(listed), 30):
        (tmp_path / name).write_text(reworded((LABELLED / "misreadings" / name).read_text(), chance))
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
