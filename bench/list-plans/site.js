import { pino } from 'pino'
import { startServer } from '../../dist/app/server.js'
import { createTokens } from '../../dist/modules/accounts/logins/tokens.js'
import { systemClock } from '../../dist/platform/clock.js'
import { readSettings } from '../../dist/platform/config/settings.js'
import { install } from '../harness/installation.js'
import { onStop } from '../harness/processes.js'
import { fill } from './fill.js'
import { createPlanJudge } from './plans.js'
import { ADMIN, id, MEMBER } from './shape.js'
import { watched } from './watch.js'

const SETTINGS = {
  ...{ TOKIBA_PORT: '0', TOKIBA_RATE_LIMITS: 'off' },
  // Nothing is judged, so no compiler is looked for.
  ...{ TOKIBA_QUEUES: 'all,-judge', TOKIBA_SANDBOX: 'portable' },
}
const LOGINS = { member: [MEMBER, id('login', 0)], admin: [ADMIN, id('admin-login', 0)] }
const REQUEST_LIMIT_MS = 120_000

/** A filled site, whose server is in this process: no route shows the queries of a request. */
export async function startFilledSite({ scaled }, count) {
  const { settings, seeded } = await install({ scaled }, SETTINGS, { seed: (made) => fill(made, count) })
  const log = pino({ level: 'error' }, process.stderr)
  const { app, port, close } = await startServer({ settings: readSettings(settings), clock: systemClock, log })
  onStop(close)
  const tokens = createTokens(systemClock, app.platform.key)

  async function get(who, path) {
    const headers = LOGINS[who] ? { authorization: `Bearer ${await tokens.sign('access', ...LOGINS[who])}` } : {}
    return watched(async () => {
      const signal = AbortSignal.timeout(REQUEST_LIMIT_MS)
      const response = await fetch(`http://127.0.0.1:${port}/api/v1${path}`, { headers, signal })
      return { status: response.status, body: await response.json() }
    })
  }

  return { get, rowCount: seeded, judgePlan: createPlanJudge(app.platform.db) }
}
