"""Did this rewrite keep every fact? Each sentence of either text must follow from the other text."""
