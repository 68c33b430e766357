"""Stage two: what the rewriter is given, and how its sentences are tied to their sources."""
