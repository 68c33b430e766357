"""What changed between two versions of a document. `compare.compare` is the way in, and needs no model.

Every word of each version ends in a pair of clauses or in a clause that has no partner. Pairs are
compared word by word and the rest is reported whole, so a bad pairing does not hide a change.
"""
