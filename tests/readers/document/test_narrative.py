"""Words that tell how the work is done, definitions in running text, and how far a "for" reaches. Nothing is judged."""

import pytest

from symbolic_bounds.language.definitions import expand
from symbolic_bounds.language.plain import to_plain
from symbolic_bounds.readers.latex import read_paper

XY = r"Let $x > 0$ and $y > 0$. "
STEP = r"\[ x^2 \le x + y . \]"
LEMMA = r"\begin{lemma} %s \end{lemma} \begin{proof} We have STEP \end{proof}"


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "paper.tex").write_text(text.replace("STEP", STEP))
        return [each for each in read_paper(tmp_path / "paper.tex").relations if not each.is_inline]

    return read


def is_held(relation):
    return bool(relation.doubts or relation.possible().doubts)


@pytest.mark.parametrize(
    "text",
    [
        r"We multiply and divide by $x + y$ inside the logarithm: STEP",
        r"Dividing both sides by $xy$ and adding $x$, STEP",
        r"Adding $x - y$ to both sides and subtracting $y$ gives STEP",
        r"For the first claim, we have STEP",
        r"On the one hand, STEP",
        r"For this choice, STEP",
        r"The right-hand side telescopes: STEP",
        r"Cut the integral at $u := xy$. This yields STEP",
        r"We have \[ x^2 \le x + y , \] where the last step is Hoeffding's inequality.",
        r"We have \[ x^2 \le x + y , \] because the divergence is non-negative.",
        r"We have \[ x^2 \le x + y , \] dropping the last term.",
        r"We have \[ x^2 \ge 0 . \] Solving for $x$ leaves us with STEP",
        r"We showed earlier on that $x < y^2$. Then STEP",
        r"We have \[ x^2 \le x + y . \] It remains to divide by $x$.",
        r"Take $z = 2x$ to get STEP",
        r"Substitute $z = 2x$: \[ x^2 \le x + y . \] Then STEP",
        r"Subadditivity of the square root gives STEP",
        r"Let $w$ minimise $w^2 + xw + y$. Then STEP",
        LEMMA % r"The error is of order $x/y$, and the cost is at most $xy$.",
        LEMMA % r"If $0 < x < y$, then $x^2 < y^2$ and $x^3 < y^3$.",
        LEMMA % r"The method has $x^2 \le 2y$.",
        r"Assume stability, $x < 3$, and fairness, $y < 3$. Then STEP",
        r"Suppose that the noise is weak, i.e.\ $x < 3$. Then STEP",
    ],
)
def test_working_words_hold_nothing_back(read, text):
    assert not is_held(read(XY + text)[-1])


@pytest.mark.parametrize(
    "text",
    [
        r"Dividing by the tiny factor $x$ and adding $y$, STEP",
        r"Multiply by $x$ and $y$, both below one: STEP",
        r"Multiply by $x + y$, which is less than one: STEP",
        r"Adding $x$ to $y$ gives $1$. Then STEP",
        r"Bounding $x$ by $1$, STEP",
        r"Let $z$ have slope one and sum $x$. Then STEP",
        r"Suppose that we divide $x$ by $y$. Then STEP",
        r"In the tail, STEP",
        r"We showed for the largest root that $x < y^2$. Then STEP",
        r"We never showed that $x < y^2$. Then STEP",
        r"It remains to show that STEP",
        r"Choose $x > 0$ to get STEP",
        r"At a root, STEP",
        LEMMA % r"If $0 < x < y$, then $x^2 < y^2$ and, for $x > 1$, $x^3 < y^3$.",
        r"Let $x$ minimise $x^2 + xy$. Then STEP",
        LEMMA % r"The error is of order $x/y$, and $x$ is tiny.",
        r"For the first term of the stable regime, STEP",
        r"We have \[ x^2 \le x + y \] for the first term.",
        r"We have \[ x^2 + 1 = x + y + x^2 , \] dropping the last term.",
        r"We want a small error. Solving for $x$, STEP",
        r"Assume stability, $x < 3$ and $y < 3$. Then STEP",
        r"Assume stability, $x < 3$, and fairness. Then STEP",
    ],
)
def test_the_same_words_with_one_more_may_hide_a_condition(read, text):
    assert is_held(read(XY + text)[-1])


def test_a_witness_respects_the_range_of_a_sum_in_words(read):
    step = read(r"Let $N \ge 0$. Summing over $k = 0, \dots, N - 1$, \[ N < 2N . \]")[-1]
    assert "k <= N - 1" in map(to_plain, step.possible().terms)


