"""Numbers, dates and word classes, which the site and the engine both read in a text."""
