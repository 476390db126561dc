"""What a sentence says of the whole document's notation, each beside one that only looks as if it did."""

import pytest

from symbolic_bounds.readers.latex import read_paper
from symbolic_bounds.readers.latex.conventions import Conventions

SMOOTH = r"$f$ is $L$-smooth, that is, \[ %s \]"


@pytest.mark.parametrize(
    ("key", "value", "said", "near"),
    [
        (
            "matrix_norm",
            "frobenius",
            r"Write $\|\cdot\|$ for the Frobenius norm.",
            r"$\|\cdot\|_F$ is the Frobenius norm.",
        ),
        (
            "matrix_norm",
            "operator",
            r"The spectral norm is denoted by $\|\cdot\|$.",
            r"The spectral norm of $A$ is $a$.",
        ),
        ("matrix_norm", "operator", "All norms are spectral.", "Few norms are spectral."),
        ("has_other_norms", True, r"We use the $\ell_1$-norm.", r"We use the $\ell_2$-norm."),
        ("has_other_norms", True, r"Here $\|x\|$ means the largest entry.", r"Here $\|x\|$ means the usual length."),
        ("has_other_norms", True, r"Define \[ \|x\| = \max_i x_i . \]", r"Define \[ \|x\| := \sqrt{x^T x} . \]"),
        ("has_other_norms", True, r"\section{Banach spaces}", r"\section{Euclidean spaces}"),
        ("has_other_products", True, r"Let $\langle x, y \rangle = x^T A y$.", r"Let $\langle x, y \rangle = x^T y$."),
        ("has_other_products", True, "Take a complex Hilbert space.", "Take a complex model."),
        ("has_function_norms", True, "It is a function space.", "It is a function of space."),
        ("restricts_arrays", True, "All our matrices are symmetric.", "All symmetric matrices are normal."),
        ("redefined", {"pd", "psd"}, "A definite matrix need not be symmetric.", "A definite matrix is symmetric."),
        (
            "redefined",
            {"smooth"},
            SMOOTH % r"f(y) \le f(x) + \nabla f(x)^T (y - x) + L \|y - x\|^2",
            SMOOTH % r"\|\nabla f(y) - \nabla f(x)\| \le L \|y - x\|",
        ),
        ("has_primes", True, "A prime denotes transposition.", "A prime denotes a derivative."),
        ("has_primes", True, "The transpose of $A$ is written as $A'$.", "The transpose of $A'$ is $B$."),
        ("has_bars", True, "Write $|A|$ for the determinant.", "Write $|A|$ for the size. It has a determinant."),
        ("explains_bold", True, "Vectors are in boldface.", "It is a bold claim. Take two vectors."),
        ("indexed_above", {"x"}, "Superscripts count rounds, as in $x^t$.", "Powers are written $x^t$."),
        (
            "conditioned",
            {"t"},
            r"Here $\mathbb{E}_t$ conditions on the past.",
            r"Here $\mathbb{E}_t$ averages over $t$.",
        ),
        ("projects", True, "We project onto $K$.", "We take a Bregman projection onto $K$."),
    ],
)
def test_a_convention_and_its_near_miss(tmp_path, key, value, said, near):
    found = []
    for text in (said, near):
        (tmp_path / "paper.tex").write_text(text)
        found.append(getattr(read_paper(tmp_path / "paper.tex").conventions, key))
    assert found == [value, getattr(Conventions(), key)]
