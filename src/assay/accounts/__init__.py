"""Who may use a shared server, and how much."""
