"""Great Expectations suites on snapshots, labels and the dataset. A failed one stops training."""
