"""From snapshots and labels to datasets, trained models and their promotion."""
