"""One lexicon for each language."""
