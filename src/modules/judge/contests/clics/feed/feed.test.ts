import { expect } from 'vitest'
import { basic, followEvents, readEvents, replay } from '../../../../../../test/harness/clics.ts'
import {
  judgeOf,
  judgeRun,
  MINUTE,
  storeContest,
  storeEntrant,
  storeRun,
  storeStaff,
} from '../../../../../../test/harness/contests.ts'
import { test } from '../../../../../../test/harness/server.ts'
import { contestChanged, entrantsChanged, runChanged } from '../../changes.ts'
import { holdContest, updateContest } from '../../store.ts'
import { logChanges } from '../change-log.ts'

const WAIT = { timeout: 20_000 }

function write(server, contest, work) {
  const judge = judgeOf(server)
  return judge.db.transaction(async (tx) => work(tx, judge, await holdContest(tx, contest.id)))
}

function change(server, contest, columns) {
  return write(server, contest, async (tx, judge) => {
    await updateContest(tx, contest.id, columns)
    await contestChanged(judge, tx, contest.id, { rerank: true })
  })
}

const withoutTokens = (events) => events.map(({ token, ...event }) => event)
const verdictsOf = (events) => Object.values(replay(events).judgements ?? {}).map((each) => each.judgement_type_id)

test('a live feed follows the clock, holds frozen verdicts until the thaw, and ends with the updates', async ({
  server,
}) => {
  const ann = await server.signUp('ann', 'setter')
  const starts_at = server.clock.now() + 10 * MINUTE
  const contest = await storeContest(server, ann, { starts_at, freezes_at: starts_at + 240 * MINUTE })
  const team = await storeEntrant(server, contest, 'Ants')
  const open = await followEvents(server, server.guest, contest)
  const jury = await followEvents(server, server.as(basic('ann', ann.password)), contest)
  await expect
    .poll(() => replay(jury.events).problems && replay(open.events).state, WAIT)
    .toMatchObject({ started: null })
  await server.clock.advance(MINUTE)
  await expect.poll(() => open.text, WAIT).toMatch(/\n\n$/)
  expect(open.text).not.toContain('Puzzle')

  await server.clock.advance(260 * MINUTE)
  await storeRun(server, contest, team, 'A', 10, 'WA')
  await storeRun(server, contest, team, 'A', 240, 'AC')
  await server.clock.advance(60 * MINUTE)
  await change(server, contest, { finalized_at: server.clock.now() })
  await expect.poll(() => [open, jury].every(({ events }) => replay(events).state.finalized), WAIT).toBe(true)
  expect([verdictsOf(open.events), verdictsOf(jury.events)]).toEqual([['WA'], ['WA', 'AC']])
  expect(replay(jury.events).awards.winner.team_ids).toEqual([team.id])
  expect(replay(open.events).awards).toBeUndefined()

  await change(server, contest, { thawed_at: server.clock.now() })
  await Promise.all([open.ended, jury.ended])
  expect(replay(open.events)).toEqual(replay(jury.events))
  expect(open.events.at(-1)).toMatchObject({ type: 'state', data: { end_of_updates: expect.any(String) } })
})

test('a frozen verdict changes neither the public feed nor the look of its tokens', async ({ server }) => {
  const ann = await server.signUp('ann', 'setter')
  const starts_at = server.clock.now() - 250 * MINUTE
  const contest = await storeContest(server, ann, { starts_at, freezes_at: starts_at + 240 * MINUTE })
  const run = await storeRun(server, contest, await storeEntrant(server, contest, 'Ants'), 'A', 245)
  const before = await readEvents(server.guest, contest)
  const since = `since_token=${before.at(-1).token}`
  for (const verdict of ['AC', 'WA']) {
    await judgeRun(server, run, verdict)
    expect(await readEvents(server.guest, contest, since)).toEqual([])
    const after = await readEvents(ann, contest, 'view=public')
    expect(withoutTokens(after)).toEqual(withoutTokens(before))
    expect(after.at(-1).token).toHaveLength(before.at(-1).token.length)
  }
  const ofJury = (await readEvents(ann, contest)).at(-1).token
  for (const token of [ofJury, 'nonsense']) {
    expect((await server.guest.get(`/clics/contests/${contest.id}/event-feed?since_token=${token}`)).body.code).toBe(
      400,
    )
  }
})

