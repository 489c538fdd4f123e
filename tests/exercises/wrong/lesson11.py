def nested(body):
    return f"def nested_from_tables(inner, outer):\n    return {body}"


LAST_WINS = "np.mean([o[np.flatnonzero(i == i.max())[-1]] for i, o in zip(inner, outer)])"

WRONG = {
    "11.1": {
        "answer = [0.575, 0.575]": "does not carry over",
        "answer = [0.5, 0.5]": "highest of three",
        "answer = [0.6, 0.5]": "all three",
    },
    "11.2": {
        nested("outer.max(axis=1).mean()"): "outer scores chose",
        nested("max(outer.mean(axis=0))"): "outer scores chose",
        nested("inner.max(axis=1).mean()"): "winners' inner scores",
        nested("outer.mean(axis=0)[inner.mean(axis=0).argmax()]"): "in each row",
        nested(LAST_WINS): "take the first",
        nested("[o[i.argmax()] for i, o in zip(inner, outer)]"): "their mean",
    },
    "11.3": {'answer = "b"': "However many", 'answer = "c"': "right place"},
}
