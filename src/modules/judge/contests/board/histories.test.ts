import fc from 'fast-check'
import { expect } from 'vitest'
import {
  judgeOf,
  judgeRun,
  MINUTE,
  storeContest,
  storeEntrant,
  storeRun,
} from '../../../../../test/harness/contests.ts'
import {
  changeContest,
  changeEntrant,
  readBoard,
  storeGroup,
  watchSets,
  withContestHeld,
} from '../../../../../test/harness/scoreboard.ts'
import { readTables, recompute } from '../../../../../test/harness/scoreboard-model.ts'
import { test } from '../../../../../test/harness/server.ts'
import { contestChanged, entrantsChanged, runChanged } from '../changes.ts'
import { readStandings } from './standings.ts'

const HISTORIES = Number(process.env.TOKIBA_TEST_HISTORIES ?? 12)

const { constant, constantFrom: oneOf, record } = fc
const pick = fc.nat(99)
const name = oneOf('ant', 'ant hill', 'bee', 'cat')
const result = oneOf(
  ...Array(4).fill(['AC', { share: 1, subtasks: { small: 0.25, large: 0.75 } }]),
  ['AC', { share: 0.5 }],
  ['WA', { share: 0.25, subtasks: { small: 0.25, large: 0 } }],
  ['TLE', { share: 0.75, subtasks: { small: 0, large: 0.75 } }],
  ...[['WA'], ['RE'], ['CE'], ['JE'], [null]],
)
const entrantChange = fc.oneof(
  record({ name }),
  record({ disqualified_at: oneOf(null, 1) }),
  record({ is_hidden: oneOf(0, 1) }),
  record({ is_official: oneOf(0, 1) }),
  record({ groups: fc.subarray([0, 1]) }),
)
const contestChange = fc.oneof(
  record({ thawed_at: oneOf(null, 1) }),
  record({ penalty_minutes: oneOf(0, 7) }),
  record({ free_verdicts: oneOf('[]', '["CE","RE"]') }),
  record({ ioi_scoring: oneOf('best_submission', 'best_subtask') }),
)
const step = (weight, kind, fields) => ({ weight, arbitrary: record({ kind: constant(kind), pick, ...fields }) })
const anyStep = fc.oneof(
  step(8, 'send', { label: oneOf('A', 'B'), minute: oneOf(0, 1, 1.5, 21, 100, 239.99, 240, 299.99, 300), result }),
  step(6, 'judge', { result }),
  step(2, 'ignore', { is_ignored: oneOf(0, 1) }),
  step(4, 'edit', { change: entrantChange, isInBulk: oneOf(false, false, false, true) }),
  step(1, 'passBy', { name }),
  step(1, 'reconfigure', { change: contestChange }),
  step(1, 'reweigh', { weight: oneOf(1, 2, 100) }),
  step(2, 'lose', { isAll: fc.boolean() }),
  step(4, 'read', { view: oneOf('public', 'jury') }),
)
/** The steps of a burst all run at once, and no job is waited for. */
const history = record({
  rules: oneOf('icpc', 'icpc', 'ioi'),
  bursts: fc.array(fc.array(anyStep, { minLength: 3, maxLength: 10 }), { minLength: 4, maxLength: 8 }),
})

async function play(server, root, loseSets, { rules, bursts }) {
  const starts_at = server.clock.now() - 400 * MINUTE
  const contest = await storeContest(server, root, { rules, starts_at, freezes_at: starts_at + 240 * MINUTE })
  const groups = [await storeGroup(server, contest, 'East'), await storeGroup(server, contest, 'West')]
  const entrants = []
  for (const name of ['bee', 'ant', 'bee', 'dog']) {
    entrants.push(await storeEntrant(server, contest, name, { members: name === 'dog' ? [root] : [] }))
    await changeEntrant(server, entrants.at(-1), { groups: groups.slice(0, entrants.length % 3) })
  }
  const runs = []
  const passersBy = []
  const among = (list, pick) => list[pick % list.length]
  const held = (work) => withContestHeld(server, contest.id, work)
  const scopes = [{}, ...groups.map(({ id }) => ({ group_id: id }))]

  const steps = {
    send: async ({ pick, label, minute, result }) =>
      runs.push(await storeRun(server, contest, among(entrants, pick), label, minute, ...result)),
    judge: ({ pick, result }) => runs.length > 0 && judgeRun(server, among(runs, pick), ...result),
    ignore: ({ pick, is_ignored }) =>
      runs.length > 0 &&
      held(async (tx, judge, now) => {
        const run = among(runs, pick)
        await tx.updateTable('contest_runs').set({ is_ignored }).where('id', '=', run.id).execute()
        await runChanged(judge, tx, now, run, 'sent')
      }),
    edit: ({ pick, change, isInBulk }) =>
      changeEntrant(server, among(entrants, pick), {
        ...change,
        isInBulk,
        groups: change.groups?.map((n) => groups[n]),
      }),
    async passBy({ name }) {
      const leaver = passersBy.pop()
      if (!leaver) return passersBy.push(await storeEntrant(server, contest, name))
      await held(async (tx, judge) => {
        await tx.deleteFrom('contest_entrants').where('id', '=', leaver.id).execute()
        await entrantsChanged(judge, tx, contest.id, [leaver.id])
      })
    },
    reconfigure: ({ change }) => changeContest(server, contest, change),
    reweigh: ({ pick, weight }) =>
      held(async (tx, judge) => {
        await tx
          .updateTable('contest_problems')
          .set({ weight })
          .where('id', '=', among(contest.problems, pick).id)
          .execute()
        await contestChanged(judge, tx, contest.id, { rerank: true })
      }),
    lose: ({ pick, isAll }) => loseSets(isAll ? undefined : (index) => index % 2 === pick % 2),
    read: ({ pick, view }) => readBoard(root, contest, { view, ...among(scopes, pick) }),
  }

  for (const [turn, burst] of bursts.entries()) {
    await Promise.all(burst.map((each) => steps[each.kind](each)))
    const tables = await readTables(judgeOf(server).db.primary, contest.id)
    for (const view of ['public', 'jury']) {
      // A group's sets are thus left behind for a while.
      for (const scope of [{}, among(scopes.slice(1), turn)]) {
        const expected = recompute(tables, { view, ...scope })
        const { items, me, total_count } = await readBoard(root, contest, { view, ...scope })
        expect(items).toEqual(expected)
        expect([me, total_count]).toEqual([expected.find((row) => row.id === entrants[3].id) ?? null, expected.length])
        expect(await readStandings(judgeOf(server), tables.contest, view, scope.group_id)).toEqual(expected)
      }
    }
  }
}

test('after any verdicts, repeats, rejudges, edits and lost sets, the board equals a plain recomputation', async ({
  server,
}) => {
  const root = await server.signUp('root', 'admin')
  const loseSets = watchSets(server)
  const property = fc.asyncProperty(history, (each) => play(server, root, loseSets, each))
  await fc.assert(property, { numRuns: HISTORIES, endOnFailure: true })
}, 600_000)
