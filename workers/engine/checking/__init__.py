"""Checks a sentence against the source sentences that it cites."""
