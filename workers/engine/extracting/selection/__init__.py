"""Turns scores into a set of whole sentences that fits the budget. It scores nothing."""
