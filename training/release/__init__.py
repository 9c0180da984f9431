"""From a new ranker and adapter to the bundle that serves, and back."""
