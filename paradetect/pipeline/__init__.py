"""The `paraphrase-detection` task: pairs in, verdicts out."""
