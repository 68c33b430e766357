"""Scoring sentences, and choosing a set of them to fit a budget."""
