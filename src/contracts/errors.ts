/** Every error that the API can give. A code and its status never change once released. */
export const ERRORS = {
  bad_request: { status: 400, title: 'The request could not be read' },
  unauthenticated: { status: 401, title: 'Log in or send a valid token or API key' },
  forbidden: { status: 403, title: 'You may not do this' },
  not_found: { status: 404, title: 'Not found' },
  too_large: { status: 413, title: 'The request is too large' },
  unsupported_media_type: { status: 415, title: 'This content type is not accepted' },
  invalid_input: { status: 422, title: 'The input is not valid' },
  rate_limited: { status: 429, title: 'Too many requests' },
  internal_error: { status: 500, title: 'The server failed' },
  unavailable: { status: 503, title: 'The server cannot do this right now' },
  storage_full: { status: 503, title: "The server's disk is full, so nothing can be saved" },

  // accounts
  wrong_credentials: { status: 401, title: 'The username or password is wrong' },
  refresh_token_invalid: { status: 401, title: 'This login has ended' },
  account_suspended: { status: 403, title: 'This account is suspended' },
  registration_closed: { status: 403, title: 'Registration is closed' },
  invitation_required: { status: 403, title: 'Registration needs an invitation' },
  invitation_invalid: { status: 403, title: 'This link has expired or was already used' },
  cross_site_request: { status: 403, title: 'The request came from another site' },
  user_not_found: { status: 404, title: 'No such user' },
  username_taken: { status: 409, title: 'This username is taken' },
  fresh_login_required: { status: 403, title: 'Log in again, then do this within ten minutes' },
  account_competing: { status: 409, title: 'You have submitted in a contest whose results are not final' },
  account_has_course_work: {
    status: 409,
    title: 'A course still keeps your work, so only an admin can delete your account',
  },
  account_confined: { status: 409, title: 'This account belongs to a contest, or is sitting an exam' },
  last_admin: { status: 409, title: 'The site must keep one active admin' },
  app_user_role: { status: 409, title: "Another app's user cannot be given a role" },
  temporary_account_role: { status: 409, title: 'A contest account cannot be given a role' },
  bound_elsewhere: { status: 403, title: 'This account is bound to another address, device or login' },
  address_not_allowed: { status: 403, title: 'The exam cannot be sat from this address' },
  mail_not_configured: { status: 409, title: 'This site sends no mail' },
  email_taken: { status: 409, title: 'Another account has this address' },
  account_link_invalid: { status: 403, title: 'This link has expired or was already used' },
  reset_link_not_possible: { status: 409, title: "This is an admin's, a contest's or another app's account" },
  oidc_not_configured: { status: 409, title: 'This site has no OpenID Connect provider' },
  oidc_unavailable: { status: 503, title: 'The provider does not answer' },
  oidc_denied: { status: 403, title: 'The login was cancelled or refused at the provider' },
  oidc_failed: { status: 403, title: 'The provider did not confirm this login' },
  oidc_expired: { status: 403, title: 'This login took too long, or was begun elsewhere' },
  oidc_identity_taken: { status: 409, title: 'Another account has this identity' },
  last_way_in: { status: 409, title: 'Set a password first, or the account has no way in' },
  password_not_resettable: { status: 409, title: "This is an admin's or a contest's account, or has no password" },
  too_many_api_keys: { status: 409, title: 'This account has too many API keys' },

  // site
  dead_letter_not_found: { status: 404, title: 'No such dead letter. It may have been retried or discarded' },
  thread_not_found: { status: 404, title: 'No such thread' },
  thread_closed: { status: 409, title: 'This thread is closed. Reopen it to reply' },
  thread_full: { status: 409, title: 'This thread has as many messages as it may. Begin another' },
  job_module_off: { status: 409, title: "This job's module is off" },

  // judge
  problem_not_found: { status: 404, title: 'No such problem' },
  submission_not_found: { status: 404, title: 'No such submission' },
  run_not_found: { status: 404, title: 'No such run' },
  rejudge_not_found: { status: 404, title: 'No such rejudge' },
  problem_quota_exceeded: { status: 409, title: "This account's problems take up too much space" },
  problem_changed: { status: 409, title: 'Someone else has changed this problem since it was read' },
  problem_has_no_tests: { status: 409, title: 'This problem has no tests' },
  problem_has_no_solutions: { status: 409, title: 'This problem has no solutions' },
  problem_has_submissions: { status: 409, title: 'This problem has submissions. Hide it instead' },
  problem_in_play: { status: 409, title: "This problem's solutions cannot be shared just now" },
  slug_taken: { status: 409, title: 'Another problem has this slug' },
  package_invalid: { status: 422, title: 'The problem package is not valid' },
  package_unsupported: { status: 422, title: 'The problem package uses a feature that is not supported' },

  // contests
  contest_not_found: { status: 404, title: 'No such contest' },
  contest_finalized: { status: 409, title: 'This contest is finalised' },

  // contests: setup
  contest_has_runs: { status: 409, title: 'This contest has runs' },
  contest_over: { status: 409, title: 'This contest has ended, so its times and problems are fixed' },
  contest_problem_has_runs: { status: 409, title: 'A problem that has runs cannot be taken out' },
  problem_in_contest: { status: 409, title: 'A contest holds this problem. Take it out there first' },
  too_many_staff: { status: 409, title: 'This contest has too many staff' },

  // contests: entrants
  entrant_not_found: { status: 404, title: 'No such entrant' },
  contest_group_not_found: { status: 404, title: 'No such group' },
  organisation_not_found: { status: 404, title: 'No such organisation' },
  entry_code_invalid: { status: 404, title: 'This code is wrong, or was replaced' },
  entry_required: { status: 403, title: 'Enter the contest first' },
  entry_by_staff: { status: 409, title: "A contest's staff cannot enter it" },
  entry_closed: { status: 409, title: 'This contest has ended' },
  entry_exists: { status: 409, title: 'You have already entered this contest' },
  entry_fixed: { status: 409, title: 'Only an organiser can change this entry now' },
  entrants_full: { status: 409, title: 'This contest has as many entrants as it may' },
  team_full: { status: 409, title: 'This team is full' },
  entrant_has_runs: { status: 409, title: 'This entrant has runs. Hide or disqualify it instead' },
  contest_groups_full: { status: 409, title: 'This contest has as many groups as it may' },

  // contests: accounts
  contest_account_not_found: { status: 404, title: 'This contest has no such account' },
  roster_import_conflict: { status: 409, title: 'Another roster is being added, or the entrants changed meanwhile' },

  // contests: competing
  contest_not_started: { status: 409, title: 'This contest has not started' },
  contest_closed: { status: 409, title: 'This contest has ended, and takes no more programs' },
  contest_disqualified: { status: 403, title: 'You are disqualified from this contest' },
  contest_problem_closed: { status: 403, title: 'This problem of the contest is not open' },
  submission_withheld: { status: 409, title: "A contest's submission is not shared until its results are public" },

  // contests: board

  // contests: ceremony
  contest_not_open_to_all: { status: 409, title: 'This contest is a draft, or by invitation' },
  contest_not_ended: { status: 409, title: 'This contest has not ended' },
  contest_unsettled: { status: 409, title: 'Some runs or rejudges of this contest are not settled' },
  results_need_icpc: { status: 409, title: 'results.tsv is defined only for ICPC rules' },

  // contests: jury
  contest_run_not_found: { status: 404, title: 'This contest has no such run' },
  run_not_overridden: { status: 409, title: 'The verdict of this run is not overridden' },
  rejudge_not_ready: { status: 409, title: 'This rejudge has not judged all its runs yet' },
  rejudge_closed: { status: 409, title: 'This rejudge was already applied or cancelled' },
  rejudge_belongs_to_jury: { status: 409, title: "Only its contest's jury rejudges a contest submission" },
  rejudge_problem_recalled: { status: 403, title: 'Only its managers may rejudge a problem that has been hidden' },
  too_many_open_rejudges: { status: 409, title: 'Apply or cancel some of the open rejudges first' },

  // contests: desk
  clarification_not_found: { status: 404, title: 'No such clarification' },
  clarification_answered: { status: 409, title: 'This question has already been answered' },
  too_many_open_questions: { status: 409, title: 'Wait until the jury has answered your earlier questions' },
  balloon_not_found: { status: 404, title: 'No such balloon is due' },
  balloon_taken: { status: 409, title: 'Another runner has this balloon' },

  // contests: clics
  event_feed_invalid: { status: 422, title: 'The event feed cannot be imported' },

  // courses
  course_not_found: { status: 404, title: 'No such course' },
  assignment_not_found: { status: 404, title: 'No such assignment' },
  course_archived: { status: 409, title: 'This course is archived' },

  // courses: setup
  course_announcement_not_found: { status: 404, title: 'No such announcement' },
  course_has_work: { status: 409, title: 'A course that has submissions cannot be deleted' },
  course_exam_running: { status: 409, title: 'Someone is sitting an exam of this course' },

  // courses: members
  course_code_wrong: { status: 404, title: 'No course has this join code' },
  course_member_not_found: { status: 404, title: 'No such member of this course' },
  course_invitation_not_found: { status: 404, title: 'No such invitation' },
  course_class_not_found: { status: 404, title: 'No such class' },
  course_class_not_empty: { status: 409, title: 'This class has students' },
  course_full: { status: 409, title: 'This course has no room for more' },
  course_last_teacher: { status: 409, title: 'A course needs a teacher' },
  course_removed_from: { status: 403, title: 'You were removed from this course, and need an invitation' },
  course_account_not_yours: { status: 403, title: 'You have no power over this account' },

  // courses: assignments
  assignment_has_work: { status: 409, title: 'Students have submitted to this assignment' },
  assignment_problem_has_work: { status: 409, title: 'Students have submitted to this problem' },
  too_many_assignments: { status: 409, title: 'This course has too many assignments' },
  problem_in_assignment: { status: 409, title: 'An assignment holds this problem' },
  extension_of_exam: { status: 409, title: 'An exam has extra time instead of extensions' },

  // courses: working
  assignment_not_open: { status: 403, title: "This assignment's problems are not open" },
  assignment_closed: { status: 403, title: 'This assignment takes no more work' },
  course_work_private: { status: 409, title: 'Work for a course cannot be shared' },
  rejudge_belongs_to_course: { status: 409, title: "Only its course's staff rejudge work for an assignment" },

  // courses: exams
  not_an_exam: { status: 409, title: 'This assignment is not an exam' },
  exam_not_sitting: { status: 403, title: 'This is open only while sitting the exam' },
  exam_not_open: { status: 409, title: 'Your sitting has not begun, or is over' },
  exam_time_over: { status: 409, title: "This student's time is over. Give extra time first" },
  exam_handed_in: { status: 409, title: 'You have handed this exam in' },
  exam_student_not_sitting: { status: 409, title: 'This student is not sitting the exam' },
  exam_unfinished: { status: 409, title: 'Some students are sitting this exam, or have yet to' },

  // courses: marks
  course_student_not_found: { status: 404, title: 'No such student in this course' },
  course_ranking_hidden: { status: 403, title: "This course's ranking is hidden" },
  too_many_sources: { status: 409, title: 'There are too many sources for one zip' },

  // similarity
  similarity_running: { status: 409, title: 'A similarity check is already running' },
  similar_pair_not_found: { status: 404, title: 'No such pair. A newer check may have replaced it' },

  // feed
  post_not_found: { status: 404, title: 'No such post' },
  spoiler_covered: { status: 403, title: 'This is a spoiler. Solve the problem, or add reveal=true' },
  comment_not_found: { status: 404, title: 'No such comment' },
  media_not_found: { status: 404, title: 'No such image' },
  media_quota_exceeded: { status: 409, title: "This account's images take up too much space" },
  blocked: { status: 403, title: 'One of the two has blocked the other' },
  follow_request_not_found: { status: 404, title: 'This person is not waiting for approval' },
  cursor_expired: { status: 410, title: 'This cursor has expired. Start again without it' },
  too_many_follows: { status: 409, title: 'This account follows too many people' },

  // links
  unsafe_target: { status: 400, title: 'A short link may not lead there' },
  link_not_found: { status: 404, title: 'No such link' },
  alias_taken: { status: 409, title: 'This alias is taken' },
  link_password_required: { status: 401, title: 'This link needs its password' },
  domain_not_found: { status: 404, title: 'No such domain' },
  link_import_not_found: { status: 404, title: 'No such import' },
  link_import_changed: { status: 409, title: 'This import has moved on, or is too old for this' },
  report_not_found: { status: 404, title: 'No such report' },
  domain_taken: { status: 409, title: 'This domain is already registered' },
  domain_in_use: { status: 409, title: 'This domain has links' },
  link_taken_down: { status: 409, title: 'This link was taken down' },
  link_gone: { status: 410, title: 'This link no longer works' },
} as const satisfies Record<string, { status: number; title: string }>

export type ErrorCode = keyof typeof ERRORS

export interface FieldError {
  /** The dotted path of the field, such as `url` or `targets.0.weight`. */
  field: string
  /** Stable, so that a page can say it in the reader's language: `required`, `too_short`, `too_long`… */
  code: string
  message: string
  /** The bound that was passed, where there is one. */
  limit?: number
}

export interface RefusalOptions {
  errors?: FieldError[]
  retryAfterMs?: number
}

/** An expected failure whose message is safe to show. The API sends it as problem details; commands print it. */
export class Refusal extends Error {
  readonly code: ErrorCode
  readonly options: RefusalOptions

  constructor(code: ErrorCode, detail?: string, options: RefusalOptions = {}) {
    super(detail ?? ERRORS[code].title)
    this.code = code
    this.options = options
  }
}

export function invalidFields(...errors: FieldError[]): Refusal {
  return new Refusal('invalid_input', errors.map(({ field, message }) => `${field}: ${message}`).join('; '), { errors })
}
