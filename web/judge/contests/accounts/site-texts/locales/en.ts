export const en = {
  audited: {
    'contest-add-accounts': 'Made contest accounts',
    'contest-read-slips': 'Read the passwords of contest accounts',
    'contest-reset-passwords': 'Reset the passwords of contest accounts',
    'contest-release-accounts': 'Released contest accounts',
    'contest-remove-accounts': 'Removed contest accounts',
    'contest-bind-accounts': "Chose what a contest's accounts are bound to",
    'contest-unbind-accounts': "Switched off the binding of a contest's accounts",
  },
}
