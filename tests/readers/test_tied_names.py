"""A name that words tie to random variables is not held fixed under a mean."""

import pytest

from tests.readers.conftest import verdicts

SAMPLE = r"Let $X_1,\dots,X_n$ be i.i.d. with mean $0$ and variance $1$. "
FACTOR = r" Then \[ \mathbb{E}[c X_1] = c\,\mathbb{E}[X_1]. \]"
INDEX = r" Then \[ \mathbb{E}[X_j] = 0. \]"
BARRED = r"Let $g$ be a random variable. {} Then \[ \mathbb{{E}}[\bar g g] = \bar g\,\mathbb{{E}}[g]. \]"


@pytest.mark.parametrize(
    "text",
    [
        "Let $c$ be their average." + FACTOR,
        "Let $c$ be the median." + FACTOR,
        "Let $c > 0$ be the sample variance." + FACTOR,
        "Let $c$ be the number of positive terms." + FACTOR,
        "Let $c$ be the number of samples that exceed a fixed level." + FACTOR,
        r"Let $c$ be the mean of $X_1,\dots,X_n$." + FACTOR,
        "Let $c$ be the most common value." + FACTOR,
        "Let $c$ be a constant that depends on the sample." + FACTOR,
        "Denote by $c$ the largest of them." + FACTOR,
        "We choose $c$ by cross-validation." + FACTOR,
        "Let $c > 0$. The weight $c$ is tuned on the data." + FACTOR,
        "The step size $c$ is not fixed, but depends on $X_1$." + FACTOR,
        "After looking at the data, we pick a real number $c$." + FACTOR,
        "Let $j$ be the first index at which the sum is positive." + INDEX,
        r"Let $j \in \{1,\dots,n\}$ be the winner." + INDEX,
        "Let $j$ be an index for which $X_j$ is largest." + INDEX,
        "The learner selects $j$ greedily." + INDEX,
        r"The weights $c_i$ are chosen adaptively. Then \[ \mathbb{E}[c_1 X_1] = c_1 \mathbb{E}[X_1]. \]",
        BARRED.format(""),
    ],
)
def test_a_tied_name_does_not_leave_a_mean(check, text):
    assert verdicts(check(SAMPLE + text))[-1] not in ("proved", "refuted")


@pytest.mark.parametrize(
    "text",
    [
        "Let $c$ be a real number." + FACTOR,
        "Let $c > 0$ be the step size." + FACTOR,
        "We use the step size $c > 0$." + FACTOR,
        "Let $c$ be the number of samples." + FACTOR,
        "Let $c$ be the variance of $X_1$." + FACTOR,
        "Let $c$ be a deterministic weight." + FACTOR,
        "Let $Y$ be a random variable with mean $c$." + FACTOR,
        "Let $j$ be a fixed index." + INDEX,
        r"For every $j$, \[ \mathbb{E}[X_j] = 0. \]",
        r"We have $n$ samples. Then \[ \mathbb{E}[n X_1] = n \mathbb{E}[X_1]. \]",
        r"Let $c$ be the sample mean. Then \[ \mathbb{E}[(c X_1)^2] \ge 0. \]",
        BARRED.format(r"Let $\bar g$ be a constant."),
    ],
)
def test_a_plain_parameter_does(check, text):
    assert verdicts(check(SAMPLE + text))[-1] == "proved"
