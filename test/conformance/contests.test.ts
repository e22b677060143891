import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { fromNdjson, readEvents, standingsOf, writeFeed } from '../harness/clics.ts'
import { conformancePath } from '../harness/needs.ts'
import { test } from '../harness/server.ts'

const read = (skip, file) => readFileSync(conformancePath(skip, 'contests', file), 'utf8')

/** Imports a feed, and checks that our own feed of it imports back to the same standings. */
async function imported(server, skip, file) {
  const { importContest } = server.app.modules.judge
  const contest = await importContest(conformancePath(skip, 'contests', file))
  const standings = await standingsOf(server.guest, contest.id)
  const copy = await importContest(writeFeed(await readEvents(server.guest, contest)))
  expect(await standingsOf(server.guest, copy.id)).toEqual(standings)
  return { standings, get: async (path) => (await server.guest.get(`/clics/contests/${contest.id}/${path}`)).body }
}

test('all 50 teams of NERC 2020 match in solved, penalty and order', async ({ server, skip }) => {
  const { standings } = await imported(server, skip, 'nerc2020/event-feed.ndjson')
  expect(standings).toHaveLength(50)
  expect(standings).toMatchObject(JSON.parse(read(skip, 'nerc2020/standings.json')))
})

test('all 11 first solves of EUC 2025 match', async ({ server, skip }) => {
  const { get, standings } = await imported(server, skip, 'euc2025/event-feed.ndjson')
  const firstSolves = (awards) =>
    Object.fromEntries(
      awards.filter(({ id }) => id.startsWith('first-to-solve-')).map(({ id, team_ids }) => [id, team_ids]),
    )
  const recorded = fromNdjson(read(skip, 'euc2025/event-feed.ndjson')).filter(({ type }) => type === 'awards')
  const expected = firstSolves(recorded.map(({ data }) => data))
  expect(Object.keys(expected)).toHaveLength(11)
  const [teams, problems] = [await get('teams'), await get('problems')]
  const marked = problems.map(({ id, label }) => ({
    id: `first-to-solve-${id}`,
    team_ids: standings
      .filter(({ cells }) => cells[label]?.is_first)
      .map(({ name }) => teams.find((team) => team.name === name).id),
  }))
  expect(firstSolves(marked)).toEqual(expected)
  expect(firstSolves(await get('awards'))).toEqual(expected)
})

test('every cell of the 47th World Finals that was solved before the freeze matches', async ({ server, skip }) => {
  const { get } = await imported(server, skip, 'wf47/event-feed.ndjson.gz')
  const solvedCells = ({ rows }, beforeMinute) =>
    rows
      .flatMap(({ team_id, problems }) => problems.map((cell) => ({ team_id, ...cell })))
      .filter(({ solved, time }) => solved && time < beforeMinute)
      .map((cell) => `${cell.team_id} ${cell.problem_id} ${cell.num_judged} ${cell.time}`)
      .toSorted()
  const expected = solvedCells(JSON.parse(read(skip, 'wf47/scoreboard.json')), 240)
  expect(expected.length).toBeGreaterThan(400)
  expect(solvedCells(await get('scoreboard'), 300)).toEqual(expected)
})
