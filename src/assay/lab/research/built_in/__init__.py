"""The built-in brain. It writes by choosing, ordering and grouping the sources' own sentences."""
