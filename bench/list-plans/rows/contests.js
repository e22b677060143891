import { newContestRow } from '../../../dist/modules/judge/contests/setup/new-contest.js'
import { DAY_MS, HOUR_MS } from '../../../dist/platform/clock.js'
import { ADMIN, at, id, NOW, nameOf, START, user } from '../shape.js'
import { problem, rejudgedRows, rejudgeRows, similarityRows, submissionRows, verdictOf } from './problems.js'

/** Contest 0 is running. Each contest has one problem, and each entrant one member. */
export function* contestRows(shape) {
  const { count, ownerOf } = shape
  const contest = (n) => id('contest', n)
  const entrant = (n) => id('entrant', n)
  const within = (n) => ({ contest_id: contest(ownerOf(n)) })
  const placed = (n) => ({ contest_problem_id: id('contest-problem', ownerOf(n)) })
  const problemOf = (n) => problem(1 + (n % (count - 1)))
  /** Half of contest 0's runs are the member's. */
  const senderOf = (n) => (n % 20 === 0 ? 0 : n)

  yield [
    'contests',
    (n) => {
      const starts_at = n > 0 && n >= count - 3 ? NOW + DAY_MS : START - n * 6 * HOUR_MS
      const given = { title: `Contest ${n}`, owner_id: ADMIN, is_published: 1, starts_at }
      const maker = { newId: () => contest(n), clock: { now: () => at(n) } }
      return newContestRow(maker, { ...given, ends_at: starts_at + 5 * HOUR_MS })
    },
  ]
  yield [
    'contest_problems',
    (n) => ({
      ...{ id: id('contest-problem', n), contest_id: contest(n), problem_id: problemOf(n) },
      ...{ label: 'A', title: 'Problem', weight: 1 },
    }),
  ]
  yield ['contest_staff', (n) => ({ contest_id: contest(ownerOf(n + 5)), user_id: user(n), role: 'runner' })]
  yield ['contest_groups', (n) => ({ id: id('group', n), contest_id: contest(n), name: 'Juniors' })]
  yield ['contest_organisations', (n) => ({ id: id('school', n), ...within(n), name: `School ${n}` })]
  yield [
    'contest_entrants',
    (n) => ({
      ...{ id: entrant(n), ...within(n), name: `Team ${n}`, search_text: `team ${n}\n`, created_at: at(n) },
      ...{ organisation_id: id('school', n), is_official: Number(n % 7 < 6), room: `Room ${n % 3}` },
    }),
  ]
  yield ['contest_members', (n) => ({ ...within(n), user_id: user(n), entrant_id: entrant(n) })]
  yield ['contest_group_entrants', (n) => ({ entrant_id: entrant(n), group_id: id('group', ownerOf(n)) })]
  yield [
    'contest_accounts',
    (n) => ({ ...within(n), user_id: user(n), username_key: nameOf(n), search_text: nameOf(n) }),
  ]
  yield* submissionRows('run', (n) => ({
    ...{ ...within(n), author_id: user(senderOf(n)), problem_id: problemOf(ownerOf(n)) },
    is_withheld: Number(ownerOf(n) === 0),
  }))
  yield [
    'contest_runs',
    (n) => ({
      ...{
        id: id('run', n),
        submission_id: id('run', n),
        ...within(n),
        ...placed(n),
        entrant_id: entrant(senderOf(n)),
      },
      ...{ language: 'cpp', submitted_at: at(n), judged_at: at(n), verdict: verdictOf(n) },
      share: Number(verdictOf(n) === 'AC'),
    }),
  ]
  yield rejudgeRows('run', (n) => ({ ...within(n), started_by: ADMIN }))
  yield [
    'contest_rejudges',
    (n) => ({ id: id('run-rejudge', n), ...within(n), reason: 'A wrong test', state: n === 0 ? 'held' : 'cancelled' }),
  ]
  yield* rejudgedRows('run', shape, 1)
  yield [
    'contest_clarifications',
    (n) => ({
      ...{ id: id('question', n), ...within(n), ...placed(n), position: n + 1, text: 'Why?', created_at: at(n) },
      ...(n % 3 === 0 ? { from_entrant_id: entrant(senderOf(n)), author_id: user(senderOf(n)) } : { author_id: ADMIN }),
    }),
  ]
  yield [
    'contest_balloons',
    (n) => ({
      ...{ ...within(n), ...placed(n), entrant_id: entrant(n), runner_id: ADMIN, changed_at: at(n) },
      state: n % 4 === 0 ? 'delivered' : 'claimed',
    }),
  ]
  yield* similarityRows('contest', 'run', (n) => entrant(senderOf(n)), shape)
}
