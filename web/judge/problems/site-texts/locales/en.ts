export const en = {
  audited: {
    'problem-create': 'Made a problem',
    'problem-import': 'Imported a problem',
    'problem-edit': 'Edited a problem that is not their own',
    'problem-publish': 'Published a problem',
    'problem-hide': 'Hid a problem',
    'problem-open-solutions': 'Opened a problem’s solutions',
    'problem-close-solutions': 'Closed a problem’s solutions',
    'problem-delete': 'Deleted a problem',
    'rejudge-start': 'Started a rejudge',
    'rejudge-cancel': 'Cancelled a rejudge',
  },
}
