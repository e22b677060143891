problem_format_version: 2025-09
uuid: 817da230-f43f-4e1a-9a38-4bd20a171c04
name:
  en: River Boats
  ja: 川下りのボート
source: Tokiba demo
license: cc0
rights_owner: The Tokiba project
limits:
  time_limit: 1
  memory: 256
