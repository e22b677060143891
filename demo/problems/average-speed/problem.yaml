problem_format_version: 2025-09
uuid: 3210bd64-120d-4011-96b6-d352b21a20ef
name:
  en: Average Speed
  ja: 平均の速さ
keywords: [math]
source: Tokiba demo
license: cc0
rights_owner: The Tokiba project
limits:
  time_limit: 1
  memory: 256
