global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: tokiba
    authorization:
      # Holds TOKIBA_METRICS_TOKEN.
      credentials_file: tokiba-token
    static_configs:
      # Each process, never the proxy: a process reports only its own counts.
      - targets: ["127.0.0.1:8081", "127.0.0.1:8082"]

  # A job of their own, so that a living worker does not hide that no server answers.
  - job_name: tokiba-workers
    authorization:
      credentials_file: tokiba-token
    static_configs:
      # Each worker's TOKIBA_WORKER_PORT, such as "127.0.0.1:8083".
      - targets: []
