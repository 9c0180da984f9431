telemetry:
  enabled: false

# The sign-up form that would cover the first page.
nux:
  enabled: false

# Runs share the home's derived files and each wants every core, so they take turns.
concurrency:
  runs:
    max_concurrent_runs: 1

# A run that never manages to start, or to stop, would otherwise keep that one place.
run_monitoring:
  enabled: true
  start_timeout_seconds: 600

# The plain functions log their progress; this shows it in the run's own log.
python_logs:
  managed_python_loggers: [newsloom]
  python_log_level: INFO
