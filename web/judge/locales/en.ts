export const en = {
  name: 'Judge',
  tagline: 'Solve programming problems in the browser and watch the verdict arrive.',
  nav: { problems: 'Problems', submissions: 'Submissions' },
  errors: {
    problem_not_found: 'This problem does not exist, or it is hidden.',
    submission_not_found: 'This submission does not exist, or it is not open to you.',
    run_not_found: 'This run does not exist, or it has been cleared away.',
    rejudge_not_found: 'This rejudge does not exist, or it is not open to you.',
    contest_not_found: 'This contest does not exist.',
    problem_quota_exceeded: 'Your problems take up all the space that one account may use.',
    package_invalid: 'The problem package is not valid: {{detail}}',
    package_unsupported: 'The problem package uses a feature that is not supported: {{detail}}',
  },
  fields: {
    source_too_large: 'The source may have at most {{limit}} bytes.',
    language_unavailable: 'This language does not work on this server. Reload the page to see those that do.',
  },
}
