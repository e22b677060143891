import { setTimeout as sleep } from 'node:timers/promises'

/** Resolves once every platform has heard what any of them has broadcast so far. */
export async function broadcastsHeard(platforms) {
  if (platforms.some(({ redis }) => redis.isAway())) return
  // Redis answers each connection in order, so a ping comes back behind all that went before it.
  for (const connection of ['publisher', 'subscriber']) {
    await Promise.allSettled(
      platforms.map(({ redis }) =>
        Promise.race([redis.connections()?.[connection].ping(), sleep(5000, undefined, { ref: false })]),
      ),
    )
  }
}

/** BullMQ counts a back-off in real time. This ends those that the test clock has passed. Returns its stop. */
export function followTestClock({ db, redis, clock }) {
  let isFollowing = true
  async function promoteDue() {
    const due = await db.primary
      .selectFrom('outbox')
      .select(['id', 'queue'])
      .where((eb) => eb.and([eb('last_error', 'is not', null), eb('dead_at', 'is', null), eb('lease', 'is', null)]))
      .where('run_at', '<=', clock.now())
      .execute()
    for (const { id, queue } of due) {
      const job = await redis.queue(queue).getJob(`j${id}`)
      // It may have moved on since: to run again, or to a later back-off that is not over.
      const row = await db.primary.selectFrom('outbox').select('run_at').where('id', '=', id).executeTakeFirst()
      if (job?.delay > 0 && row?.run_at <= clock.now()) await job.promote()
    }
  }
  const following = (async () => {
    while (isFollowing) {
      if (clock.hasAdvanced()) await promoteDue().catch(() => {})
      await sleep(25)
    }
  })()
  return () => {
    isFollowing = false
    return following
  }
}
