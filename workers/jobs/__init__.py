"""Taking jobs from the queue, and doing them."""
