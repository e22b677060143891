import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expectStatus } from './client.ts'
import { tempDir } from './temp-dir.ts'

export const STARTED = '2024-05-01T10:00:00.000Z'
export const ENDED = { started: STARTED, ended: '2024-05-01T15:00:00.000Z' }

export const event = (type, data, id = data?.id ?? null) => ({ type, id, data })

/** A submission, and its judgement if it has one. */
export function attempt(id, team_id, problem_id, contest_time, judgement_type_id, judged = {}) {
  return [
    event('submissions', { id, team_id, problem_id, language_id: 'cpp', contest_time }),
    ...(judgement_type_id
      ? [event('judgements', { id: `j${id}`, submission_id: id, judgement_type_id, ...judged })]
      : []),
  ]
}

/** A past contest of five hours, with the problems `a` and `b` and the teams `t1` to `t3`, around these events. */
export function pastContest(events = [], { state = ENDED, ...contest } = {}) {
  return [
    event('contest', {
      id: 'cup',
      name: 'Cup',
      start_time: STARTED,
      duration: '5:00:00',
      penalty_time: 20,
      ...contest,
    }),
    ...['a', 'b'].map((id, ordinal) =>
      event('problems', { id, label: id.toUpperCase(), name: `Puzzle ${id}`, ordinal }),
    ),
    ...['Ants', 'Bees', 'Cats'].map((name, index) => event('teams', { id: `t${index + 1}`, name })),
    ...events.flat(),
    event('state', state),
  ]
}

export const toNdjson = (events) => events.map((each) => `${JSON.stringify(each)}\n`).join('')

/** Takes events, text or bytes. */
export function feedForm(feed) {
  const form = new FormData()
  form.append('file', new Blob([Array.isArray(feed) ? toNdjson(feed) : feed]), 'event-feed.ndjson')
  return form
}

export function writeFeed(feed) {
  const path = join(tempDir(), 'event-feed.ndjson')
  writeFileSync(path, Array.isArray(feed) ? toNdjson(feed) : feed)
  return path
}

export const basic = (username, password) => ({
  authorization: `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`,
})

export const fromNdjson = (text) => text.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []))

/** The feed up to now. */
export async function readEvents(client, contest, query = '') {
  return fromNdjson(
    expectStatus(await client.get(`/clics/contests/${contest.id}/event-feed?stream=false&${query}`), 200),
  )
}

/** Follows the feed. `events` grows as they arrive, and `ended` resolves when the stream closes. */
export async function followEvents(server, client, contest) {
  const response = await fetch(`${server.url}/api/v1/clics/contests/${contest.id}/event-feed`, {
    headers: client.headers,
  })
  const feed = { text: '', events: [] }
  async function read() {
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      feed.text += chunk
      feed.events = fromNdjson(feed.text.slice(0, feed.text.lastIndexOf('\n') + 1))
    }
  }
  return Object.assign(feed, { ended: read().catch(() => {}) })
}

const REFERENCES = {
  teams: { organization_id: 'organizations', group_ids: 'groups' },
  submissions: { team_id: 'teams', problem_id: 'problems', language_id: 'languages' },
  judgements: { submission_id: 'submissions', judgement_type_id: 'judgement-types' },
  clarifications: { from_team_id: 'teams', to_team_id: 'teams', problem_id: 'problems', reply_to_id: 'clarifications' },
  awards: { team_ids: 'teams' },
}

/** What a client holds after these events, by type and id. Throws if one refers to an object that it does not hold. */
export function replay(events) {
  const held = {}
  for (const { type, id, data } of events) {
    if (Array.isArray(data)) held[type] = Object.fromEntries(data.map((each) => [each.id, each]))
    else if (id === null) held[type] = data
    else if (data === null) delete held[type]?.[id]
    else held[type] = { ...held[type], [id]: data }
    for (const [field, target] of Object.entries(REFERENCES[type] ?? {})) {
      const missing = [data?.[field] ?? []].flat().find((other) => !held[target]?.[other])
      if (missing) throw new Error(`${type} ${id} comes before ${target} ${missing}`)
    }
  }
  return held
}

/** Every row of the site's own scoreboard, without the ids that differ between a contest and its copy. */
export async function standingsOf(client, contestId, view = 'public') {
  const rows = []
  for (let cursor = ''; cursor !== null; ) {
    const query = `view=${view}&limit=100${cursor && `&cursor=${cursor}`}`
    const page = expectStatus(await client.get(`/contests/${contestId}/scoreboard?${query}`), 200)
    const labelOf = (id) => page.problems.find((problem) => problem.id === id).label
    for (const { id, group_ids, cells, ...row } of page.items) {
      rows.push({
        ...row,
        cells: Object.fromEntries(cells.map(({ problem_id, ...cell }) => [labelOf(problem_id), cell])),
      })
    }
    cursor = page.next_cursor
  }
  return rows
}
