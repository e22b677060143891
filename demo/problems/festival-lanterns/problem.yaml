problem_format_version: 2025-09
uuid: 64ffdaa8-42e8-44bb-bae3-8192cde4450f
name:
  en: Festival Lanterns
  ja: 祭りの提灯
source: Tokiba demo
license: cc0
rights_owner: The Tokiba project
limits:
  time_limit: 1
  memory: 256
