"""The chain-of-thought dataset: each labelled page as a chat whose response reasons its way to the label."""
