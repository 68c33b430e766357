"""What is done before and after any method when there are several sources. See docs/digests.md."""
