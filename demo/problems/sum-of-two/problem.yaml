problem_format_version: 2025-09
uuid: 17109cff-e9b1-4c83-8cc6-02e8ebfdb0ec
name:
  en: Sum of Two
  ja: 2 つの整数の和
keywords: [basics, math]
source: Tokiba demo
license: cc0
rights_owner: The Tokiba project
limits:
  time_limit: 1
  memory: 256
