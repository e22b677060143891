import { Cluster, Redis, type RedisOptions } from 'ioredis'
import { SECOND_MS } from '../clock.ts'
import { splitHosts } from '../config/addresses.ts'

export type RedisClient = Redis | Cluster

/** For work that someone is waiting for: while Redis is away a command fails at once, and is never sent late. */
export const IMPATIENT = {
  enableOfflineQueue: false,
  maxRetriesPerRequest: 0,
  autoResendUnfulfilledCommands: false,
  // A connection to a silent server is made anew, since the address may lead elsewhere by now.
  socketTimeout: 5 * SECOND_MS,
  commandTimeout: 6 * SECOND_MS,
} satisfies RedisOptions

/** For BullMQ's workers, which wait until Redis is back. Their longest blocking command takes 10 seconds. */
export const PATIENT = { maxRetriesPerRequest: null, socketTimeout: 20 * SECOND_MS } satisfies RedisOptions

type Manner = typeof IMPATIENT | typeof PATIENT

const COMMON = { lazyConnect: true, disconnectTimeout: 100, connectTimeout: 5 * SECOND_MS } satisfies RedisOptions

/** Not yet connected. Once it is, it and its duplicates reconnect until `closing` is aborted. */
export function createClient(address: string, manner: Manner, closing?: AbortSignal): RedisClient {
  const retrySoon = (tries: number): number | null => (closing?.aborted ? null : Math.min(tries * 100, SECOND_MS))
  const reconnecting = {
    retryStrategy: retrySoon,
    // A primary that was demoted keeps its connections.
    reconnectOnError: ({ message }) => message.includes('READONLY'),
  } satisfies RedisOptions
  const urls = splitHosts(address).map((each) => new URL(each))
  const [url] = urls as [URL]
  const at = (usualPort: number): { host: string; port: number }[] =>
    urls.map(({ hostname, port }) => ({ host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || usualPort) }))
  const login = {
    username: decodeURIComponent(url.username) || undefined,
    password: decodeURIComponent(url.password) || undefined,
    tls: url.protocol.startsWith('rediss') ? {} : undefined,
  }

  if (url.protocol.endsWith('+sentinel:')) {
    const [, name = '', db] = url.pathname.split('/')
    const ownPassword = url.searchParams.get('sentinel_password')
    return new Redis({
      ...COMMON,
      ...reconnecting,
      ...manner,
      ...login,
      name: decodeURIComponent(name),
      db: Number(db ?? 0),
      sentinels: at(26379),
      sentinelUsername: url.searchParams.get('sentinel_username') ?? (ownPassword === null ? login.username : ''),
      sentinelPassword: ownPassword ?? login.password,
      sentinelTLS: login.tls,
      enableTLSForSentinelMode: login.tls !== undefined,
      sentinelCommandTimeout: 2 * SECOND_MS,
      sentinelRetryStrategy: retrySoon,
      sentinelReconnectStrategy: () => 5 * SECOND_MS,
      // Leaves a primary that was replaced while it still answers, or while it is silent.
      failoverDetector: true,
    })
  }

  if (url.protocol.endsWith('+cluster:')) {
    return new Cluster(at(6379), {
      lazyConnect: true,
      redisOptions: { ...COMMON, ...manner, ...login },
      clusterRetryStrategy: retrySoon,
      slotsRefreshInterval: 5 * SECOND_MS,
      slotsRefreshTimeout: 2 * SECOND_MS,
      // A certificate names the host, not its number.
      dnsLookup: (host, done) => done(null, host),
      ...(manner === IMPATIENT && { enableOfflineQueue: false, retryDelayOnFailover: 0, retryDelayOnClusterDown: 0 }),
    })
  }

  return new Redis(address, { ...COMMON, ...reconnecting, ...manner })
}

/**
 * For BullMQ's workers. They duplicate it, and one that closes during an outage may leave its duplicate reconnecting,
 * which would keep the process from ending. So `closing` ends them all.
 */
export function connectPatiently(address: string, closing: AbortSignal): RedisClient {
  function own<Client extends RedisClient>(client: Client): Client {
    // The link logs an outage, once.
    client.on('error', () => {})
    owned.push(client)
    return client
  }
  const owned: RedisClient[] = []
  const client = own(createClient(address, PATIENT, closing))
  const duplicate = client.duplicate.bind(client) as (...args: unknown[]) => RedisClient
  Object.assign(client, { duplicate: (...args: unknown[]) => own(duplicate(...args)) })
  closing.addEventListener('abort', () => {
    for (const each of owned) each.disconnect()
  })
  client.connect().catch(() => {})
  return client
}

/** A second connection to the same server, which ends for good when it is lost. */
export function duplicateOnce(server: Redis): Redis {
  const never = (): null => null
  return server
    .duplicate({ retryStrategy: never, sentinelRetryStrategy: never, failoverDetector: false, lazyConnect: true })
    .on('error', () => {})
}
