"""Find texts that may mean the same, without comparing every two by a model."""
