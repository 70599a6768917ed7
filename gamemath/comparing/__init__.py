"""Games side by side: their figures, their bet modes, and the set that holds them."""
