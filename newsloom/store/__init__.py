"""What is kept: snapshots of pages, and their labels."""
