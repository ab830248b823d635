"""The one judge of pairs: its rules, its models, and where they run."""
