"""Runs a method for a purpose: under a style's headings, by theme, or on a focus."""
