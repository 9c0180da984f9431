"""Site files, and the rules in them."""
