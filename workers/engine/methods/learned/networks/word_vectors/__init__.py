"""CBOW vectors of (word, part of speech) pairs, and sentence vectors made from them."""
