"""Summaries as files whose citations can be followed without this site."""
