"""The job queue as database rows, which the site and the workers share."""
