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


def likeness_profiles(vectors: np.ndarray) -> np.ndarray:
    """For each vector of length one, its cosines with all of them.

    Most of a sentence's vector is peculiar to it, and would spread a subject's sentences over the second component.
    Its cosines keep only what it shares with the others.
    """
    cosines = vectors @ vectors.T
    # Each has the cosine 1 with itself alone, which is as peculiar. Its nearest neighbour's takes that place.
    np.fill_diagonal(cosines, -1)
    np.fill_diagonal(cosines, cosines.max(axis=1))
    return cosines
