# For scrape jobs named tokiba and tokiba-workers. See docs/deployment.md.
groups:
  - name: tokiba-goals
    rules:
      # At 14.4 times the goal's rate of failure, an hour spends a fiftieth of a month's allowance.
      - alert: TokibaRedirectsFailing
        expr: |
          sum(rate(tokiba_link_visits_total{outcome="failed"}[1h])) / sum(rate(tokiba_link_visits_total[1h])) > 14.4 * 0.0001
          and sum(rate(tokiba_link_visits_total{outcome="failed"}[5m])) / sum(rate(tokiba_link_visits_total[5m])) > 14.4 * 0.0001
        for: 2m
        labels: { severity: page }
        annotations:
          summary: "Redirects are failing far more often than 99.99% allows"

      - alert: TokibaWritesFailing
        expr: |
          sum(rate(tokiba_http_request_duration_seconds_count{method!~"GET|HEAD|OPTIONS", status=~"5.."}[1h])) / sum(rate(tokiba_http_request_duration_seconds_count{method!~"GET|HEAD|OPTIONS"}[1h])) > 14.4 * 0.001
          and sum(rate(tokiba_http_request_duration_seconds_count{method!~"GET|HEAD|OPTIONS", status=~"5.."}[5m])) / sum(rate(tokiba_http_request_duration_seconds_count{method!~"GET|HEAD|OPTIONS"}[5m])) > 14.4 * 0.001
        for: 2m
        labels: { severity: page }
        annotations:
          summary: "Writes are failing far more often than 99.9% allows"

      # The series appears with the first leak, which increase() would miss.
      - alert: TokibaHiddenPostShown
        expr: |
          max by (change, path) (tokiba_feed_probe_leaks_total)
          > (max by (change, path) (tokiba_feed_probe_leaks_total offset 1h)
          or max by (change, path) (tokiba_feed_probe_leaks_total) * 0)
        labels: { severity: page }
        annotations:
          summary: "The probe was shown a hidden post on {{ $labels.path }}, after {{ $labels.change }}"

      - alert: TokibaProbeFailing
        expr: max(increase(tokiba_feed_probe_failures_total[20m])) > 2
        labels: { severity: ticket }
        annotations:
          summary: "The feed's probe keeps failing. The log has the cause"

      - alert: TokibaFeedSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(tokiba_feed_page_seconds_bucket[5m]))) > 0.2
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: "One feed page in a hundred takes over 200 ms"

  - name: tokiba-parts
    rules:
      - alert: TokibaDown
        expr: absent(up{job="tokiba"} == 1)
        for: 1m
        labels: { severity: page }
        annotations:
          summary: "No Tokiba process answers"

      - alert: TokibaProcessDown
        expr: up{job=~"tokiba|tokiba-workers"} == 0
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.instance }} does not answer"

      - alert: TokibaDatabaseDown
        expr: tokiba_database_up == 0
        for: 1m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.instance }} has no primary database, so writes fail"

      - alert: TokibaDatabaseFailedOver
        expr: max(increase(tokiba_database_failovers_total[30m])) > 0
        labels: { severity: ticket }
        annotations:
          summary: "The database has a new primary. Give it a standby"

      - alert: TokibaReplicaSkipped
        expr: tokiba_database_replica_usable == 0
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.instance }} skips the replica {{ $labels.replica }}, which lags or is away"

      - alert: TokibaRedisDown
        expr: tokiba_redis_up == 0
        for: 2m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.instance }} goes on without Redis, so submissions wait"

      - alert: TokibaDiskLow
        expr: tokiba_data_free_bytes < 1024 ^ 3 or predict_linear(tokiba_data_free_bytes[6h], 24 * 3600) < 0
        for: 30m
        labels: { severity: ticket }
        annotations:
          summary: "The data folder of {{ $labels.instance }} has under 1 GiB free, or will be full within a day"

      - alert: TokibaDiskFull
        expr: tokiba_data_free_bytes < 100 * 1024 ^ 2
        for: 1m
        labels: { severity: page }
        annotations:
          summary: "The data folder of {{ $labels.instance }} has under 100 MiB free"

  - name: tokiba-work
    rules:
      - alert: TokibaShedding
        expr: sum by (queue) (rate(tokiba_shed_total[5m])) > 0
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: "Work is being refused because {{ $labels.queue }} is full"

      - alert: TokibaClicksDropped
        expr: sum(increase(tokiba_link_clicks_total{fate="dropped"}[15m])) > 0
        labels: { severity: ticket }
        annotations:
          summary: "Clicks were dropped because they could not be stored"

      # Every process reports the same jobs, so these take the maximum.
      - alert: TokibaJobsWaiting
        expr: max by (queue) (tokiba_job_oldest_waiting_seconds) > 300
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "A job of the {{ $labels.queue }} queue has waited over five minutes. Is a worker running?"

      - alert: TokibaDeadJobs
        expr: max by (queue) (tokiba_jobs{state="dead"}) > 0
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: "The {{ $labels.queue }} queue has dead letters. See the Jobs page"

      - alert: TokibaDeliveryLate
        expr: max(tokiba_feed_oldest_undelivered_seconds) > 60
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: "Fan-out is over a minute behind, so feeds cost more to read"
