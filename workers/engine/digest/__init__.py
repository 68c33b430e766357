"""The steps before and after any method when there are several documents. See docs/methods.md."""
