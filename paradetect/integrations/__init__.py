"""Thin modules that plug paradetect into other tools. Each needs the extra of its name."""
