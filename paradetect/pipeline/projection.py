"""Sentences in two dimensions, by PCA of their vectors."""

import numpy as np
import torch
from sklearn.decomposition import PCA

from ..errors import InputError
from .task import ParaphraseDetectionPipeline
from .tokenizer_lock import lock_of


def project(detect: ParaphraseDetectionPipeline, sentences: list[str]) -> tuple[np.ndarray, float]:
    """What `principal_components` gives for the vectors of a Siamese or GRU encoder."""
    with lock_of(detect.tokenizer):
        inputs = detect.tokenizer(sentences, padding=True, return_tensors="pt").to(detect.device)
    with torch.no_grad():
        # Unit length, because the models compare directions.
        vectors = torch.nn.functional.normalize(detect.model(**inputs).pooler_output).cpu().double().numpy()
    return principal_components(vectors)


def principal_components(vectors: np.ndarray) -> tuple[np.ndarray, float]:
    """Each vector's two principal components, and the share of the variance that they hold."""
    if np.ptp(vectors, axis=0).max() < 1e-6:
        raise InputError("The encoder sees no difference between these sentences: add some other English ones.")
    pca = PCA(n_components=2, svd_solver="full")
    return pca.fit_transform(vectors), float(pca.explained_variance_ratio_.sum())
