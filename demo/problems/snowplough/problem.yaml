problem_format_version: 2025-09
uuid: ff170cd0-9b8f-4d55-bccc-d4ba2bdb9804
name:
  en: Snowplough
  ja: 除雪車
keywords: [graphs, grid]
source: Tokiba demo
license: cc0
rights_owner: The Tokiba project
limits:
  time_limit: 2
  memory: 256
