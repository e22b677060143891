export const en = {
  audited: {
    'contest-override': "Overrode a run's verdict",
    'contest-restore-verdict': "Took back the override of a run's verdict",
    'contest-ignore-run': 'Ignored a run',
    'contest-count-run': 'Counted an ignored run again',
    'contest-start-rejudge': 'Started a rejudge in a contest',
    'contest-apply-rejudge': 'Applied a rejudge in a contest',
    'contest-cancel-rejudge': 'Discarded a rejudge in a contest',
  },
}
