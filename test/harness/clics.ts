import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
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
