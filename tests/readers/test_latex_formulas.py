import pytest

from symbolic_bounds.language.errors import InputError
from symbolic_bounds.readers.latex import read_latex_term
from symbolic_bounds.readers.plain import read_term

GIVEN = [
    "random(X, Y, Z)",
    "distribution(P, Q)",
    "function(f)",
    "event(A, B)",
    "integer(n)",
    "sequence(a)",
    "iid(W, n)",
]


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"\sup_{0<t<1}\int_t^1 x\,dx", "sup(integral(x, (x, t, 1)), (t, 0, 1))"),
        (r"\sup_{0<t<1}\inf_{s>t} s", "sup(inf(s, (s, t, oo)), (t, 0, 1))"),
        (r"\frac12 x^2", "1/2*x**2"),
        (r"x^\frac13 y_1^2", "x**(1/3)*y_1**2"),
        (r"{1 \over 2n} + {n \choose k}", "1/(2*n) + binomial(n, k)"),
        (r"x{+}y{-}1", "x + y - 1"),
        (r"{x+y}z", "x + y*z"),
        (r"-2xy", "-2*x*y"),
        (r"x \cdot -y + 1", "x*(-y) + 1"),
        (r"x \cdot -y^2 z", "x*(-y**2)*z"),
        (r"n(1-p)^2", "n*(1 - p)**2"),
        (r"f(1-p)^2", "f(1 - p)**2"),
        (r"f^2(x) + f'(x)", "f(x)**2 + diff(f(x), x)"),
        (r"\sqrt[4]{x} \sqrt2", "x**(1/4)*sqrt(2)"),
        (r"(n-k)!\,k!", "factorial(n - k)*factorial(k)"),
        (r"\left\lceil x \right\rceil + \lfloor y \rfloor", "ceil(x) + floor(y)"),
        (r"2|x||y| + \bigl||x| - 1\bigr|", "2*abs(x)*abs(y) + abs(abs(x) - 1)"),
        (r"||x| - |y||", "abs(abs(x) - abs(y))"),
        (r"(x - y)_+", "max(x - y, 0)"),
        (r"\hat\theta_n - \theta^* + \theta_* + x'", "theta_hat_n - theta_star + theta_substar + x'"),
        (r"\log 2x \log y", "log(2*x)*log(y)"),
        (r"\log\log x + \log_2 x + \log^2 x", "log(log(x)) + log2(x) + log(x)**2"),
        (r"\log n / n + \log 1/\delta", "log(n)/n + log(1/delta)"),
        (r"\log(2x) y + \log n!", "log(2*x)*y + log(factorial(n))"),
        (r"\log f(x) \cdot y", "log(f(x))*y"),
        (r"\exp\{-x\}^2", "exp(-x)**2"),
        (r"\underbrace{x + y}_{\le 1} + \phantom{z} \color{red} 1", "x + y + 1"),
        (r"\min\{x, y\} + \max(x, 0)", "min(x, y) + max(x, 0)"),
        (r"\sum_{i=1}^n a_i^2 + x", "sum(a[i]**2, (i, 1, n)) + x"),
        (r"\sum_{i=1}^n a_i + i - x", "sum(a[i] + i, (i, 1, n)) - x"),
        (r"x - \sum_{i \in [n]} a_i + \sum_{i=0}^n i", "x - sum(a[i], (i, 1, n)) + sum(i, (i, 0, n))"),
        (r"\sum_{k \ge 1} 2^{-k} + \prod_{0 < j < n} j", "sum(2**(-k), (k, 1, oo)) + product(j, (j, 0 + 1, n - 1))"),
        (r"a_1 + a_2 + \cdots + a_n", "sum(a[i], (i, 1, n))"),
        (r"\max_{1 \le i \le n} a_{i+1}", "max(a[i + 1], (i, 1, n))"),
        (r"\int_0^\infty e^{-t} \,\mathrm{d}t + 1", "integral(e**(-t), (t, 0, oo)) + 1"),
        (r"\int_0^1 t + 1 \, dt", "integral(t + 1, (t, 0, 1))"),
        (r"\int_1^x \frac{dt}{t}", "integral(1/t, (t, 1, x))"),
        (r"\int_0^1 \int_0^s st \,dt\,ds", "integral(integral(s*t, (t, 0, s)), (s, 0, 1))"),
        (r"\sup_{t \in [0, b)} tx - f(t)", "sup(t*x - f(t), t in [0, b))"),
        (r"\inf_{\lambda > 0} \left\{ \lambda + 1 \right\}", "inf(lambda + 1, (lambda, 0, oo))"),
        (r"\sup_{t > 0} -t^2 + \exp -x", "sup(-1*t**2, (t, 0, oo)) + exp(-x)"),
        (r"\lim_{x \to 0^+} x \log x", 'limit(x*log(x), (x, 0, "+"))'),
        (r"\frac{d}{dx} x^2", "diff(x**2, x)"),
        (r"\begin{cases} x & \text{if } x > 0, \\ 0 & \text{otherwise}. \end{cases}", "if_else(x > 0, x, 0)"),
        (r"\mathbb{E} XY - \mathbb{E} X \mathbb{E} Y", "E[X*Y] - E[X]*E[Y]"),
        (r"\mathbb{E}|X|^p + \mathbb{E}(X - c)^2 + \mathbb{E}[X]^2", "E[abs(X)**p] + E[(X - c)**2] + E[X]**2"),
        (r"\mathbb{E}[|X| \mid Y, Z] + \operatorname{Var}(X)", "E[abs(X) | Y, Z] + Var(X)"),
        (r"\mathbb{E}_{x \sim P}[f(x)] - \mathbb{E}_Q[f]", "E[f(x), x ~ P] - E[f(x), x ~ Q]"),
        (r"\mathbb{E}_{x \sim Q} \frac{dP}{dQ}(x)", "E[density(P, Q)(x), x ~ Q]"),
        (r"\mathbb{E}_P[\log \frac{dP}{dQ} - e^f]", "E[log(density(P, Q)(x)) - e**f(x), x ~ P]"),
        (r"1{,}000 \max_{i \le n} a_i", "1000*max(a[i], (i, 1, n))"),
        (r"H^2(P, Q) + \mathcal{L}(X \to Y)", "hellinger2(P, Q) + leakage(X, Y)"),
        (r"\Pr(|X| > t | Y \ge 0, Z \ge 0)", "Pr(abs(X) > t | Y >= 0 and Z >= 0)"),
        (r"\mathbb{P}\{X > t \text{ or } Y > t\}", "Pr(X > t or Y > t)"),
        (r"P(A \cap B^c) + Q(A)", "P(A and not B) + Q(A)"),
        (r"\mathbb{1}\{X > 0\} + \mathbf{1}_{\{Y > 0\}}", "indicator(X > 0) + indicator(Y > 0)"),
        (r"I(X;Y|Z) + H(XY) + H(X \mid Y, Z)", "I(X; Y | Z) + H(X, Y) + H(X | Y, Z)"),
        (r"I(X; W^n) - H(W_i | W_1, \dots, W_{i-1})", "I(X; W[1:n]) - H(W[i] | W[1:i - 1])"),
        (r"D(P \| Q) + D_{\mathrm{KL}}(P || Q) + KL(Q, P)", "KL(P, Q) + KL(P, Q) + KL(Q, P)"),
        (r"D_\alpha(P \| Q) + \chi^2(P, Q) + I_\alpha(X; Y)", "renyi(alpha, P, Q) + chi2(P, Q) + sibson(alpha, X, Y)"),
        (r"\mathrm{KL}(\mathcal{Q} \| P^{})", "KL(Q, P)"),
        (r"D(P^{\otimes n} \| Q^n)", "KL(P**n, Q**n)"),
        (r"\operatorname*{ess\,sup}_{x \sim P} f(x)", "esssup(f(x), x ~ P)"),
        (r"1 + \operatorname{ess}\sup XY", "1 + esssup(X*Y)"),
        (r"f^{*-1}(y)", "legendre_inverse(f, oo, y)"),
        (r"\mathbb{E}_{x \sim P}[\mathbf{1}_A(x)]", "E[indicator(A(x)), x ~ P]"),
        (r"D(P_{XY} \| P_X \otimes P_Y)", "KL(law(X, Y), law(X)*law(Y))"),
        (r"\mathbb{E}_{P_X P_Y}[f(X + Y)]", "E[f(x + y), (x, y) ~ law(X)*law(Y)]"),
        (r"\frac{dP_{XY}}{dP_X P_Y}(x, y)", "density(law(X, Y), law(X)*law(Y))(x, y)"),
        (r"\prod_{i=1}^n a_i / \prod_{i=1}^n i", "product(a[i], (i, 1, n))/product(i, (i, 1, n))"),
        (r"x \in (0, 1]", "0 < x <= 1"),
        ("α² − x⁻¹ ≤ ∑_{i=1}^n 𝔼[Wᵢ]·β", "alpha**2 - x**(-1) <= sum(E[W[i]]*beta, (i, 1, n))"),
    ],
)
def test_reads(latex, plain):
    assert read_latex_term(latex, GIVEN) == read_term(plain, GIVEN)


@pytest.mark.parametrize(
    ("latex", "column", "words"),
    [
        (r"x + \foo{y}", 5, r"`\foo` is not defined"),
        (r"(x + y", 1, "not closed"),
        (r"x + y)", 6, "closes no bracket"),
        (r"x +", 3, "lacks an operand"),
        (r"\frac{x}", 1, "lacks an argument"),
        (r"g(x)", 1, "not a known function"),
        (r"x^10", 4, "side by side"),
        (r"1 + \nabla x", 5, "no meaning"),
        (r"\|x\|", 1, "no meaning"),
        (r"|2|x|-1|", 3, "two ways"),
        (r"1 + 3 + \dots + n", 9, "dots"),
        (r"\int_0^1 x", 1, "no `dx`"),
        (r"\mathbb{E}_X[XY]", 1, "only some"),
        (r"x + O(1)", 5, "asymptotic"),
        (r"n!!", 2, "no meaning"),
        ("(" * 20_000, 51, "nested"),
        (r"\sqrt" * 5000 + " x", 261, "nested"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refuses_at_the_symbol(latex, column, words):
    with pytest.raises(InputError) as caught:
        read_latex_term(latex, GIVEN)
    assert words in caught.value.message
    assert caught.value.place.column == column
