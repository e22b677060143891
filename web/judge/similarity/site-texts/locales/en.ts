export const en = {
  audited: {
    'similarity-check': 'Started a similarity check',
    'similarity-templates': 'Changed the templates that a similarity check ignores',
  },
}
