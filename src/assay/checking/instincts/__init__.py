"""The ten instincts that Hans Rosling described, found in a text's own wording."""
