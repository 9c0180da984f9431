"""Learning the record finder's weights, and measuring them on sites that they have not seen."""
