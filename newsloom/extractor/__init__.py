"""The cascade of extractors, bundles and their loading, and batches."""
