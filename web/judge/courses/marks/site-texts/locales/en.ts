export const en = {
  audited: {
    'course-override-mark': "Overrode a student's mark",
    'course-restore-mark': "Took back the override of a student's mark",
    'course-show-points': "Showed a course's students each other's points",
  },
  notices: { 'course-marked': 'The staff changed your mark for {{assignment}}.' },
}
