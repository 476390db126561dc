"""Hypotheses, a claim that follows from them, and a near miss that does not. The labels are model-labelled."""

V, M = "vector(x, y, z, d)", "matrix(A, B, C, d, d)"
F = f"{V}; f: vector(d) -> real"
K = "K: vector(d) -> event; convex_set(K)"
SEQ = "x: sequence(vector(d)); g: sequence(vector(d))"
GD = (
    "x: sequence(vector(d)); vector(u, d); f: vector(d) -> real; minimiser(u, f); smooth(f, L); L > 0; "
    "integer(k); k >= 0"
)
OGD = (
    f"{SEQ}; vector(u, d); {K}; f: sequence(vector(d) -> real); integer(T); T >= 1; eta > 0; u in K; x[1] in K; "
    "forall(t: integer, convex(f[t])); forall(t: integer, t >= 1, g[t] = grad(f[t], x[t])); "
    "forall(t: integer, t >= 1, x[t+1] = projection(K, x[t] - eta*g[t]))"
)
POTENTIAL = (
    "a: sequence(vector(d)); V: sequence(matrix(d, d)); lam > 0; L > 0; integer(n); n >= 1; V[0] = lam*identity(d); "
    "forall(t: integer, t >= 1, V[t] = V[t-1] + a[t]*transpose(a[t])); norm(a[t]) <= L"
)
R = "random_vector(X, Y, d); vector(m, d); matrix(A, S, d, d)"
NOISE = "g: random(sequence(vector(d))); integer(n); n >= 1"
SGD = f"{NOISE}; x: random(sequence(vector(d))); f: vector(d) -> real; smooth(f, L); eta > 0; integer(k); k >= 0"
TWO = "vector(a, b, d); matrix(S, R, d, d); pd(S); pd(R)"


def _pair(given, pattern, true, false):
    return given, pattern.replace("?", true), pattern.replace("?", false)


