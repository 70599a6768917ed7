"""Games side by side: their bet modes against the base game, and the set that holds them."""
