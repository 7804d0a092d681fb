"""Play: a narrative game whose game master proposes each turn, and code keeps the books."""
