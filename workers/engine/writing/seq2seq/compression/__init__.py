"""Stage two without a generator: a sentence is shortened by dropping clauses."""
