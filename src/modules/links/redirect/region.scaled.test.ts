import { Redis } from 'ioredis'
import { expect, onTestFinished, test } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { addVerifiedDomain, approve, followOn, HOST } from '../../../../test/harness/domains.ts'
import { startLinkInstallation } from '../../../../test/harness/link-regions.ts'
import { SAFETY, takeDownPath } from '../../../../test/harness/link-safety.ts'
import { follow, shorten, TARGET } from '../../../../test/harness/links.ts'
import { startStandby } from '../../../../test/harness/services/postgres.ts'
import { SECOND_MS } from '../../../platform/clock.ts'
import { MAX_REPLICA_LAG_MS } from '../changes/sweep.ts'

const MOVED = 'https://example.net/moved'
const grounds = { reason: 'fraud' }

test('a second region serves links locally, and follows every change while its replica is paused', async () => {
  const { postgres, redis, clock, startProcess } = await startLinkInstallation()
  const standby = await startStandby(postgres)
  onTestFinished(standby.stop)
  const home = await startProcess()
  const [ann, ben, admin] = [await home.signUp('ann'), await home.signUp('ben'), await home.signUp('root', 'admin')]
  const domain = await addVerifiedDomain(ann, admin)
  const edits = {
    taken: [410, (key) => admin.put(takeDownPath(key), grounds)],
    disabled: [410, (key) => ann.patch(`/links/${key}`, { is_active: false })],
    deleted: [410, (key) => ann.delete(`/links/${key}`)],
    moved: [MOVED, (key) => ann.patch(`/links/${key}`, { url: MOVED })],
  }
  const keysOf = (round) => Object.keys(edits).map((name) => `${name}-${round}`)
  const keys = ['heard', 'unheard', 'flushed', 'away'].flatMap(keysOf)
  for (const custom_alias of [...keys, 'calm', 'cold']) await shorten(ann, { custom_alias })
  await shorten(ann, { custom_alias: 'custom', domain: HOST })
  await shorten(ann, { custom_alias: 'blocked', url: 'https://bad.example/' })
  await shorten(ben, { custom_alias: 'bens' })
  await standby.catchUp()

  const region = { TOKIBA_DATABASE_REPLICA_URL: standby.url, TOKIBA_QUEUES: 'none' }
  // With no time for an outage, a reading that is late on a busy machine cannot pass for one.
  const strict = { ...region, TOKIBA_LINKS_OUTAGE_MINUTES: '0' }
  const [far, idle, warm] = await Promise.all([region, region, strict].map(startProcess))
  const isReplica = async ({ app }) => {
    const query = app.platform.db
      .within(MAX_REPLICA_LAG_MS)
      .selectNoFrom((eb) => eb.fn('pg_is_in_recovery').as('is_replica'))
    return (await query.executeTakeFirst()).is_replica
  }
  // However slow the machine, the replica is still asked first: the hardest case.
  async function useReplica(process) {
    await expect.poll(() => isReplica(process)).toBe(true)
    process.app.platform.db.hasReplica = () => true
  }
  for (const process of [far, idle, warm]) await useReplica(process)
  await standby.pauseReplay()
  const followAll = (process, paths) => Promise.all(paths.map((key) => follow(process, key)))
  await followAll(warm, [...keys, 'blocked', 'bens'])

  expect([await follow(far, 'calm'), await follow(far, 'calm')]).toEqual([TARGET, TARGET])
  expect(await far.metric('tokiba_link_lookups_total')).toEqual({ process: 1, replica: 1, shared: 0, database: 0 })
  expect(await followOn(far, HOST, 'custom')).toBe(TARGET)

  async function changeAndCheck(round, afterChange = () => {}) {
    const { short_key } = await shorten(ann)
    for (const [name, [, edit]] of Object.entries(edits))
      expect((await edit(`${name}-${round}`)).status).toBeLessThan(300)
    await afterChange()
    clock.advance(SECOND_MS)
    const expected = [TARGET, ...Object.values(edits).map(([outcome]) => outcome)]
    for (const process of [warm, home])
      expect(await followAll(process, [short_key, ...keysOf(round)]), round).toEqual(expected)
    await expect.poll(() => followAll(far, [short_key, ...keysOf(round)])).toEqual(expected)
  }

  await changeAndCheck('heard')
  home.app.platform.pubsub.publishOnCommit = async () => {}
  await changeAndCheck('unheard')
  await changeAndCheck('flushed', async () => {
    const client = new Redis(redis.url)
    await client.flushall().finally(() => client.disconnect())
  })

  expectStatus(await admin.put(`${SAFETY}/accounts/${ben.id}/take-down`, grounds), 204)
  expectStatus(await admin.put(`${SAFETY}/hosts/bad.example`, grounds), 204)
  await approve(admin, domain, false)
  await expect.poll(() => followAll(home, ['bens', 'blocked'])).toEqual([410, 410])
  clock.advance(SECOND_MS)
  expect(await followAll(warm, ['bens', 'blocked'])).toEqual([410, 410])
  await expect.poll(() => followOn(far, HOST, 'custom')).toBe(404)

  await redis.kill()
  await changeAndCheck('away')
  await redis.resume()

  const outcomes = keys.map((key) => edits[key.split('-')[0]][0])
  expect(await followAll(await startProcess(region), keys)).toEqual(outcomes)
  await expect.poll(async () => (await idle.metric('tokiba_link_changes_age_seconds')).value).toBeLessThan(1)
  expect(await followAll(idle, keys)).toEqual(outcomes)

  await Promise.all([postgres.kill(), redis.kill()])
  idle.app.platform.db.hasReplica = () => false
  expect(await followAll(idle, ['cold', 'none'])).toEqual([TARGET, 503])
})
