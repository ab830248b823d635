"""Model cards, uploads, and the export of the models' code."""
