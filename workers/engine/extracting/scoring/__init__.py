"""Gives numbers to sentences and words, by fitted models or by plain statistics. It chooses nothing."""
