"""Getting pages from the web, within the guard and the limits."""
