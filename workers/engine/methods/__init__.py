"""One module for each method of the catalog, with `summarize(task) -> Summary`."""
