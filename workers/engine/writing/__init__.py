"""Stage two. A chat model writes through `writer.py`, and any other rewriter through `seq2seq/`."""
