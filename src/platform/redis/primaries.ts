import { createHash } from 'node:crypto'
import { Cluster, type Redis } from 'ioredis'
import type { RedisClient } from './clients.ts'

/** The servers that take writes: one, or several in a cluster. */
export interface Primaries {
  servers: Redis[]
  /** Carries the broadcasts. Between the nodes of a cluster they could be lost unnoticed. */
  home: Redis
  homeRunId: string
  /** Changes when any of them restarts or is replaced. */
  id: string
  /** False once the client sends commands to others than these. */
  areCurrent(): boolean
}

export async function readRunId(server: Redis): Promise<string> {
  return /^run_id:(\w+)/m.exec(await server.info('server'))?.[1] ?? ''
}

/** Rejects unless all of them answer. */
export async function findPrimaries(client: RedisClient): Promise<Primaries> {
  const { servers, home, areCurrent } =
    client instanceof Cluster ? await findNodes(client) : { servers: [client], home: client, areCurrent: () => true }
  const runIds = await Promise.all(servers.map(readRunId))
  const id = createHash('sha256').update(`${runIds.toSorted()} ${home.options.db}`).digest('hex').slice(0, 12)
  return { servers, home, homeRunId: runIds[servers.indexOf(home)] ?? '', id, areCurrent }
}

async function findNodes(cluster: Cluster): Promise<Pick<Primaries, 'servers' | 'home' | 'areCurrent'>> {
  await new Promise<void>((resolve, reject) =>
    cluster.refreshSlotsCache((error) => (error ? reject(error) : resolve())),
  )
  const servers = cluster.nodes('master')
  const home = servers.find(({ options }) => `${options.host}:${options.port}` === cluster.slots[0]?.[0])
  const states = await Promise.all(servers.map((server) => server.cluster('INFO')))
  if (!home || !states.every((state) => state.includes('cluster_state:ok')))
    throw new Error('CLUSTERDOWN some slots have no primary')

  function areCurrent(): boolean {
    const now = cluster.nodes('master')
    return now.length === servers.length && now.every((server) => servers.includes(server))
  }
  return { servers, home, areCurrent }
}
