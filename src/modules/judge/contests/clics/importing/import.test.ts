import { gzipSync } from 'node:zlib'
import { expect } from 'vitest'
import { runCli } from '../../../../../../test/harness/cli.ts'
import {
  attempt,
  ENDED,
  event,
  feedForm,
  pastContest,
  STARTED,
  standingsOf,
  toNdjson,
  writeFeed,
} from '../../../../../../test/harness/clics.ts'
import { expectStatus } from '../../../../../../test/harness/client.ts'
import { judgeOf, storeContest, storeEntrant, storeRun } from '../../../../../../test/harness/contests.ts'
import { test } from '../../../../../../test/harness/server.ts'
import { HOUR_MS } from '../../../../../platform/clock.ts'
import { discardJob } from './discard.ts'

const HISTORY = [
  attempt('1', 't1', 'a', '0:10:59.999', 'WA'),
  attempt('2', 't1', 'a', '0:11:00', 'CE'),
  attempt('3', 't1', 'a', '0:30:59.9999', 'AC'),
  attempt('4', 't2', 'a', '0:20:00', 'AC'),
  attempt('5', 't3', 'b', '1:00:00'),
]
const STANDINGS = ['Bees 1 20', 'Ants 1 50', 'Cats 0 0']

const upload = (person, feed, query = '') => person.post(`/contests/import${query}`, feedForm(feed))
const brief = (rows) => rows.map(({ name, solved, penalty }) => `${name} ${solved} ${penalty}`)
const storedContests = (server) => judgeOf(server).db.primary.selectFrom('contests').select('id').execute()

test('each dialect and packing of a feed gives the same standings, and the same feed the same contest', async ({
  server,
}) => {
  const ann = await server.signUp('ann', 'setter')
  const feed = pastContest(HISTORY)
  const text = toNdjson(feed)
  const [first, rival] = await Promise.all([upload(ann, feed), upload(ann, feed)])
  expect([first.status, rival.status].toSorted()).toEqual([200, 201])
  expect(first.body).toMatchObject({ id: rival.body.id, entrant_count: 3, run_count: 5, pending_count: 1 })
  const repacked = [
    gzipSync(text),
    `\ufeff${text.replaceAll('\n', '\r\n\r\n')}`,
    Buffer.from(`\ufeff${text}`, 'utf16le'),
  ]
  for (const bytes of repacked) expect(expectStatus(await upload(ann, bytes), 200).id).toBe(first.body.id)
  expect(await storedContests(server)).toHaveLength(1)

  const old = feed.map(({ type, data }, id) => ({
    id,
    op: 'create',
    type: type.replace(/^contest$/, 'contests'),
    data,
  }))
  const dialects = [
    feed,
    [
      { id: 'e', op: 'create', type: 'teams', data: { id: 9, name: 'Gone' } },
      ...old,
      { id: 'f', op: 'delete', type: 'teams', data: { id: 9 } },
    ],
    pastContest(HISTORY, {
      penalty_time: '0:20:00.000',
      start_time: '2024-05-01T19:00:00+09',
      state: { ended: ENDED.ended },
    }),
  ]
  for (const dialect of dialects) {
    const { id } = (await upload(ann, dialect)).body
    const rows = await standingsOf(server.guest, id)
    expect(brief(rows)).toEqual(STANDINGS)
    expect(rows[2].cells.B).toMatchObject({ tries: 0, pending: 1 })
    expect((await ann.get(`/contests/${id}`)).body).toMatchObject({ starts_at: STARTED, my_role: 'organiser' })
  }
})

test('the last word on each object counts, and a verdict costs what its judgement type did', async ({ server }) => {
  const judgement = (id, submission_id, judgement_type_id, more) =>
    event('judgements', { id, submission_id, judgement_type_id, ...more })
  const feed = pastContest([
    event('judgement-types', [
      { id: 'NO', solved: false, penalty: false },
      { id: 'WA', solved: false, penalty: true },
      { id: 'CE', solved: false, penalty: true },
      { id: 'YES', solved: true, penalty: false },
    ]),
    event('groups', { id: 'staff', name: 'Staff', hidden: true }),
    event('teams', [
      { id: 't1', name: 'Ants' },
      { id: 't2', name: 'B', display_name: 'Bees\0' },
      { id: 't4', name: 'Jury', group_ids: ['staff'] },
    ]),
    ...['NO', 'WA', 'CE', 'YES'].map((type, index) => attempt(`a${index}`, 't1', 'a', `0:0${index}:00`, type)),
    attempt('rejudged', 't2', 'a', '0:05:00', 'WA'),
    judgement('second', 'rejudged', 'YES'),
    judgement('cancelled', 'rejudged', 'WA', { current: false }),
    judgement('under-way', 'rejudged', null),
    attempt('taken-back', 't2', 'b', '0:06:00', 'YES'),
    event('submissions', null, 'taken-back'),
    attempt('of-a-deleted-team', 't3', 'b', '0:07:00', 'YES'),
    attempt('early', 'nobody', 'b', '-0:00:01', 'YES'),
    attempt('late', 't2', 'b', '5:00:00', 'YES'),
    attempt('hidden', 't4', 'b', '0:00:01', 'YES'),
    event('map-info', { aisles: [] }),
  ])
  const { id, skipped_count } = expectStatus(await upload(await server.signUp('ann', 'setter'), feed), 201)
  expect(skipped_count).toBe(3)
  expect(brief(await standingsOf(server.guest, id))).toEqual(['Bees 1 5', 'Ants 1 43'])
})

