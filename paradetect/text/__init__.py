"""Words, sentences, numbers and differences: strings in, spans out."""
