export const en = {
  subject: {
    choose: 'Post about a problem',
    about: 'About',
    remove: 'Remove the problem {{title}}',
    unavailable: 'A problem that is not open now',
    placeholder: 'Ask a question or share your approach',
    hint: 'While the problem is hidden, or in a running contest or exam, only you and its jury get this post.',
    withheld: 'For now, only its author and the jury get this.',
    logIn: 'Log in to post',
    none: 'No posts to show',
    noneHint: 'Either nobody has written yet, or the problem is hidden or in a running contest or exam.',
  },
  spoiler: {
    label: 'Spoiler',
    mark: 'Cover it as a spoiler',
    markHint: 'Readers see it once they have solved the problem, or if they choose to look.',
    covered: 'Covered until you solve the problem.',
    show: 'Show anyway',
    hide: 'Cover again',
    comments: 'The comments are covered too',
    commentsHint: 'They appear when you solve the problem or show the post.',
  },
}
