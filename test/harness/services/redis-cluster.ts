import { isInStep, newPassword, settled, startGroup, startRedis } from './redis.ts'
import { freePort } from './service.ts'

const SLOT_RANGES = [
  [0, 5460],
  [5461, 10922],
  [10923, 16383],
]

/**
 * Three primaries, each with a replica unless `hasReplicas` is false. The caller stops them. `killNode(key)` kills the
 * primary that holds the key and resolves to it, and `failedOver(old)` resolves once its replica serves.
 */
export function startRedisCluster({ program = 'redis-server', hasReplicas = true, nodeTimeoutMs = 2000 } = {}) {
  return startGroup(async (add) => {
    const password = newPassword()
    const more = async () => [
      ...['--cluster-enabled', 'yes', '--cluster-port', await freePort(), '--cluster-node-timeout', nodeTimeoutMs],
      // A replica that has never heard from its primary does not stand for election.
      ...['--cluster-replica-validity-factor', 0, '--repl-ping-replica-period', 1],
    ]
    const nodes = []
    while (nodes.length < (hasReplicas ? 6 : 3)) nodes.push(await add(startRedis({ program, password, more })))
    for (const [index, node] of nodes.entries()) {
      await node.call('cluster', 'set-config-epoch', index + 1)
      if (SLOT_RANGES[index]) await node.call('cluster', 'addslotsrange', ...SLOT_RANGES[index])
    }
    for (const [index, node] of nodes.entries()) {
      const [, busPort] = await node.call('config', 'get', 'cluster-port')
      for (const other of nodes.slice(0, index)) await other.call('cluster', 'meet', '127.0.0.1', node.port, busPort)
    }
    for (const [index, replica] of nodes.slice(3).entries()) {
      const id = await nodes[index].call('cluster', 'myid')
      await settled('a node to meet its primary', () => replica.call('cluster', 'replicate', id))
    }
    for (const replica of nodes.slice(3)) await settled('a replica', () => isInStep(replica))
    const isOk = async ({ call }) => /cluster_state:ok/.test(await call('cluster', 'info'))
    for (const node of nodes) {
      const replicasKnown = async () => (await node.call('cluster', 'nodes')).match(/slave/g)?.length ?? 0
      await settled('the cluster', async () => (await isOk(node)) && (await replicasKnown()) === nodes.length - 3)
    }

    const askAny = (...command) => Promise.any(nodes.map(({ call }) => call(...command)))
    const nodeAt = ([, port]) => nodes.find((node) => node.port === port)
    const primaries = async () => (await askAny('cluster', 'slots')).map((range) => nodeAt(range[2]))

    async function primary(key = '') {
      const slot = await askAny('cluster', 'keyslot', key)
      return nodeAt((await askAny('cluster', 'slots')).find(([from, to]) => from <= slot && slot <= to)[2])
    }

    return {
      url: `redis+cluster://:${password}@${nodes.map(({ port }) => `127.0.0.1:${port}`)}`,
      nodes,
      primaries,
      primary,
      flush: async () => Promise.all((await primaries()).map(({ call }) => call('flushall'))),
      async killNode(key) {
        const node = await primary(key)
        await node.halt()
        return node
      },
      failedOver: (old) =>
        settled('a failover', async () => {
          const now = await primaries()
          return !now.includes(old) && (await Promise.all(now.map(isOk))).every(Boolean)
        }),
    }
  })
}
