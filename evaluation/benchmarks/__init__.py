"""Speed and memory, each measured by `python -m evaluation.benchmarks.NAME`."""
