"""The stages that only measure: base models, the test sites, and corpora of records."""
