"""Fits the networks in `scoring/`: a user's own for `extract`, or the shipped ones."""
