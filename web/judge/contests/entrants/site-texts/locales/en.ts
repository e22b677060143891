export const en = {
  notices: {
    'contest-soon': '{{contest}} starts on {{time}}.',
    'contest-invited': 'You have been entered in the contest {{contest}}.',
    'contest-disqualified': 'You were disqualified from {{contest}}: {{reason}}',
  },
  audited: {
    'contest-link-make': 'Made a contest’s invitation link',
    'contest-link-end': 'Turned off a contest’s invitation link',
    'contest-invite': 'Invited people to a contest',
    'contest-entrant-add': 'Added an entrant',
    'contest-entrant-change': 'Changed an entrant',
    'contest-entrant-remove': 'Removed an entrant',
    'contest-entrants-import': 'Imported entrants from CLICS files',
    'contest-group-remove': 'Deleted a contest’s group',
    'contest-disqualify': 'Disqualified an entrant',
    'contest-reinstate': 'Undid a disqualification',
  },
}
