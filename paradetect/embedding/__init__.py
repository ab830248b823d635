"""The sentence encoder and the neighbour search."""
