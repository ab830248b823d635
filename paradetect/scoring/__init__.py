"""Do these two sentences say the same? Scoring a table, and measuring a model."""
