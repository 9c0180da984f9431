"""What counts as right, the peers that newsloom is measured against, and the report."""