CLAIMS = [
    _pair(*row)
    for row in [
        (V, "norm(x - y)**2 = norm(x)**2 ? 2*inner(x, y) + norm(y)**2", "-", "+"),
        (V, "norm(x - y)? = norm(x)**2 - 2*inner(x, y) + norm(y)**2", "**2", ""),
        (V, "inner(x, y) ? norm(x)*norm(y)", "<=", ">="),
        (V, "abs(inner(x, y)) ? norm(x)*norm(y)", "<=", "="),
        (f"{V}; s > 0", "norm(x + y)**2 <= (1 + s)*norm(x)**2 + (1 + 1/?)*norm(y)**2", "s", "(2*s)"),
        (V, "norm(x + y + z)**2 <= ?*(norm(x)**2 + norm(y)**2 + norm(z)**2)", "3", "2"),
        (V, "norm(x, 1) <= ?*norm(x)", "sqrt(d)", "3/2"),
        (V, "inner(x, y) <= norm(x, ?)*norm(y, oo)", "1", "2"),
        (f"{V}; p > 1; q = p/(p - 1)", "inner(x, y) <= norm(x, p)*norm(y, ?)", "q", "p"),
        (f"{V}; dual_norms(N, D)", "inner(x, y) <= N(x)*?(y)", "D", "N"),
        (f"{V}; is_norm(N)", "N(x - y) >= N(x) ? N(y)", "-", "+"),
        (f"{V}; norm(x) = 1; norm(y) = 1; inner(x, y) = 0", "norm(x + y)**2 = ?", "2", "4"),
        (f"{V}; norm(x - y) <= r; norm(y) <= R", "norm(x) <= ?", "R + r", "max(R, r)"),
        (f"{V}; d >= 3; norm(x, oo) <= 1", "norm(x)**2 <= ?", "d", "d - 1"),
        (f"{V}; integer(n); d = n + 1", "trace(identity(d)) = ?", "n + 1", "n"),
        (f"{V}; forall(i: integer, x[i] >= 0); sum(x[i], (i, 1, d)) = 1", "norm(x)**2 ? 1", "<=", "="),
        (M, "trace(A*B*C) = trace(?)", "C*A*B", "B*A*C"),
        (M, "transpose(A*B) = ?", "transpose(B)*transpose(A)", "transpose(A)*transpose(B)"),
        (f"{M}; invertible(A); invertible(B)", "inverse(A*B) = ?", "inverse(B)*inverse(A)", "inverse(A)*inverse(B)"),
        (M, "det(c*A) = ?*det(A)", "c**d", "c"),
        (M, "norm(A*B) ? norm(A)*norm(B)", "<=", "="),
        (f"{M}; {V}", "norm(A*x) <= ?*norm(x)", "norm(A)", "abs(trace(A))"),
        (f"{M}; {V}; pd(A)", "det(A + x*transpose(x)) = det(A)*(1 + weighted_norm(x, ?)**2)", "inverse(A)", "A"),
        (
            f"{M}; {V}; invertible(A); c = inner(y, inverse(A)*x); 1 + c != 0",
            "inverse(A + x*transpose(y)) = inverse(A) ? inverse(A)*x*transpose(y)*inverse(A)/(1 + c)",
            "-",
            "+",
        ),
        (f"{M}; pd(A); loewner(A, B)", "loewner(?)", "inverse(B), inverse(A)", "inverse(A), inverse(B)"),
        (f"{M}; psd(A); loewner(A, B)", "loewner(?)", "sqrt(A), sqrt(B)", "A*A, B*B"),
        (f"{M}; psd(A); psd(B)", "trace(A*B) <= ?(A)*trace(B)", "lambda_max", "lambda_min"),
        (f"{M}; symmetric(A); symmetric(B)", "lambda_max(A + B) ? lambda_max(A) + lambda_max(B)", "<=", "="),
        (f"{M}; pd(A)", "log(det(A)) <= ?*log(trace(A)/d)", "d", "1"),
        (f"{M}; pd(A); pd(B)", "det(?) = det(B)/det(A)", "A**(-1/2)*B*A**(-1/2)", "A**(-1/2)*B"),
        (f"{M}; {V}; transpose(A)*A = identity(d)", "?", "norm(A*x) = norm(x)", "det(A) = 1"),
        (f"{M}; det(A) = 0", "? = 0", "det(A*B)", "trace(A)"),
        (f"{M}; symmetric(A); A*A = A", "? <= 1", "norm(A)", "trace(A)"),
        (
            f"{M}; {V}; 0 < mu; mu <= L; loewner(mu*identity(d), A); loewner(A, L*identity(d))",
            "norm(x - A*x/L) <= (1 - ?mu/L)*norm(x)",
            "",
            "2*",
        ),
        (
            f"{M}; pd(A); pd(B); C = A**(-1/2)*B*A**(-1/2) - identity(d); norm(C) <= eps; 0 < eps; eps < 1",
            "loewner(inverse(B), inverse(A)/(1 ? eps))",
            "-",
            "+",
        ),
        (
            "matrix(X, n, p); vector(b, p); matrix(S, p, p); S = transpose(X)*X; lam > 0",
            "inverse(S + lam*identity(p))*S*b - b = ?lam*inverse(S + lam*identity(p))*b",
            "-",
            "",
        ),
        (
            "matrix(H, m, n); matrix(C, n, n)",
            "trace(H*C*transpose(H)) = trace(?*C)",
            "transpose(H)*H",
            "2*transpose(H)*H",
        ),
        (f"{M}; rho = norm(identity(d) - B*A); rho < 1; {V}", "norm(x - B*A*x) <= ?*norm(x)", "rho", "rho**2"),
        (f"{F}; convex(f); differentiable(f)", "f(y) ? f(x) + inner(grad(f, x), y - x)", ">=", "<="),
        (f"{F}; smooth(f, L)", "f(y) <= f(x) + inner(grad(f, x), y - x) + L/?*norm(y - x)**2", "2", "4"),
        (f"{F}; smooth(f, L); L > 0", "f(x - grad(f, x)/L) <= f(x) - norm(grad(f, x))**2/(?L)", "2*", ""),
        (f"{F}; smooth(f, L)", "bregman(f, x, y) >= ?", "-L/2*norm(x - y)**2", "0"),
        (f"{F}; strongly_convex(f, mu); mu > 0; minimiser(z, f)", "f(x) - f(z) >= ?*norm(x - z)**2", "mu/2", "mu"),
        (
            f"{F}; convex(f); smooth(f, L); L > 0",
            "inner(grad(f, x) - grad(f, y), x - y) >= ?/L*norm(grad(f, x) - grad(f, y))**2",
            "1",
            "2",
        ),
        (f"{F}; lipschitz(f, G); subgradient(z, f, x)", "norm(z) <= ?", "G", "G/2"),
        (f"{F}; convex(f); minimiser(y, f); subgradient(z, f, x)", "inner(z, x - y) ? f(x) - f(y)", ">=", "<="),
        (f"{F}; convex(f); lipschitz(f, G); minimiser(y, f)", "f(x) - f(y) <= G*norm(x - y)?", "", "**2"),
        (f"{F}; convex(f)", "f((x + y)/2) <= (f(x) + f(y))/?", "2", "4"),
        (F, "f(x) - f(y) ? abs(f(x) - f(y))", "<=", "="),
        (
            f"{F}; forall((u: vector(d), v: vector(d)), norm(grad(f, u) - grad(f, v)) <= L*norm(u - v))",
            "bregman(f, x, y) <= L/?*norm(x - y)**2",
            "2",
            "3",
        ),
        (
            f"{F}; mu > 0; forall(v: vector(d), norm(grad(f, v))**2 >= 2*mu*(f(v) - f(z))); minimiser(z, f)",
            "f(x) - f(z) <= norm(grad(f, x))**2/(?*mu)",
            "2",
            "4",
        ),
        (f"{M}; {V}", "grad((v: vector(d) -> norm(A*v - y)**2), x) = 2*?*(A*x - y)", "transpose(A)", "A"),
        (f"{M}; {V}", "hessian((v: vector(d) -> inner(v, A*v)), x) = ?", "A + transpose(A)", "2*A"),
        (V, "grad((v: vector(d) -> log(1 + exp(inner(y, v)))), x) = y/(1 + exp(?inner(y, x)))", "-", ""),
        (f"{M}; {F}; psd(A); forall(v: vector(d), f(v) = inner(v, A*v))", "smooth(f, ?*norm(A))", "3", "1"),
        (f"{V}; {K}", "norm(projection(K, x) - projection(K, y)) ? norm(x - y)", "<=", "="),
        (f"{V}; {K}; y in K", "inner(x - projection(K, x), y - projection(K, x)) ? 0", "<=", ">="),
        (
            f"{F}; {K}; convex(f); differentiable(f); minimiser(x, f, K); y in K",
            "inner(grad(f, x), y - x) ? 0",
            ">=",
            "=",
        ),
        (
            f"{V}; {K}; x in K; y in K; forall((u: vector(d), v: vector(d)), u in K and v in K, norm(u - v) <= D)",
            "norm(x - y)**2 <= ?",
            "D**2",
            "D**2/2",
        ),
        (
            f"{V}; C: vector(d) -> vector(d); 0 < q; q < 1; "
            "forall(v: vector(d), norm(v - C(v))**2 <= (1 - q)*norm(v)**2)",
            "norm(x - C(x)) <= ?*norm(x)",
            "sqrt(1 - q)",
            "(1 - q)",
        ),
        (
            f"{GD}; strongly_convex(f, mu); mu > 0; forall(t: integer, t >= 0, x[t+1] = x[t] - grad(f, x[t])/L)",
            "norm(x[k] - u)**2 <= (1 - mu/L)**?*norm(x[0] - u)**2",
            "k",
            "(3*k)",
        ),
        (
            f"{GD}; convex(f); eta > 0; eta <= 1/L; x[t+1] = x[t] - eta*grad(f, x[t])",
            "f(x[k+1]) <= f(x[k]) - ?*norm(grad(f, x[k]))**2",
            "eta/2",
            "eta",
        ),
        (
            f"{SEQ}; vector(u, d); integer(k); eta > 0; x[t+1] = x[t] - eta*g[t]; norm(g[t]) <= G",
            "norm(x[k+1] - u)**2 <= norm(x[k] - u)**2 - 2*eta*inner(g[k], x[k] - u) + ?*G**2",
            "eta**2",
            "eta",
        ),
        (
            f"{SEQ}; vector(u, d); f: vector(d) -> real; convex(f); lipschitz(f, G); minimiser(u, f); integer(k); "
            "eta > 0; subgradient(g[t], f, x[t]); x[t+1] = x[t] - eta*g[t]",
            "norm(x[k+1] - u)**2 <= norm(x[k] - u)**2 - ?*eta*(f(x[k]) - f(u)) + eta**2*G**2",
            "2",
            "4",
        ),
        (
            f"{SEQ}; sequence(a); 0 < b; b < 1; a[t] > 0; integer(k); k >= 2; x[t] = b*x[t-1] + a[t]*g[t]",
            "x[k] = a[k]*g[k] + b*a[k-1]*g[k-1] + ?",
            "b**2*x[k-2]",
            "b*x[k-1]",
        ),
        (
            f"{SEQ}; matrix(M, P, d, d); integer(n); n >= 1; forall(t: integer, t >= 0, x[t+1] = M*x[t] - P*g[t])",
            "x[n] = M**n*x[0] - sum(?*g[k], (k, 0, n - 1))",
            "M**(n - 1 - k)*P",
            "P*M**(n - 1 - k)",
        ),
        (
            f"{OGD}; forall(t: integer, t >= 1, norm(g[t]) <= G)",
            "sum(f[t](x[t]) - f[t](u), (t, 1, T)) <= norm(x[1] - u)**2/(2*eta) + eta*G**2*T/?",
            "2",
            "8",
        ),
        (OGD, "norm(x[T+1] - u) ? norm(x[T] - eta*g[T] - u)", "<=", "="),
        (POTENTIAL, "det(V[n]) = det(V[n-1])*(1 + weighted_norm(a[n], inverse(V[?]))**2)", "n-1", "n"),
        (POTENTIAL, "log(det(V[n])/lam**d) <= ?*log(1 + n*L**2/(d*lam))", "d", "1"),
        (
            f"{SEQ}; vector(u, d); norm(u) = 1; c > 0; integer(n); n >= 1; x[0] = 0; "
            "forall(t: integer, 1 <= t and t <= n, x[t] = x[t-1] + g[t]); "
            "forall(t: integer, 1 <= t and t <= n, inner(u, g[t]) >= c)",
            "norm(x[n]) >= ?*c",
            "n",
            "n**2",
        ),
        (
            f"{GD}; y: sequence(vector(d)); 0 < b; b < 1; y[t+1] = x[t] - grad(f, x[t])/(2*L); "
            "x[t+1] = y[t+1] + b*(y[t+1] - y[t])",
            "x[k+1] - y[k+1] = b*(y[k+1] ? y[k])",
            "-",
            "+",
        ),
        (f"{R}; E[X] = m; covariance(X) = S", "E[inner(X, A*X)] = trace(A*S) ? inner(m, A*m)", "+", "-"),
        (f"{R}; E[X] = 0; s > 0; covariance(X) = s*identity(d)", "E[norm(A*X)**2] = s*?(A)**2", "frobenius", "norm"),
        (R, "covariance(A*X) = A*covariance(X)*?", "transpose(A)", "A"),
        (R, "E[norm(X - E[X])**2] = E[norm(X)**2] ? norm(E[X])**2", "-", "+"),
        (f"{R}; independent(X, Y); E[X] = 0", "E[norm(X + Y)**2] = E[norm(X)**2] ? E[norm(Y)**2]", "+", "-"),
        (f"{R}; E[X] = 0; E[Y] = 0", "E[norm(X + Y)**2] <= ?*(E[norm(X)**2] + E[norm(Y)**2])", "2", "1"),
        (f"{R}; norm(X) <= G", "norm(E[X]) <= ?", "G", "G/2"),
        (f"{R}; E[X | Y] = Y", "E[norm(X)**2] = E[norm(Y)**2] ? E[norm(X - Y)**2]", "+", "-"),
        (
            f"{R}; f: vector(d) -> real; smooth(f, L); E[X] = grad(f, m); E[norm(X - grad(f, m))**2] <= v; eta > 0",
            "E[f(m - eta*X)] <= f(m) - (eta - L*eta**2/2)*norm(grad(f, m))**2 + L*eta**2*v/?",
            "2",
            "4",
        ),
        (f"{R}; psd(S); X ~ normal(m, S)", "E[norm(X)**2] = norm(m)**2 + trace(?)", "S", "S*S"),
        (f"{R}; X ~ normal(0, identity(d))", "E[norm(X)**4] = d*(d + ?)", "2", "1"),
        (f"{R}; pd(S); X ~ normal(m, S)", "E[weighted_norm(X - m, ?)**2] = d", "inverse(S)", "S"),
        (f"{R}; vector(u, d); psd(S); X ~ normal(0, S)", "E[exp(inner(u, X))] = exp(inner(u, S*u)/?)", "2", "4"),
        (
            TWO,
            "KL(normal(a, S), normal(b, R)) = (log(?) - d + trace(inverse(R)*S) + inner(a - b, inverse(R)*(a - b)))/2",
            "det(R)/det(S)",
            "det(S)/det(R)",
        ),
        (
            "vector(a, b, d); s > 0; r > 1",
            "renyi(r, normal(a, s**2*identity(d)), normal(b, s**2*identity(d))) = ?*norm(a - b)**2/(2*s**2)",
            "r",
            "(r - 1)",
        ),
        (
            f"{SGD}; forall(t: integer, t >= 0, x[t+1] = x[t] - eta*g[t]); "
            "forall(t: integer, t >= 0, E[g[t] | x[t]] = grad(f, x[t])); "
            "forall(t: integer, t >= 0, E[norm(g[t] - grad(f, x[t]))**2] <= v)",
            "E[f(x[k+1])] <= E[f(x[k])] - (eta - L*eta**2/2)*E[norm(grad(f, x[k]))**2] + L*eta**2*v/?",
            "2",
            "4",
        ),
        (
            f"{SGD}; x[t+1] = x[t] - eta*g[t]; E[g[t] | x[t]] = grad(f, x[t])",
            "E[norm(x[k+1])**2] = E[norm(x[k])**2] - ?*eta*E[inner(grad(f, x[k]), x[k])] + eta**2*E[norm(g[k])**2]",
            "2",
            "1",
        ),
        (
            f"{NOISE}; forall(t: integer, 1 <= t and t <= n, E[g[t] | g[1:t-1]] = 0)",
            "E[norm(sum(g[t], (t, 1, n)))**2] = ?sum(E[norm(g[t])**2], (t, 1, n))",
            "",
            "n*",
        ),
        (
            f"{NOISE}; iid(g, n); vector(m, d); E[g[1]] = m",
            "E[norm(sum(g[t], (t, 1, n))/n - m)**2] = E[norm(g[1] - m)**2]/?",
            "n",
            "n**2",
        ),
        (f"{NOISE}; norm(g[t]) <= G", "E[norm(sum(g[t], (t, 1, n)))] <= ?*G", "n", "sqrt(n)"),
        (f"{NOISE}; E[g[t]] = 0; E[norm(g[t])**2] <= v", "E[norm(g[1] + g[2])**2] <= ?*v", "4", "2"),
        ("random_matrix(M, d, d); psd(M)", "lambda_max(E[M]) ? E[lambda_max(M)]", "<=", ">="),
        ("random_matrix(M, d, d); vector(x, d); E[M] = identity(d)", "E[norm(M*x)**2] ? norm(x)**2", ">=", "="),
        (f"{R}; pd(S); E[X*transpose(X)] = S", "E[inner(X, inverse(S)*X)] = ?", "d", "1"),
        (f"{R}; t > 0", "Pr(norm(X) >= t) <= E[norm(X)**2]/?", "t**2", "(2*t**2)"),
        (
            f"{R}; s > 0; X ~ normal(0, s*identity(d)); Y ~ normal(m, identity(d)); independent(X, Y)",
            "covariance(X + Y) = (1 + ?)*identity(d)",
            "s",
            "s**2",
        ),
        (
            f"{R}; random_vector(Z, d); Z = A*X + m; E[X] = 0; covariance(X) = identity(d)",
            "covariance(Z) = ?",
            "A*transpose(A)",
            "transpose(A)*A",
        ),
        (
            "matrix(X, n, p); vector(b, p); random_vector(w, n); E[w] = 0; covariance(w) = s**2*identity(n); "
            "invertible(transpose(X)*X)",
            "covariance(inverse(transpose(X)*X)*transpose(X)*(X*b + w)) = ?*inverse(transpose(X)*X)",
            "s**2",
            "s",
        ),
        (
            "z: sequence(vector(d)); sequence(r); vector(w, d); integer(m); m >= 1",
            "grad((v: vector(d) -> sum((r[k] - inner(z[k], v))**2, (k, 1, m))), w) = "
            "?2*sum((r[k] - inner(z[k], w))*z[k], (k, 1, m))",
            "-",
            "",
        ),
        (
            f"{SEQ}; sequence(y); vector(u, d); norm(u) = 1; c > 0; integer(n); n >= 1; x[0] = 0; norm(g[t]) <= R; "
            "forall(t: integer, 1 <= t and t <= n, y[t] = 1 or y[t] = -1); "
            "forall(t: integer, 1 <= t and t <= n, x[t] = x[t-1] + y[t]*g[t]); "
            "forall(t: integer, 1 <= t and t <= n, y[t]*inner(x[t-1], g[t]) <= 0); "
            "forall(t: integer, 1 <= t and t <= n, y[t]*inner(u, g[t]) >= c)",
            "norm(x[n])**2 <= ?*R**2",
            "n",
            "1",
        ),
        (
            f"{SEQ}; C: vector(d) -> vector(d); 0 < q; q < 1; c > 0; integer(k); k >= 0; norm(g[t]) <= G; x[0] = 0; "
            "forall(v: vector(d), norm(v - C(v))**2 <= (1 - q)*norm(v)**2); "
            "forall(t: integer, t >= 0, x[t+1] = x[t] + c*g[t] - C(x[t] + c*g[t]))",
            "norm(x[k+1])**2 <= (1 - q)*((1 + q/2)*norm(x[k])**2 + (1 + ?)*c**2*G**2)",
            "2/q",
            "q/2",
        ),
        (
            f"{SEQ}; sequence(h); vector(u, d); integer(n); n >= 1; forall(t: integer, t >= 1, h[t] = 1/sqrt(t)); "
            "forall(t: integer, t >= 1, x[t+1] = x[t] - h[t]*g[t])",
            "norm(x[n+1] - x[n])**2 = norm(g[n])**2/?",
            "n",
            "sqrt(n)",
        ),
        (
            f"{GD}; convex(f); sequence(r); r[t] = f(x[t]) - f(u); "
            "forall(t: integer, t >= 0, x[t+1] = x[t] - grad(f, x[t])/L)",
            "r[k+1] <= r[k] - norm(grad(f, x[k]))**2/(?L)",
            "2*",
            "",
        ),
        (
            f"{GD}; convex(f); k >= 1; x[t+1] = x[t] - grad(f, x[t])/L",
            "f(x[k]) - f(u) <= L*norm(x[0] - u)**2/(?*k)",
            "2",
            "20",
        ),
        (
            f"{SEQ}; integer(n); n >= 1; eta > 0; x[t] = -eta*sum(g[s], (s, 1, t - 1))",
            "x[n+1] = x[n] - eta*g[?]",
            "n",
            "n+1",
        ),
        (
            f"{F}; h: vector(d) -> real; convex(f); strongly_convex(h, mu); mu > 0; "
            "minimiser(x, (v: vector(d) -> f(v) + h(v)))",
            "f(y) + h(y) >= f(x) + h(x) + ?*norm(x - y)**2",
            "mu/2",
            "mu",
        ),
        (
            f"{F}; convex(f); s > 0; minimiser(y, (v: vector(d) -> f(v) + norm(v - x)**2/(2*s)))",
            "subgradient((x - y)?s, f, y)",
            "/",
            "*",
        ),
        (
            f"{F}; differentiable(f)",
            "bregman(f, x, z) = bregman(f, x, y) + bregman(f, y, z) ? inner(grad(f, y) - grad(f, z), x - y)",
            "+",
            "-",
        ),
        (
            f"{F}; h: vector(d) -> real; smooth(f, a); smooth(h, b)",
            "smooth((v: vector(d) -> f(v) + h(v)), ?)",
            "a + b",
            "max(a, b)",
        ),
        (f"{F}; strongly_convex(f, mu); smooth(f, L)", "mu ? L", "<=", "<"),
        (f"{F}; matrix(A, d, d); smooth(f, L)", "smooth((v: vector(d) -> f(A*v)), L*norm(A)?)", "**2", ""),
        (
            f"{F}; forall(v: vector(d), f(v) >= m); smooth(f, L); L > 0",
            "norm(grad(f, x))**2 <= ?*L*(f(x) - m)",
            "2",
            "1",
        ),
        (f"{F}; forall(v: vector(d), norm(grad(f, v)) <= G)", "f(x) - f(y) <= G*norm(x - y)?", "", "/2"),
        (
            f"{F}; forall((u: vector(d), v: vector(d)), f(v) >= f(u) + inner(grad(f, u), v - u) + mu/2*norm(v - u)**2)",
            "inner(grad(f, x) - grad(f, y), x - y) >= ?*mu*norm(x - y)**2",
            "1",
            "2",
        ),
        (
            f"{V}; T: vector(d) -> vector(d); 0 < c; c < 1; T(y) = y; "
            "forall((u: vector(d), v: vector(d)), norm(T(u) - T(v)) <= c*norm(u - v))",
            "norm(x - y) <= norm(T(x) - x)/(1 ? c)",
            "-",
            "+",
        ),
        (
            f"{V}; {K}; f: vector(d) -> real; convex(f); x in K; y in K; "
            "forall(v: vector(d), v in K, norm(grad(f, v)) <= G)",
            "f(x) - f(y) <= G*norm(x - y)?",
            "",
            "/2",
        ),
        (
            f"{V}; r > 0; norm(x) > r",
            "projection((v: vector(d) -> norm(v) <= r), x) = r*x/norm(x)?",
            "",
            "**2",
        ),
        (V, "grad((v: vector(d) -> log(sum(exp(v[i]), (i, 1, d)))), x)[1] ? 1", "<=", "<"),
        (f"{V}; x != 0", "grad((v: vector(d) -> norm(v)), x) = x/norm(x)?", "", "**2"),
        (f"{M}; {V}; symmetric(A); A*x = c*x; x != 0", "c <= ?(A)", "lambda_max", "lambda_min"),
        (f"{M}; A*B = B*A", "(A + B)**2 = A**2 + ?A*B + B**2", "2*", ""),
        (f"{M}; psd(A); trace(A) = 1", "trace(A*A) ? 1", "<=", "="),
        (f"{M}; transpose(A) = -A; {V}", "? = 0", "inner(x, A*x)", "inner(x, A*y)"),
        (f"{M}; {V}; symmetric(A); lambda_min(A) >= c; c > 0", "norm(inverse(A)*x) <= norm(x)/?", "c", "c**2"),
        (f"{M}; {V}; pd(A)", "inner(x, y) <= weighted_norm(x, A)*weighted_norm(y, ?)", "inverse(A)", "A"),
        (
            f"{M}; {V}; pd(A); h = inner(x, inverse(A)*x); h < 1",
            "inner(x, inverse(A - x*transpose(x))*x) = h/(1 ? h)",
            "-",
            "+",
        ),
        (
            f"{SEQ}; vector(u, d); integer(n); n >= 0; r > 0; norm(x[t+1] - u)**2 <= r*norm(x[t] - u)**2",
            "norm(x[n] - u)**2 <= r**?*norm(x[0] - u)**2",
            "n",
            "(2*n)",
        ),
        (
            f"{SEQ}; vector(u, d); integer(n); n >= 1; c > 0; x[0] = 0; "
            "forall(t: integer, t >= 1, inner(x[t], u) >= inner(x[t-1], u) + c)",
            "inner(x[n], u) >= ?*c",
            "n",
            "(n + 1)",
        ),
        (
            f"{SEQ}; integer(n); n >= 1; x[0] = 0; "
            "forall(t: integer, 1 <= t and t <= n, norm(x[t])**2 <= norm(x[t-1])**2 + R**2)",
            "norm(x[n])**2 <= ?R**2",
            "n*",
            "",
        ),
        (
            f"{GD}; eta > 0; x[t+1] = x[t] - eta*grad(f, x[t]); f(x[t+1]) <= f(x[t]) - eta/2*norm(grad(f, x[t]))**2",
            "sum(norm(grad(f, x[t]))**2, (t, 0, k)) <= ?*(f(x[0]) - f(u))/eta",
            "2",
            "1",
        ),
        (f"{OGD}; x[t] in K", "inner(x[T] - eta*g[T] - x[T+1], x[T] - x[T+1]) ? 0", "<=", ">="),
        (
            "finite_set(S); h: real -> vector(d); vector(y, d); forall(s in S, norm(h(s)) <= 1)",
            "max(inner(h(s), y), s in S) <= norm(y)?",
            "",
            "/2",
        ),
        ("S: finite_set(vector(d)); vector(x, y, d); x in S", "inner(x, y) ? max(inner(s, y), s in S)", "<=", "="),
        (
            "S: finite_set(vector(d)); vector(y, d); forall(s in S, norm(s) <= r)",
            "max(inner(s, y), s in S) <= r*norm(y)?",
            "",
            "/2",
        ),
        (
            "space(Z); l: vector(d) -> Z -> real; P: law(Z); vector(x, y, d); "
            "forall(z: Z, lipschitz((w: vector(d) -> l(w, z)), G))",
            "E[l(x, z) - l(y, z), z ~ P] <= G*norm(x - y)?",
            "",
            "/2",
        ),
        (
            "A: sequence(matrix(d, d)); B: sequence(matrix(d, d)); P: sequence(matrix(d, d)) -> real",
            "P((i: integer -> A[i]*B[i] + A[i])) = P((i: integer -> A[i] + ?))",
            "A[i]*B[i]",
            "B[i]*A[i]",
        ),
        (f"{F}; finite(grad(f, x)); finite(grad(f, y))", "norm(grad(f, x) - grad(f, y)) >= ?*norm(x - y)", "0", "L"),
        (
            "space(Z); l: vector(d) -> Z -> real; P: law(Z); vector(x, d)",
            "E[l(x, z), z ~ P]**2 ? E[l(x, z)**2, z ~ P]",
            "<=",
            "=",
        ),
        (f"{V}; norm(x)**2 = 2; norm(y) = 1", "norm(x - y) <= ?", "3", "1"),
        (f"{V}; {K}; forall(v: vector(d), iff(v in K, norm(v) <= 1)); x in K", "norm(x) <= ?", "1", "1/2"),
        (f"{V}; forall(v: vector(d), norm(v) <= 1, inner(x, v) <= r)", "norm(x, oo) <= r?", "", "/2"),
        (f"{R}; X ~ normal(0, identity(d))", "Pr(norm(X)**2 > 4*d) <= 1/?", "4", "40"),
        ("matrix(A, m, k); matrix(B, k, n)", "frobenius(A*B) <= norm(A)*?(B)", "frobenius", "norm"),
        ("vector(x, 3); matrix(A, 2, 3)", "frobenius(A)**2 <= ?*norm(A)**2", "2", "3/2"),
        (f"{V}; d >= 6", "norm(x, 1)**2 <= ?*norm(x)**2", "d", "4"),
        ("vector(x, m); vector(y, d); d = m + 1", "trace(identity(d)) - trace(identity(m)) = ?", "1", "0"),
    ]
]
