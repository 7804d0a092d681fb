"""The `assay` command: parse, call, render."""