test('a contest is frozen, thawed and finalised as its feed says', async ({ server }) => {
  const ann = await server.signUp('ann', 'setter')
  const [frozen, later] = ['2024-05-01T14:00:00.000Z', '2024-05-01T16:00:00.000Z']
  async function imported(state) {
    const feed = pastContest(attempt('1', 't1', 'a', '4:00:00', 'AC'), { scoreboard_freeze_duration: '1:00:00', state })
    const { id } = (await upload(ann, feed)).body
    return { ...(await ann.get(`/contests/${id}`)).body, solved: (await standingsOf(server.guest, id))[0].solved }
  }
  expect(await imported({ ...ENDED, frozen })).toMatchObject({ is_frozen: true, finalized_at: null, solved: 0 })
  expect(await imported({ ...ENDED, frozen, thawed: later, finalized: later })).toMatchObject({
    finalized_at: later,
    solved: 1,
  })
})

test('a bad feed is refused with its place, and nothing is made', async ({ server }) => {
  const ann = await server.signUp('ann', 'setter')
  const text = toNdjson(pastContest(HISTORY))
  const unfinished = pastContest(HISTORY, { state: { started: STARTED } })
  const faults = [
    [text.slice(0, -20), /^Line 16: the feed is cut off/],
    [gzipSync(text).subarray(0, -30), /^Line \d+: the gzip file is cut off/],
    [unfinished, /^Line 16: the feed stops before the contest ends/],
    [text.replace('"Bees"', 'Bees'), /^Line 5: this is not one whole event/],
    [Buffer.from(text.replace('Bees', 'Bées'), 'latin1'), /not UTF-8/],
    [gzipSync('\n'.repeat(5_000_000)), /^Line 300001: more than 300000 lines hold no event/],
    ['', /no event describes a contest/],
    ['{"hello":1}', /^Line 1: this is not an event/],
    [pastContest([], { duration: '-1:00:00' }), /^Line 1: the contest does not end after its start/],
    [pastContest([], { scoreboard_freeze_duration: '6:00:00' }), /^Line 1: the freeze is longer/],
    [pastContest([], { start_time: '2024-05-01T10:00:00' }), /^Line 1: contest.start_time: must be a time/],
    [pastContest(attempt('1', 't9', 'a', '0:01:00')), /^Line 7: the feed has no team t9/],
    [pastContest(attempt('1', 't1', 'a', '0:01:00', 'HM')), /^Line 8: the feed has no judgement type HM/],
    [pastContest([event('problems', { id: 'c', label: 'A', ordinal: 2 })]), /^Line 7: two problems have the label A/],
  ]
  for (const [feed, detail] of faults) {
    expect(expectStatus(await upload(ann, feed), 422)).toMatchObject({
      code: 'event_feed_invalid',
      detail: expect.stringMatching(detail),
    })
  }
  expect(await storedContests(server)).toEqual([])
  expectStatus(await upload(ann, unfinished, '?unfinished=true'), 201)
})

test('an import is unseen until it is whole, and one that fails or dies leaves nothing', async ({ server }) => {
  const judge = judgeOf(server)
  const path = writeFeed(pastContest(Array.from({ length: 250 }, (_, id) => attempt(id, 't1', 'a', '0:01:00', 'WA'))))
  let midway
  const failing = server.app.modules.judge.importContest(path, {
    onProgress() {
      midway = judge.db.primary.selectFrom('contests').select(['is_published', 'owner_id']).execute()
      throw new Error('The disk is full')
    },
  })
  await expect(failing).rejects.toThrow('The disk is full')
  expect(await midway).toEqual([{ is_published: 0, owner_id: null }])
  expect(await storedContests(server)).toEqual([])

  const left = await storeContest(server, undefined, { is_published: 0, external_id: 'cup' })
  await storeRun(server, left, await storeEntrant(server, left, 'Ants'), 'A', 1, 'AC')
  await judge.db.transaction((tx) => judge.jobs.enqueue(tx, discardJob, { contestId: left.id }))
  const { id } = await server.app.modules.judge.importContest(path)
  await server.clock.advance(2 * HOUR_MS)
  await server.drain()
  expect(await storedContests(server)).toEqual([{ id }])
})

test('the command works beside the server, and fails with the line', async ({ server }) => {
  const run = (path) => runCli(['judge', 'import-contest', path, '--json'], { env: server.env })
  const text = toNdjson(pastContest(HISTORY))
  const [whole, cut] = await Promise.all([run(writeFeed(text)), run(writeFeed(text.slice(0, -9)))])
  expect(brief(await standingsOf(server.guest, whole.json.id))).toEqual(STANDINGS)
  expect(cut).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('Line 16') })
})
