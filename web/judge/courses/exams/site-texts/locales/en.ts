export const en = {
  audited: {
    'course-exam-rules': "Set an exam's rules",
    'course-exam-sittings': "Set an exam's sittings",
    'course-exam-extra-time': 'Set extra minutes in an exam',
    'course-exam-reopen': 'Let a student back into an exam',
    'course-exam-release-device': "Released a student's device in an exam",
    'course-exam-hand-in': "Ended a student's exam",
    'course-exam-release-results': "Released an exam's results",
    'course-exam-release-problems': "Released an exam's problems",
    'course-exam-hide-problems': "Hid an exam's problems again",
  },
}
