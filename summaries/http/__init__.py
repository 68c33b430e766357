"""What handles a request before or after its view: large bodies, uploads and limits."""
