import { onTestFinished, vi } from 'vitest'
import { contestChanged, entrantsChanged } from '../../src/modules/judge/contests/changes.ts'
import { searchTextOf } from '../../src/modules/judge/contests/entrants/new-entrants.ts'
import { holdContest, updateContest } from '../../src/modules/judge/contests/store.ts'
import { expectStatus } from './client.ts'
import { judgeOf } from './contests.ts'
import { findKeys, removeKeys } from './redis-keys.ts'

export async function readBoard(client, contest, query = {}) {
  const search = new URLSearchParams({ limit: 100, ...query })
  return expectStatus(await client.get(`/contests/${contest.id}/scoreboard?${search}`), 200)
}

/** Runs `work(tx, judge, contest)` with the contest held. */
export function withContestHeld(server, contestId, work) {
  const judge = judgeOf(server)
  return judge.db.transaction(async (tx) => work(tx, judge, await holdContest(tx, contestId)))
}

export async function storeGroup(server, contest, name) {
  const group = { id: judgeOf(server).newId(), name }
  const row = { ...group, contest_id: contest.id, external_id: null }
  await withContestHeld(server, contest.id, (tx) => tx.insertInto('contest_groups').values(row).execute())
  return group
}

/** With `isInBulk`, it tells only that any row may have changed, as an import does. */
export function changeEntrant(server, { id, contest_id }, { groups, isInBulk, ...columns }) {
  if (columns.name) columns.search_text = searchTextOf(columns.name)
  return withContestHeld(server, contest_id, async (tx, judge) => {
    await tx
      .updateTable('contest_entrants')
      .set({ contest_id, ...columns })
      .where('id', '=', id)
      .execute()
    if (groups) await tx.deleteFrom('contest_group_entrants').where('entrant_id', '=', id).execute()
    for (const group of groups ?? []) {
      await tx.insertInto('contest_group_entrants').values({ entrant_id: id, group_id: group.id }).execute()
    }
    if (isInBulk) await contestChanged(judge, tx, contest_id, { rerank: true })
    else await entrantsChanged(judge, tx, contest_id, [id])
  })
}

export function changeContest(server, { id }, columns) {
  return withContestHeld(server, id, async (tx, judge) => {
    await updateContest(tx, id, columns)
    await contestChanged(judge, tx, id, { rerank: true })
  })
}

/**
 * Returns the function that loses the sets which were filled since this call, or those for which `isLost(index)`. On
 * Redis, losing them all also takes every other key of the installation, as a flush would.
 */
export function watchSets(server) {
  const { sortedSets, redis } = server.app.platform
  const spies = server.apps.map(({ platform }) => vi.spyOn(platform.sortedSets, 'rebuild'))
  onTestFinished(() => spies.forEach((spy) => void spy.mockRestore()))

  /** In one search: each goes through every test's keys, and dozens in a row would silence Redis for the others. */
  async function unlinkRows(keys) {
    const found = await findKeys(redis, '*{set:*}:rows')
    const lost = found.filter((name) => keys.some((key) => name.endsWith(`{set:${key}}:rows`)))
    await Promise.all(lost.map((name) => redis.client.unlink(name)))
  }

  return async (isLost) => {
    const filled = new Set(spies.flatMap((spy) => spy.mock.calls.map(([key]) => key)))
    const keys = [...filled].filter((_, index) => isLost?.(index) ?? true)
    if (!redis) await Promise.all(keys.map((key) => sortedSets.put(key, [], 1))).then(() => server.clock.advance(1))
    else if (isLost) await unlinkRows(keys)
    else await removeKeys(redis, `${redis.queue('default').opts.prefix.replace(/jobs:.*/, '')}*`)
  }
}