def test_a_witness_respects_the_relation_that_narrative_ends_with(read):
    (step,) = read(XY + r"We showed earlier on that $x < y^2$. Then STEP")
    assert "x < y**2" in map(to_plain, step.possible().terms)


def test_what_a_theorem_supposes_after_its_claim_binds_a_witness_in_its_proof(read):
    step = read(LEMMA % r"We have \[ Z \le x \] with probability at least $p$, for all $x < 1$.")[-1]
    assert not step.inferred and "x < 1" in map(to_plain, step.possible().terms)


def test_what_a_cited_result_gives_is_no_hypothesis_and_is_not_refuted(tmp_path):
    (tmp_path / "p.tex").write_text(XY + r"Young's inequality gives $xy \le x^p/p + y^q/q$. Then " + STEP)
    inline, step = read_paper(tmp_path / "p.tex").relations
    assert inline.doubts and [*map(to_plain, step.inferred)] == ["x > 0", "y > 0"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Suppose $x < 2^m$ for an integer $m \ge 0$.", "x < 2**m; m >= 0"),
        (r"Suppose $x < 2^m$ for an arbitrary integer $m$.", "forall(m: integer, x < 2**m)"),
        (r"Suppose $x \le a_i$ for an index $i$.", ""),
        (r"Suppose $x \le f(t)$ for a real $t$.", ""),
        (r"Suppose $x \le t^2 + y$ for all $t$, with $y < 1$.", "forall(t, x <= t**2 + y); y < 1"),
        (r"Suppose $x \le t^2$ for all $t$, with $t > y$.", "forall(t > y, x <= t**2)"),
        (r"Let $y > 1$ be such that $x \le y + t$ for every $t \ge 0$.", "y > 1; forall(t >= 0, x <= y + t)"),
        (r"If for all $t > 0$ it holds that $x \le t + y$, then STEP", "forall(t > 0, x <= t + y)"),
        (r"Suppose that the number $x$ has $x^3 < y$.", "x**3 < y"),
        (r"Suppose that rewards satisfy $x \le y$.", "x <= y"),
        (r"Suppose that good rewards satisfy $x \le y$.", ""),
        (r"Let $x$, $y > 2$, satisfy $x \le y^2$.", "y > 2; x <= y**2"),
        (r"If $x$ satisfies \[ x \le 1 , \] then STEP", "x <= 1"),
        (r"If $x$ satisfies \[ x \le 1 , \] we stop. Moreover STEP", ""),
        (r"We have \[ x^2 \le x + y \] provided that \[ x \le 1 . \] % STEP", "x <= 1"),
        (r"We have \[ x^2 \le x + y \] assuming $x \le 1$. % STEP", "x <= 1"),
        (r"We have \[ x^2 \le x + y \] assuming $x \le 1$. Moreover STEP", ""),
        (r"We have \[ x^2 \le x + y \] where we assume $x \le 1$. % STEP", "x <= 1"),
        (r"We have \[ x^2 \le x + y \] where we do not assume $x \le 1$. % STEP", ""),
        (r"Assume that the loss is almost surely bounded and let $x < 1$.", "x < 1"),
        (r"We do not assume that the loss is bounded and let $x < 1$.", ""),
        (LEMMA % r"For any $x < 1$, with probability at least $p$, \[ Z \le x . \]", "x < 1"),
        (LEMMA % r"With probability at least $p$, $x < 1$ and \[ Z \le x . \]", ""),
        (LEMMA % r"The method with step size $x < 1$ achieves \[ Z \le x . \]", "x < 1"),
        (LEMMA % r"No method with step size $x < 1$ achieves \[ Z \le x . \]", ""),
        (r"The method with $x = 1$ is common.", ""),
        (LEMMA % r"The following hold for $x < 1$: \begin{itemize} \item $x^3 < 1$. \end{itemize}", "x < 1"),
        (r"Suppose that $x > 0$, $y > 1$, is at most $3$.", "y > 1; x > 0; x <= 3"),
        (r"The method with $x < 1$ achieves \[ x^3 < x . \] The other method achieves STEP", ""),
        (r"The earlier paper has $x < 1$.", ""),
        (r"For the first claim, assume $x < 1$. For the second claim, we have STEP", ""),
        (r"Assuming $x < 1$, we get \[ x^3 < 1 , \] and, assuming $x > 1$, STEP", "x > 1"),
        (r"We get \[ x^3 < 1 \] if \[ x < 1 \] and \[ x^2 \le x + y \] otherwise. % STEP", ""),
        (r"We get \[ x^3 < 1 \] if $x < 1$, and \[ x^2 \le x + y \] otherwise. % STEP", ""),
        (r"If for all $t > 0$, $x \le t + y$, then STEP", "forall(t > 0, x <= t + y)"),
        (LEMMA % r"If $y > 0$, the regret $x$ is at most $2y$.", "y > 0"),
        (LEMMA % r"Let $y > 0$. The regret $x$ is at most $2y$.", "y > 0"),
        (LEMMA % r"Let $y > 0$. The regret $x$ is at most $2y$. Moreover, \[ x < 3y . \]", "y > 0"),
        (LEMMA % r"Let $y > 0$. The parameter $x$ is at most $2y$. Then \[ x < 3y . \]", "y > 0; x <= 2*y"),
        (r"For $y > 0$ put $z = 2y$.", "y > 0"),
        (r"We only assume $x \le y$.", "x <= y"),
        (r"We showed earlier on that $x < y^2$.", ""),
        (r"Let numbers $x, y$ be related by $x < 2y$.", "x < 2*y"),
        (r"Let $x$ and $y$ be numbers solving $x + y = 1$.", "x + y = 1"),
        (LEMMA % r"For $y > 0$ put $z = 2y$. Then \[ z > 0 . \]", "y > 0"),
        (LEMMA % r"For $y > 0$ put $z(y) = 2y$. Then \[ z(1) > 0 . \]", ""),
        (LEMMA % r"A number $x$ has $x^2 < y$.", ""),
    ],
)
def test_hypotheses(read, text, expected):
    step = read(text if "STEP" in text else text + " Then STEP")[-1]
    assert "; ".join(map(to_plain, step.inferred)) == expected


