"""Which entry of a list answers this query, if any?"""
