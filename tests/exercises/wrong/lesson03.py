def is_feasible(body):
    return f"def is_feasible(X, y, w, b, xi):\n    m = y * (X @ w + b)\n    return {body}"


def hard_margin(floor, result):
    return f"""
def hard_margin(X, y):
    w, b, xi = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable(len(y), nonneg=True)
    objective = cp.Minimize(cp.sum_squares(w) / 2 + cp.sum(xi))
    cp.Problem(objective, [cp.multiply(y, X @ w + b) >= {floor}]).solve()
    return {result}
"""


WRONG = {
    "3.1": {
        "answer = [0.2, 4]": "stays at 0",
        "answer = [0.5, 0.5]": "slack is cheap",
        "answer = [0.1, 0.5]": "factor of 2",
    },
    "3.2": {
        is_feasible("all(m >= 1 - xi)"): "second constraint",
        is_feasible("all(m > 1 - xi) and all(xi >= 0)"): "equality",
        is_feasible("all(xi == np.maximum(0, 1 - m))"): "still feasible",
        is_feasible("(m >= 1 - xi) & (xi >= 0)"): "np.all",
    },
    "3.3": {
        hard_margin("1 - xi", "w.value, b.value"): "soft margin",
        hard_margin("1", "w.value"): "Return both",
        hard_margin("0", "w.value, b.value"): "smallest input",
        hard_margin("1", "w, b"): "smallest input",
    },
    "3.4": {'answer = "a"': "stays convex", 'answer = "b"': "on any data"},
}
