"""The word tokenizers, and the paper's features of a pair."""
