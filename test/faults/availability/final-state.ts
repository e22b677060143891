import { readPages } from '../../harness/feed.ts'
import { REGIONS } from './history.ts'
import { clicksWaitingIn } from './site.ts'
import { until } from './until.ts'

const UNFINISHED = `select from outbox where queue in ('judge', 'feed') and dead_at is null and run_at < $1
  union all select from judgings where status != 'done'
  union all select from deliveries where state = 'waiting'
  union all select from uncounted_click_batches where step = 0`

/** Includes the jobs that a killed process had leased. */
const SOON_MS = 60_000

const TABLES = {
  links: `select short_key, target as url, is_active, deleted_at is not null as is_deleted,
    taken_down_at is not null as is_taken_down from links`,
  posts: 'select id || author_id as id, text, visibility, deleted_at is not null as is_deleted from posts',
  submissions: `select id, author_id, problem_id, judging_id, verdict, created_at::float8, source
    from submissions left join submission_sources on submission_id = id`,
  judgings: 'select id, submission_id, status, verdict from judgings',
  contests: 'select rules, starts_at::float8, ends_at::float8, penalty_minutes, free_verdicts from contests',
  problems: 'select id, problem_id, weight from contest_problems order by position',
  entrants: 'select id, user_id, name, is_official from contest_entrants join contest_members on entrant_id = id',
  fanOuts: `select d.post_id || d.author_id as id, d.state, count(a.viewer_id)::int as audience,
      count(*) filter (where e.post_id is not null or d.post_id <= i.floor_id)::int as reached
    from deliveries d left join audiences a using (author_id)
      left join inbox_entries e on (e.viewer_id, e.post_id) = (a.viewer_id, d.post_id)
      left join inboxes i on i.viewer_id = a.viewer_id
    group by d.post_id, d.author_id, d.state`,
}

async function isAtRest({ apps, sql }) {
  const waiting = await Promise.all(apps.map(clicksWaitingIn))
  return waiting.every((count) => count === 0) && (await sql(UNFINISHED, [Date.now() + SOON_MS])).length === 0
}

/** The primary's rows, and the click counts and scoreboards as the API gives them, once the background work has ended. */
export async function readFinalState(site, { people, contest }) {
  // Work that never ends is for the checks to name.
  await until('the background work to end', () => isAtRest(site), 500).catch((error) => console.error(error.message))
  const { primary, standby, replica } = site.databases
  for (const each of [standby, replica]) if (each !== primary) await each.catchUp()

  const tables = {}
  for (const [name, query] of Object.entries(TABLES)) tables[name] = await site.sql(query)
  const readAll = async (client, path) => (await readPages(client, path, { limit: 100 })).flat()
  const scoreboards = {}
  for (const region of REGIONS) {
    scoreboards[region] = await readAll(site.clientIn(region), `/contests/${contest.id}/scoreboard`)
  }
  const links = await Promise.all(people.map(({ headers }) => readAll(site.clientIn('home', headers), '/links')))
  const clicks = Object.fromEntries(links.flat().map((link) => [link.short_key, link.click_count]))
  const { contests, ...rest } = tables
  return { ...rest, contest: contests[0], scoreboards, clicks }
}
