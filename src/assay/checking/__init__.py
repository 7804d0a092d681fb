"""Check: the agents that test an article against its sources."""
