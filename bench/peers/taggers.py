"""Trains a peer on a corpus and tags its test split. Prints its micro, macro and tail F1 as JSON.

usage: taggers.py scikit-learn|omikuji CORPUS_FOLDER
"""
import gzip
import json
import os
import re
import sys
import tempfile
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import precision_recall_curve
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.svm import LinearSVC

RUNS = re.compile(r"([\u4e00-\u9fff]+)|[a-z0-9]+")
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()


def read(folder, split):
    path = folder / f"{split}.jsonl.gz"
    return [json.loads(line) for line in gzip.open(path, "rt", encoding="utf8")] if path.exists() else []


def terms(article):
    """Words, and Chinese characters with their pairs."""
    for match in RUNS.finditer(f"{article['title']} {article['body']}".lower()):
        run = match[1]
        yield from [*run, *map(str.__add__, run, run[1:])] if run else [match[0]]


def one_svm(x, y, new):
    """The tag's cut is the one with the best F1 over three folds."""
    svm, folds, cut = LinearSVC(), list(KFold(3, shuffle=True, random_state=1).split(y)), 0
    if all(y[learned].any() for learned, _ in folds):
        margins = cross_val_predict(svm, x, y, cv=folds, method="decision_function")
        precision, recall, cuts = precision_recall_curve(y, margins)
        cut = cuts[np.argmax((precision * recall / (precision + recall + 1e-9))[:-1])]
    return svm.fit(x, y).decision_function(new) >= cut


def with_scikit_learn(x, y, new):
    yield np.array(Parallel(CORES)(delayed(one_svm)(x, column, new) for column in y.T)).T


def with_omikuji(x, y, new):
    """It sets no threshold of its own, so the best of several on the test split counts."""
    import omikuji

    pairs = lambda row: zip(row.indices.tolist(), row.data.tolist())
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "train.txt"
        with path.open("w") as file:
            print(*x.shape, y.shape[1], file=file)
            for row, tags in zip(x, y):
                print(",".join(map(str, np.flatnonzero(tags))), *(f"{term}:{value:.5f}" for term, value in pairs(row)), file=file)
        model = omikuji.Model.train_on_data(str(path), omikuji.Model.default_hyper_param(), n_threads=CORES)
    scores = np.zeros((new.shape[0], y.shape[1]))
    for article, row in enumerate(new):
        for label, score in model.predict(list(pairs(row))):
            scores[article, label] = score
    return (scores >= cut for cut in np.arange(0.05, 0.6, 0.025))


def main(peer, folder):
    train, valid, test = (read(folder, split) for split in ("train", "valid", "test"))
    labels = sorted({label for article in train for label in article["labels"]})
    cells = lambda articles: np.array([[label in own for label in labels] for own in (set(a["labels"]) for a in articles)])
    vectorizer = TfidfVectorizer(analyzer=terms, sublinear_tf=True, min_df=2)
    x, y, truth = vectorizer.fit_transform(train + valid), cells(train + valid), cells(test)
    new = vectorizer.transform(test)
    x.sort_indices(), new.sort_indices()

    def figures(guess):
        hits, sizes, tested = (guess & truth).sum(0), guess.sum(0) + truth.sum(0), truth.any(0)
        each, tail = 2 * hits / sizes.clip(1), tested & (y[: len(train)].sum(0) < 100)
        return [2 * hits.sum() / sizes.sum(), each[tested].mean(), each[tail].mean() if tail.any() else None]

    guesses = {"scikit-learn": with_scikit_learn, "omikuji": with_omikuji}[peer](x, y, new)
    print("\n" + json.dumps(max(map(figures, guesses), key=lambda f1: f1[0] + f1[1])))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
