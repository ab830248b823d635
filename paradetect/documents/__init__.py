"""Check documents against their sources: segment, match, align, report."""
