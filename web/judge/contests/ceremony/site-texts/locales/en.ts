export const en = {
  audited: {
    'contest-thaw': "Thawed a contest's scoreboard",
    'contest-finalize': "Finalised a contest's results",
    'contest-reopen': "Reopened a contest's results",
  },
}
