import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { findProgram } from '../needs.ts'
import { callRedis, isInStep, newPassword, settled, startGroup, startRedis } from './redis.ts'
import { serviceFolder, startService } from './service.ts'

const NAME = 'tokiba'

async function startWatcher({ program, password, primaryPort, downAfterMs }) {
  const folder = serviceFolder('sentinel')
  const file = join(folder, 'sentinel.conf')
  const service = await startService(folder, (port) => {
    const lines = [
      `bind 127.0.0.1\nport ${port}\ndir ${folder}\nrequirepass ${password}`,
      `sentinel monitor ${NAME} 127.0.0.1 ${primaryPort} 2`,
      `sentinel auth-pass ${NAME} ${password}`,
      `sentinel down-after-milliseconds ${NAME} ${downAfterMs}`,
      `sentinel failover-timeout ${NAME} 5000`,
    ]
    writeFileSync(file, `${lines.join('\n')}\n`)
    return { program: findProgram(program), args: [file, '--sentinel'], ready: /\+monitor/ }
  })
  return { ...service, call: (...command) => callRedis(`redis://:${password}@127.0.0.1:${service.port}`, ...command) }
}

/**
 * A primary, a replica and three sentinels, ready to fail over. The caller stops them. `killPrimary()` resolves to the
 * killed server, whose `resume()` brings it back, and `failedOver(old)` once another has taken its place.
 */
export function startSentinel({ program = 'redis-server', downAfterMs = 2000 } = {}) {
  return startGroup(async (add) => {
    const password = newPassword()
    const first = await add(startRedis({ program, password }))
    const replica = await add(startRedis({ program, password, more: () => ['--replicaof', '127.0.0.1', first.port] }))
    await settled('the replica', () => isInStep(replica))
    const servers = [first, replica]
    const how = { program, password, primaryPort: first.port, downAfterMs }
    const sentinels = await Promise.all([1, 2, 3].map(() => add(startWatcher(how))))
    for (const { call } of sentinels) {
      const counts = () => Promise.all(['sentinels', 'replicas'].map((kind) => call('sentinel', kind, NAME)))
      await settled('the sentinels', async () => (await counts()).map(({ length }) => length).join() === '2,1')
    }

    async function primary() {
      const [, port] = await Promise.any(sentinels.map(({ call }) => call('sentinel', 'get-master-addr-by-name', NAME)))
      return servers.find((server) => server.port === Number(port))
    }

    return {
      url: `redis+sentinel://:${password}@${sentinels.map(({ port }) => `127.0.0.1:${port}`)}/${NAME}`,
      servers,
      sentinels,
      primary,
      flush: async () => (await primary()).call('flushall'),
      async killPrimary() {
        const server = await primary()
        await server.halt()
        return server
      },
      failedOver: (old) => settled('a failover', async () => (await primary()) !== old),
    }
  })
}
