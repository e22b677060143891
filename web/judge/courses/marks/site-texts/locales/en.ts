export const en = {
  audited: {
    'course-override-mark': "Overrode a student's mark",
    'course-comment-work': "Commented on a student's work",
    'course-restore-mark': 'Took back a comment or a mark given by hand',
    'course-show-points': "Showed a course's students each other's points",
  },
  notices: { 'course-marked': 'The staff marked or commented on your work for {{assignment}}.' },
}
