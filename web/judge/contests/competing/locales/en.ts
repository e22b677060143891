export const en = {
  competing: {},
  errors: {
    contest_not_started: 'The contest has not started yet.',
    contest_over: 'The contest has ended, so it takes no more programs.',
    contest_disqualified: 'You are disqualified from this contest. Ask an organiser why.',
    contest_problem_closed: 'This problem cannot be read now that the contest has ended.',
    submission_withheld: 'You can share this once the contest has ended and its results are public.',
  },
  fields: {
    language_not_allowed: 'This contest does not allow this language.',
  },
}
