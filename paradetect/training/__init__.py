"""Recipes, corpora and metrics."""
