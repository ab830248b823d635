"""Text normalisation and the word tokenizers."""
