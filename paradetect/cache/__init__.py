"""Built folders and kept results."""
