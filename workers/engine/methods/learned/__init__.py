"""The methods that run a small trained network."""
