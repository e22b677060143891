problem_format_version: 2025-09
uuid: 625b45d5-57de-4bd7-968d-7860f3fe1322
name:
  en: Sunny Days
  ja: 晴れの日
source: Tokiba demo
license: cc0
rights_owner: The Tokiba project
limits:
  time_limit: 1
  memory: 256
