"""The systems of Conati, Pickens and Gohel, as scikit-learn estimators whose samples are pairs of texts.

>>> pairs = [("A dog ran home.", "A dog ran back home."), ("It rained.", "Prices rose.")]
>>> classifier = NgramOverlapClassifier(n=1, mean_of="all").fit(pairs, [1, 0])
>>> classifier.predict([("A dog ran.", "A dog ran off.")]).tolist()
[1]
"""

from .bert import PooledBertFeatures, TokenMeans, bert_system, pooled_bert_system
from .doc2vec import Doc2VecVectors, doc2vec_system
from .ngram import NgramOverlapClassifier
from .tfkld import TfKldVectors, tfkld_system

__all__ = [
    "Doc2VecVectors",
    "NgramOverlapClassifier",
    "PooledBertFeatures",
    "TfKldVectors",
    "TokenMeans",
    "bert_system",
    "doc2vec_system",
    "pooled_bert_system",
    "tfkld_system",
]
