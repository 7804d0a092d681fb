"""Assay opens a text's citations and checks each claim against the source's own words."""
