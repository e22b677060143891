export const en = {
  activity: {
    solves_one: 'Solved a new problem',
    solves_other: 'Solved {{count}} new problems',
    showAll: 'Show all {{count}}',
    showFewer: 'Show fewer',
    result: 'Contest result',
    rank: 'Rank {{rank}} of {{total}}',
    unofficial: 'Took part unofficially',
    solved: '{{solved}} of {{total}} solved',
    points: '{{points}} points',
    team: 'Team {{name}}',
    phases: { upcoming: 'Upcoming contest', running: 'Contest running now', ended: 'Past contest' },
    rules: { icpc: 'ICPC rules', ioi: 'IOI rules' },
  },
}
