"""A game's maths, rebuilt from its recorded rounds. `model.rebuild` runs every step."""