test('a client that resumes from any token ends up with what a new one gets', async ({ server }) => {
  const ann = await server.signUp('ann', 'setter')
  const contest = await storeContest(server, ann, { problems: 3, starts_at: server.clock.now() - 250 * MINUTE })
  const [ants, bees] = [await storeEntrant(server, contest, 'Ants'), await storeEntrant(server, contest, 'Bees')]
  const leaving = await storeEntrant(server, contest, 'Cats', { external_id: 't3' })
  const ignored = await storeRun(server, contest, ants, 'A', 1, 'WA')
  const rejudged = await storeRun(server, contest, ants, 'A', 2, 'WA')
  await storeRun(server, contest, bees, 'A', 3, 'AC')
  await storeRun(server, contest, ants, 'B', 245, 'AC')
  const clients = [server.guest, ann]
  const firsts = await Promise.all(clients.map((client) => readEvents(client, contest)))

  await write(server, contest, async (tx, judge, held) => {
    await tx.updateTable('contest_runs').set({ is_ignored: 1 }).where('id', '=', ignored.id).execute()
    await runChanged(judge, tx, held, ignored, 'sent')
    await tx.updateTable('contest_entrants').set({ disqualified_at: 1 }).where('id', '=', bees.id).execute()
    await tx.deleteFrom('contest_entrants').where('id', '=', leaving.id).execute()
    await tx.deleteFrom('contest_problems').where('label', '=', 'C').execute()
    await entrantsChanged(judge, tx, contest.id, [bees.id, leaving.id])
  })
  await judgeRun(server, rejudged, 'TLE')
  const late = await storeEntrant(server, contest, 'Dogs')
  await storeRun(server, contest, late, 'B', 4, 'RE')
  await write(server, contest, (tx, judge) => entrantsChanged(judge, tx, contest.id, [late.id]))
  await change(server, contest, { title: 'Open Cup', freezes_at: contest.starts_at + 240 * MINUTE })

  for (const [index, client] of clients.entries()) {
    const [first, fresh] = [firsts[index], await readEvents(client, contest)]
    expect(verdictsOf(fresh)).toEqual(client === ann ? ['TLE', 'AC', 'RTE', 'AC'] : ['TLE', 'RTE'])
    for (const count of [1, first.length - 1, first.length]) {
      const rest = await readEvents(client, contest, `since_token=${first[count - 1].token}`)
      expect(replay([...first.slice(0, count), ...rest])).toEqual(replay(fresh))
      if (count === first.length) expect(rest.length).toBeLessThan(first.length)
    }
  }
})

test('a clarification reaches those who may read it, and never names its asker to others', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann', 'setter'), await server.signUp('ben')]
  const contest = await storeContest(server, ann)
  const bees = await storeEntrant(server, contest, 'Bees', { members: [ben] })
  const firsts = await Promise.all(
    [ann, ben, server.guest].map(async (client) => [client, await readEvents(client, contest)]),
  )
  const messages = [
    { id: 'asked', from_entrant_id: bees.id, text: 'We are Bees. Is n odd?' },
    { id: 'private', to_entrant_id: bees.id, reply_to_id: 'asked', text: 'Wait' },
    { id: 'public', reply_to_id: 'asked', quoted_text: 'Is n odd?', text: 'Yes' },
  ]
  await write(server, contest, async (tx) => {
    const rows = messages.map((each, position) => ({
      contest_id: contest.id,
      position,
      created_at: contest.starts_at,
      ...each,
    }))
    for (const row of rows) await tx.insertInto('contest_clarifications').values(row).execute()
    await logChanges(tx, contest.id, 'clarification', ['asked', 'private', 'public'])
  })
  for (const [client, first] of firsts) {
    const rest = await readEvents(client, contest, `since_token=${first.at(-1).token}`)
    expect(rest.map(({ id }) => id)).toEqual(client === server.guest ? ['public'] : ['asked', 'private', 'public'])
    expect(replay([...first, ...rest]).clarifications.public).toMatchObject({
      text: '> Is n odd?\n\nYes',
      reply_to_id: client === ann ? 'asked' : null,
    })
  }
})

test("a feed ends with its caller's role, or with the server", async ({ server }) => {
  const [ann, joe] = [await server.signUp('ann', 'setter'), await server.signUp('joe')]
  const contest = await storeContest(server, ann)
  await storeStaff(server, contest, joe, 'judge')
  const [dismissed, kept] = [await followEvents(server, joe, contest), await followEvents(server, ann, contest)]
  await write(server, contest, (tx) => tx.deleteFrom('contest_staff').execute())
  await storeEntrant(server, contest, 'Testers', { is_hidden: 1 })
  await dismissed.ended
  await expect.poll(() => kept.text, WAIT).toContain('Testers')
  expect(dismissed.text).not.toContain('Testers')
  await server.stop()
  await kept.ended
  expect(server.logs.filter(({ level }) => level === 'error')).toEqual([])
})
