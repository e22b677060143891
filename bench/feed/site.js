import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { cp, open, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { createTokens } from '../../dist/modules/accounts/logins/tokens.js'
import { systemClock } from '../../dist/platform/clock.js'
import { deriveKey, storedSecret } from '../../dist/platform/config/secret.js'
import { serve } from '../harness/installation.js'
import { tempFolder } from '../harness/processes.js'
import { settingsFor } from './options.js'
import { idOf, seed } from './seed.js'

const WRITES = 'tokiba_feed_inbox_writes_total'

/** A data folder for one server to change. With `keep`, it is a copy of one that is seeded there on first use. */
export async function dataFor(name, site, { keep, scale }) {
  const dataDir = await tempFolder()
  const kept = keep && join(keep, `${name}-${scale}`)
  if (!kept || !existsSync(kept)) console.error(`seeding ${site.graph.length} users`)
  if (!kept) await seed(dataDir, site)
  else {
    if (!existsSync(kept)) {
      await rm(`${kept}.part`, { recursive: true, force: true })
      await seed(`${kept}.part`, site)
      await rename(`${kept}.part`, kept)
    }
    await cp(kept, dataDir, { recursive: true })
  }
  // Or the server's first checkpoint would wait for gigabytes.
  const file = await open(join(dataDir, 'tokiba.db'), 'r+')
  await file.sync().finally(() => file.close())
  return dataDir
}

/** Each reader's access token, by their number. */
async function logIn(dataDir, readers) {
  const secret = storedSecret(dataDir)
  const { sign } = createTokens(systemClock, (purpose) => deriveKey(secret, purpose))
  return new Map(await Promise.all(readers.map(async (user) => [user, await sign('access', idOf(user), idOf(user))])))
}

/** The real server on this data, with its readers' tokens, and a count of the references that it has pushed. */
export async function startSite(dataDir, { readers }, { profile, delivery = 'auto' }) {
  const metricsToken = randomUUID()
  const settings = { ...settingsFor(dataDir), TOKIBA_FEED_DELIVERY: delivery, TOKIBA_METRICS_TOKEN: metricsToken }
  const server = await serve(settings, profile)
  async function countWrites() {
    const headers = { authorization: `Bearer ${metricsToken}` }
    const text = await (await fetch(`http://127.0.0.1:${server.port}/metrics`, { headers })).text()
    if (!text.includes(`# TYPE ${WRITES} `)) throw new Error(`The server has no metric ${WRITES}`)
    const lines = text.split('\n').filter((line) => line.startsWith(WRITES))
    return lines.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0)
  }
  return { ...server, tokens: await logIn(dataDir, readers), countWrites }
}

/** Gives the values in turn, for ever. */
export function cycle(values) {
  let turn = 0
  return () => values[turn++ % values.length]
}
