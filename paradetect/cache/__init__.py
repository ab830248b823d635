"""Built folders and kept results. Importing this needs neither torch nor transformers."""
