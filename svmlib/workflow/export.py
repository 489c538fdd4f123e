"""What a learner takes away: predictions for Excel, and a script that needs no svmlib."""

import os
from itertools import count
from pathlib import Path

import pandas as pd

from svmlib.tables import NewRows
from svmlib.tables.cells import fold, is_number, write_number
from svmlib.workflow.plan import MAX_CATEGORIES, split_columns
from svmlib.workflow.study import Study

_SCRIPT = '''\
"""Fit the chosen SVM on training_rows.csv, and print a prediction for each of new_rows.csv."""

from pathlib import Path

import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

label = {label!r}
numbers = {numbers!r}
categories = {categories!r}


def read(name):
    types = dict.fromkeys(numbers, float) | dict.fromkeys({texts}, object)
    path = Path(__file__).with_name(name)
    return pd.read_csv(path, dtype=types, na_values=[""], keep_default_na=False)


fill = SimpleImputer(strategy="median", keep_empty_features=True)
encode = OneHotEncoder(handle_unknown="ignore", max_categories={most}, sparse_output=False)
prepare = make_column_transformer(
    (make_pipeline(fill, StandardScaler()), numbers), (encode, categories)
)
model = make_pipeline(prepare, SVC({setting}, tol=1e-6))

train = read("training_rows.csv")
model.fit(train[numbers + categories], train[label])
print(*model.predict(read("new_rows.csv")), sep="\\n")
'''


def as_text(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    folded = fold(cell)
    is_formula = len(folded) > 1 and folded[0] in "=+-@" and not is_number(folded)
    return "'" + cell if is_formula else cell


def script(study: Study) -> str:
    """A plain scikit-learn program for the chosen model. It reads the files that `save` writes."""
    numbers, categories = split_columns(study.X)
    return _SCRIPT.format(
        label=as_text(study.y.name),
        numbers=list(map(as_text, numbers)),
        categories=list(map(as_text, categories)),
        texts="categories" if study.y.dtype.kind == "i" else "[label, *categories]",
        most=MAX_CATEGORIES,
        setting=", ".join(f"{name}={value!r}" for name, value in study.best_params.items()),
    )


def with_predictions(study: Study, new: NewRows) -> pd.DataFrame:
    """The new file's own columns, after a first column of predictions."""
    name = f"predicted {study.y.name}"
    while name in new.cells:
        name += " (new)"
    predicted = pd.Series(study.model.predict(new.X), name=name)
    return pd.concat([predicted, new.cells], axis=1)


def save(study: Study, new: NewRows | None, folder: str | os.PathLike[str]) -> Path:
    """Write predictions.csv, model.py and the script's two tables into a new folder.

    If `folder` exists, a number is added to its name: nothing is overwritten. Without `new` there
    are no predictions, and the script is given the test rows.
    """
    predictions = None if new is None else with_predictions(study, new)
    made = _new_folder(Path(folder).expanduser())
    if new is not None:
        # Where Excel writes semicolons, it expects them too.
        _write_csv(predictions, made / "predictions.csv", ";" if new.separator == ";" else ",")
    _write_csv(pd.concat([study.X, study.y], axis=1), made / "training_rows.csv")
    _write_csv(study.table.X.loc[study.test_rows] if new is None else new.X, made / "new_rows.csv")
    (made / "model.py").write_text(script(study), encoding="utf-8")
    return made


def _new_folder(wanted: Path) -> Path:
    wanted = wanted.resolve()
    names = (f"{wanted.name}_{n}" if n > 1 else wanted.name for n in count(1))
    folder = next(path for name in names if not (path := wanted.parent / name).exists())
    folder.mkdir(parents=True)
    return folder


def _write_csv(frame: pd.DataFrame, path: Path, separator: str = ",") -> None:
    safe = frame.rename(columns=as_text)
    for name in safe.select_dtypes(exclude="number"):
        cells = safe[name].astype(object)
        safe[name] = cells.map({cell: as_text(str(cell)) for cell in cells.dropna().unique()})
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    safe.to_csv(
        path,
        sep=separator,
        index=False,
        encoding="utf-8-sig",
        lineterminator="\r\n",
        float_format=write_number,
    )
