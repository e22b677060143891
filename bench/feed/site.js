import { randomUUID } from 'node:crypto'
import { createTokens } from '../../dist/modules/accounts/logins/tokens.js'
import { systemClock } from '../../dist/platform/clock.js'
import { deriveKey } from '../../dist/platform/config/secret.js'
import { install } from '../harness/installation.js'
import { idOf, seedFeed } from './seed.js'

const WRITES = 'tokiba_feed_inbox_writes_total'

/** Each reader's access token, by their number. */
export async function logIn(secret, readers) {
  const { sign } = createTokens(systemClock, (purpose) => deriveKey(secret, purpose))
  return new Map(await Promise.all(readers.map(async (user) => [user, await sign('access', idOf(user), idOf(user))])))
}

/** The real server on a seeded installation, with its readers' tokens, and a count of the references that it has pushed. */
export async function startSite(name, site, options, delivery = 'auto') {
  const seed = (empty) => seedFeed(empty, site)
  const installation = await install(options, { TOKIBA_MODULES: 'feed' }, { name, seed })
  const metricsToken = randomUUID()
  const server = await installation.serve({ TOKIBA_FEED_DELIVERY: delivery, TOKIBA_METRICS_TOKEN: metricsToken })
  async function countWrites() {
    const headers = { authorization: `Bearer ${metricsToken}` }
    const text = await (await fetch(`http://127.0.0.1:${server.port}/metrics`, { headers })).text()
    if (!text.includes(`# TYPE ${WRITES} `)) throw new Error(`The server has no metric ${WRITES}`)
    const lines = text.split('\n').filter((line) => line.startsWith(WRITES))
    return lines.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0)
  }
  return { ...server, installation, tokens: await logIn(installation.secret, site.readers), countWrites }
}

/** Gives the values in turn, for ever. */
export function cycle(values) {
  let turn = 0
  return () => values[turn++ % values.length]
}
