"""De-duplicate texts by meaning: retrieve, verify, group."""