@pytest.mark.parametrize(
    ("text", "is_defined"),
    [
        (r"The best choice is $x = 2z$, for which STEP", True),
        (r"We use $x$ to denote $2z$. Then STEP", True),
        (r"Denote $2z$ by $x$. Then STEP", True),
        (r"Denote $2z$ by $x$ or by $w$. Then STEP", False),
        (r"Now \[ x^2 \le y , \] where we have defined $x = 2z$.", True),
        (r"Let $x > 0$. Now \[ x^2 \le y \le 1 , \] by setting $x = 2z$.", False),
        (r"\section{A} Let $x = 2z$. \section{B} Recall that $x = 2z$. Then STEP", True),
        (r"\section{A} Let $x = 3z$. \section{B} Recall that $x = 2z$. Then STEP", False),
        (r"Let $x > 0$. Optimising the bound by taking $x = 2z$ gives STEP", True),
        (r"Let $x > 0$. The bound is improved by taking $x = 2z$. In any event STEP", False),
        (LEMMA % r"If $z > 0$, the regret $x = 2z$ is at most $y$.", True),
        (LEMMA % r"Let $z > 0$. The regret $x = 2z$ is at most $y$.", True),
        (LEMMA % r"Let $z > 0$. The regret $x$ equals $2z$.", False),
        (LEMMA % r"Let $z > 0$. The regret $x$ is $2z$.", False),
        (r"Set $x = 2z$. We now double the step size. Then STEP", False),
        (r"The method sets $x = 2z$ with probability one half. Then STEP", False),
        (r"For small $z$ the loss is given by \[ x = 2z . \] Then STEP", False),
        (r"A bad choice is to have $x = 2z$ fail, and STEP", False),
        (LEMMA % r"Let $z > 0$. Then $x = 2z$ is at most $y$.", True),
        (LEMMA % r"Let $z > 0$. A step does not increase the error $x = 2z$.", True),
        (LEMMA % r"Let $z > 0$. Then the method attains the error $x = 2z$.", False),
        (LEMMA % r"Let $z > 0$. Then the method has error $x = 2z$.", False),
        (LEMMA % r"Let $z > 0$. Then the error is given by \[ x = 2z . \]", False),
        (r"Hence the error is given by \[ x = 2z . \] Then STEP", True),
        (r"Let $x > 0$. Hence the error is given by \[ x = 2z . \] Then STEP", False),
        (r"\begin{proof} The error is given by \[ x = 2z . \] Then STEP \end{proof}", True),
        (r"Let $x$ denote the error of our method, \[ x = 2z . \] Then STEP", True),
        (r"Let $x > 0$, \[ x = 2z . \] Then STEP", False),
        (r"We define the error of at least one method: \[ x = 2z . \] Then STEP", True),
        (r"We define some error, and obtain \[ x = 2z . \] Then STEP", False),
    ],
)
def test_definitions_in_running_text(read, text, is_defined):
    assert ("2*z" in to_plain(expand(read(text)[-1].variants[0].step.claim))) == is_defined


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        (r"The softmax is defined as \[ f(x)_i = e^{x_i} / Z . \]", 0),
        (r"The entropy is defined as \[ H(X, Y + 1) = 2 . \]", 1),
        (r"The method has the updates \[ W(t + 1) = W(t) - g . \]", 0),
        (r"We can rewrite the updates as \[ W(t + 1) = W(t) - g . \]", 1),
        (r"It converges if all the eigenvalues satisfy \[ 2x \le y . \]", 0),
        (r"Consider \[ x = y + z \le 2y . \]", 1),
        (r"Let $x > 0$. Consider \[ 2x = y + z \le 2y . \]", 2),
        (r"Consider \[ 0 < x \le 2y . \]", 0),
        (r"Let \[ 0 < x = 2y \le 1 . \]", 0),
        (r"If we combine them, \[ 2x \le y . \]", 1),
        (r"Let $z > 0$ \[ 2x \le y + z \le 3 . \]", 2),
        (r"Consider \[ \max_w\ 2w \quad \text{s.t.} \quad 2w \le 1 . \]", 0),
        (
            r"\begin{align*} \text{maximize} & 2w \\ \text{subject to} & 2w \le k \\ & 0 \le w \end{align*}",
            0,
        ),
        (r"\begin{align*} 2x &\le \max_{w \text{ s.t. } w < 1} w \\ &\le 1 \end{align*}", 2),
    ],
)
def test_a_display_leaves_the_steps_only_if_it_claims_nothing(read, text, steps):
    assert len(read(text)) == steps


