telemetry:
  enabled: false

# Runs share the home's derived files and each wants every core, so they take turns.
concurrency:
  runs:
    max_concurrent_runs: 1
