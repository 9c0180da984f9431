"""What only measures: base models, answer styles, templates, the test sites, and corpora of records."""
