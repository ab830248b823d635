"""What the recipes learn from: corpora, mixes, minimal pairs and word vectors."""
