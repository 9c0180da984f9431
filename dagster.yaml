telemetry:
  enabled: false

# The sign-up form that would cover the first page.
nux:
  enabled: false

# Runs that train share the home's derived files, so they take turns. A crawl is in no pool, and waits for none.
concurrency:
  pools:
    granularity: run
    default_limit: 1

# A run that never manages to start, or to stop, would otherwise keep its pool's one place.
run_monitoring:
  enabled: true
  start_timeout_seconds: 600

# The plain functions log their progress; this shows it in the run's own log.
python_logs:
  managed_python_loggers: [newsloom]
  python_log_level: INFO
