"""Defaults that the library uses and `--help` shows. This module imports nothing, so that help is quick."""

# The sentence encoder that finds the candidates for the pair model to verify.
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# How many of its most similar rows a row is verified against.
CANDIDATES = 3
# A little above the models' 0.5: a wrong merge loses a row, and a missed one only leaves it.
DUPLICATE_THRESHOLD = 0.55
# The scores are shifted to fit it, on real queries: see `python -m benchmarks.matching`.
MATCH_THRESHOLD = 0.2
# A wrong hit costs more than a miss.
CACHE_THRESHOLD = 0.8
# A sentence is a finding of `compare` if the probability that the other text supports it is below this.
# The scores are shifted to fit it, on real edits and revisions: see `python -m benchmarks.compare`.
COMPARE_THRESHOLD = 0.5
# How many beginnings of a translation the search keeps at each word.
BEAMS = 5
