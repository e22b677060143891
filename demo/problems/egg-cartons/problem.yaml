problem_format_version: 2025-09
uuid: 0afe5c2d-1227-493e-8f3f-a21bf7054915
name:
  en: Egg Cartons
  ja: 卵のパック
source: Tokiba demo
license: cc0
rights_owner: The Tokiba project
limits:
  time_limit: 1
  memory: 256
