export const en = {
  working: {
    problems: 'Problems',
    student: 'Student',
    late: 'Late',
    trial: 'Staff trial',
    recalled: 'Hidden by its owner',
    points_one: '{{count}} point',
    points_other: '{{count}} points',
    tries_one: '{{count}} submission',
    tries_other: '{{count}} submissions',
    statuses: {
      solved: 'Solved',
      attempted: 'Not solved yet',
      submitted: 'Submitted',
    },
    noProblems: 'No problems yet',
    notOpen: 'The problems are not open',
    reasons: {
      none: 'A teacher adds them under Settings.',
      upcoming: 'They appear here by themselves at the opening.',
      exam: 'They appear when you start the exam.',
      examOver: 'They stay hidden until your teacher releases them.',
    },
    closed: {
      archived: 'This course is archived, so it takes no more work.',
      closed: 'This assignment takes no more work.',
      notSitting: 'Start the exam to submit.',
    },
    rejudge: {
      one: 'This submission is judged again on the current tests.',
      some: 'All the submissions that match the filters are judged again on the current tests.',
      all: "All of this assignment's submissions are judged again on the current tests.",
      effect: 'Marks follow each new verdict as it arrives.',
    },
  },
  errors: {
    assignment_not_open: "This assignment's problems are not open.",
    assignment_closed: 'This assignment takes no more work.',
    course_work_private: 'Work for a course cannot be shared.',
    rejudge_belongs_to_course: "This was sent to an assignment, so only its course's staff can rejudge it.",
  },
}
