"""Turns documents into what every later step is given: sentences, their setting and their vectors."""
