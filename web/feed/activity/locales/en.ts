export const en = {
  activity: {
    title: 'Activity',
    description: 'Let your followers see how you are getting on.',
    solves: 'Share my first solves',
    solvesHint: 'Public problems that you solve outside contests and courses, gathered in one post a day.',
    results: 'Share my contest results',
    resultsHint: 'Your place in a contest that is open to all, once it has ended and the scoreboard is not frozen.',
    note: 'Only what happens from now on is shared. Posts that were already made stay until you delete them.',
    started: 'This is shared from now on.',
    stopped: 'This is no longer shared.',
    unavailable: 'There is nothing to show here at present, so only you see this post.',
    announce: 'Announce to the feed',
    message: 'Message (optional)',
    announceHint: 'The post is public. Its card follows any change to the title or the times.',
    send: 'Announce',
    announced: 'The contest is announced.',
  },
  errors: {
    contest_not_open_to_all: 'Only a published contest that needs no invitation can be announced.',
  },
}
