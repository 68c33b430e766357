"""Scores the production pipeline against reference summaries."""
