"""How a team does its five rounds, and how code checks each of them."""
