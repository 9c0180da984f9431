"""What is kept: the database of records and labels, and the corpus and table files that go in and out."""