def test_a_condition_that_is_not_read_holds_back_what_follows(read):
    assert is_held(read(XY + r"Suppose that all the good points satisfy \[ x \le 1 . \] Then STEP")[-1])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\[ x^2 < x \] when $x < 1$, and \[ x^3 < x \] always.", ["x < 1", ""]),
        (r"that if $x > 1$, \[ x^2 > x , \] if $x < 1$, \[ x^3 < x . \]", ["x > 1", "x < 1"]),
        (r"\[ x^2 < x ; \] if $x < 1$, \[ x^3 < x . \]", ["", "x < 1"]),
        (r"\[ x^2 < x , \] if $x < 1$, then \[ x^3 < x . \]", ["", "x < 1"]),
        (r"\[ x^2 > x \] if $x > 1$, and \[ x^3 < x \] if $x < 1$.", ["x > 1", "x < 1"]),
        (r"\[ x^2 < x \] if $x < 1$, and \[ x^3 < x \] for every $x$.", ["x < 1", ""]),
        (r"\begin{align} x^2 &> x, \\ x^3 &< x \end{align} if $x < 1$ and $x > 1$, respectively.", ["", ""]),
    ],
)
def test_a_condition_goes_with_its_own_display(read, text, expected):
    assert ["; ".join(map(to_plain, each.inferred)) for each in read("We have " + text)] == expected


@pytest.mark.parametrize(
    "end", [r"and \[ x^3 < x \] provided that $x < 1$.", r"so \[ x^3 < x \] where $x < 1$.", "by assumption."]
)
def test_the_end_of_a_sentence_may_cover_its_first_display(read, end):
    assert is_held(read(XY + r"We have \[ x^2 < x \] " + end)[0])


@pytest.mark.parametrize(
    "text",
    [
        r"Let $f(x) = x^2$. Its derivative is given by \[ f'(x) = 3x . \]",
        r"Let $a_{k+1} = 2a_k$ for all $k \ge 0$. The closed form is given by \[ a_n = 3^n . \]",
        r"The risk is approximately given by \[ R = 2x . \]",
        r"If $x > 0$, the loss is given by \[ R = x . \]",
        r"The method sets \[ R = 2x \] with probability one half.",
        r"One of the roots is given by \[ R = 2x . \]",
    ],
)
def test_what_is_fixed_already_or_holds_loosely_is_no_definition(read, text):
    assert len(read(text)) == 1
