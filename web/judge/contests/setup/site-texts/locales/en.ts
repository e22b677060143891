export const en = {
  notices: { 'contest-staff': 'You are now on the staff of {{title}}.' },
  audited: {
    'contest-create': 'Made a contest',
    'contest-change': 'Changed a contest',
    'contest-publish': 'Published a contest',
    'contest-unpublish': 'Made a contest a draft again',
    'contest-postpone': 'Postponed a contest',
    'contest-extend': 'Extended a contest',
    'contest-delete': 'Deleted a contest',
    'contest-problems': "Changed a contest's problems",
    'contest-open-problem': 'Opened a problem for practice',
    'contest-appoint-runner': 'Appointed a balloon runner',
    'contest-appoint-judge': 'Appointed a judge',
    'contest-appoint-organiser': 'Appointed an organiser',
    'contest-dismiss': "Took someone off a contest's staff",
  },
}
