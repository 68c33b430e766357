"""Stage one: scores the source's sentences, and chooses among them."""
