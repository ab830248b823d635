"""The classifiers that the report puts on the outer product of two sentence vectors. It gives no search spaces."""

import numpy as np
from scipy.stats import randint
from sklearn.base import BaseEstimator
from sklearn.decomposition import TruncatedSVD
from sklearn.ensemble import (
    AdaBoostClassifier,
    ExtraTreesClassifier,
    GradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, RandomizedSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from ...errors import InputError

COMPONENTS = 100
_FORESTS = {"extra_trees": ExtraTreesClassifier, "random_forest": RandomForestClassifier}
_FOREST_SPACE = {"max_depth": [8, 16, None], "min_samples_leaf": randint(1, 10), "max_features": ["sqrt", "log2"]}


def outer_product(vectors: np.ndarray) -> np.ndarray:
    """(pairs, 2, width) -> (pairs, width * width)"""
    return np.einsum("pi,pj->pij", vectors[:, 0], vectors[:, 1]).reshape(len(vectors), -1)


def searched_linear(name: str) -> GridSearchCV:
    model = LinearSVC(dual=False) if name == "svm" else LogisticRegression(max_iter=2000)
    return GridSearchCV(model, {"C": np.logspace(-4, 1, 6)}, cv=5)


def classifier(name: str, seed: int = 0) -> BaseEstimator:
    """The linear ones get scaled and reduced features; the trees get them as they are."""
    if name in ("svm", "logistic"):
        return make_pipeline(StandardScaler(), TruncatedSVD(COMPONENTS, random_state=seed), searched_linear(name))
    if name in _FORESTS:
        forest = _FORESTS[name](random_state=seed, n_jobs=-1)
        return RandomizedSearchCV(forest, _FOREST_SPACE, n_iter=4, cv=3, random_state=seed)
    if name == "adaboost":
        return AdaBoostClassifier(DecisionTreeClassifier(max_depth=1, max_features="sqrt"), random_state=seed)
    if name == "gradient_boosting":
        return GradientBoostingClassifier(max_features="sqrt", random_state=seed)
    names = ", ".join(["svm", "logistic", *_FORESTS, "adaboost", "gradient_boosting"])
    raise InputError(f"There is no classifier {name!r}: choose from {names}.")
