"""Fitting on pairs of documents and summaries."""
