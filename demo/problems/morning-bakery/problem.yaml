problem_format_version: 2025-09
uuid: 735656eb-6941-4414-8ab3-674f1ecc53a4
name:
  en: Morning Bakery
  ja: 朝のパン屋
keywords: [binary search]
source: Tokiba demo
license: cc0
rights_owner: The Tokiba project
limits:
  time_limit: 1
  memory: 256
