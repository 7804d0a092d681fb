"""Results as files, and the audit of a bundle."""
