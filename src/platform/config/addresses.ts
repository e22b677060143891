import { z } from 'zod'
import { StartupError } from '../startup-error.ts'

/** What stands before the hosts, the hosts, and what follows them. */
const PARTS = /^([^/]*\/\/(?:[^/?#]*@)?)([^/?#]*)(.*)$/s

/** One address for each host of `scheme://user:pw@a:1,b:2/path`, alike in all else. URL cannot read such a list. */
export function splitHosts(address: string): string[] {
  const [, before, hosts, after] = PARTS.exec(address) ?? []
  return hosts === undefined ? [address] : hosts.split(',').map((host) => `${before}${host}${after}`)
}

/** Of a list, the first host. PostgreSQL lets a user name stand before an empty host, for a Unix socket. URL does not. */
function parse(address: string): URL | null {
  const [text = address] = splitHosts(address)
  return URL.parse(text) ?? URL.parse(text.replace('@/', '@localhost/'))
}

/** A `host` or `port` parameter would overrule every entry of a list. */
function isClearList(address: string): boolean {
  const entries = splitHosts(address).map((each) => URL.parse(each))
  const isClear = (url: URL | null): boolean =>
    url !== null && url.hostname !== '' && !url.searchParams.has('host') && !url.searchParams.has('port')
  return entries.length === 1 || entries.every(isClear)
}

function decodes(text: string): boolean {
  try {
    decodeURIComponent(text)
    return true
  } catch {
    return false
  }
}

/** An unescaped `/`, `?` or `#` in a password would move a part of it into the host, and from there into messages. */
function isWhole(url: URL | null): boolean {
  if (url === null || url.hash !== '' || !decodes(url.username + url.password)) return false
  const hasStrayAt = [url.pathname, ...url.searchParams.keys()].some((part) => part.includes('@'))
  return !hasStrayAt && (url.username !== '' || url.host === '' || !url.search.includes('@'))
}

function serverAddress(schemes: string[], example: string): z.ZodString {
  return z
    .string()
    .refine((text) => schemes.some((scheme) => text.startsWith(`${scheme}://`)), {
      message: `must look like ${example}`,
      abort: true,
    })
    .refine((text) => splitHosts(text).map(parse).every(isWhole), {
      message: `must look like ${example}, with any of / ? # % in the password percent-encoded`,
      abort: true,
    })
    .refine(isClearList, {
      message: 'must list its hosts as HOST:PORT,HOST:PORT, with no host or port parameter beside them',
      abort: true,
    })
}

export const PostgresAddress = serverAddress(['postgres', 'postgresql'], 'postgres://USER:PASSWORD@HOST:5432/DATABASE')

const REDIS_SCHEMES = ['redis', 'rediss'].flatMap((scheme) => [scheme, `${scheme}+sentinel`, `${scheme}+cluster`])

function findRedisFault(text: string): string | undefined {
  const { protocol, pathname, hostname, searchParams } = parse(text) as URL
  const [, form] = protocol.slice(0, -1).split('+')
  if (!form) {
    if (splitHosts(text).length > 1) return 'may list several hosts only after redis+sentinel:// or redis+cluster://'
    return /^(\/\d*)?$/.test(pathname) ? undefined : 'may end only in the number of a database, such as /0'
  }
  if (hostname === '') return 'must name at least one host'
  if (form === 'cluster')
    return /^(\/0?)?$/.test(pathname) && searchParams.size === 0 ? undefined : 'must end with the hosts of the cluster'
  if (!/^\/[^/]+(\/\d+)?$/.test(pathname) || !decodes(pathname))
    return 'must end in the name that the sentinels give the primary, such as /mymaster or /mymaster/0'
  const isKnown = [...searchParams.keys()].every((name) => /^sentinel_(username|password)$/.test(name))
  return isKnown ? undefined : 'takes only the parameters sentinel_username and sentinel_password'
}

export const RedisAddress = serverAddress(REDIS_SCHEMES, 'redis://:PASSWORD@HOST:6379').superRefine((text, context) => {
  const message = findRedisFault(text)
  if (message) context.addIssue({ code: 'custom', message })
})

/** Of a list, the first. */
export function hostOf(address: string): string {
  const url = parse(address)
  return url?.searchParams.get('host') ?? url?.host ?? ''
}

/** Where an address leads, without its credentials. */
export function placeOf(address: string): string {
  return `${splitHosts(address).map(hostOf).join(',')}${parse(address)?.pathname.replace(/^\/$/, '')}`
}

/** What the drivers' errors mean, by their code or their message. */
const FAULTS: [RegExp, string][] = [
  [/No such master with that name/, 'no sentinel knows a primary of that name'],
  [/All sentinels are unreachable.*(is closed|timed out|ECONN|ETIMEDOUT)/, 'no sentinel answers'],
  [/MOVED \d/, 'it is a node of a cluster, so the address must begin with redis+cluster://'],
  [/ECONNREFUSED/, 'nothing listens there'],
  [/ENOTFOUND|EAI_AGAIN/, 'that host name was not found'],
  [/ETIMEDOUT|timeout expired|timed out|Socket timeout/, 'it did not answer in time'],
  [
    /ECONNRESET|EPIPE|Connection is closed|terminated unexpectedly/,
    'it closed the connection. Check the port, and whether it needs TLS',
  ],
  [/NOAUTH|client password must be|empty password/, 'it asks for a password, and the address has none'],
  [/Protocol error|RESP/, 'a server of another kind answers there'],
]

/** One line that names the server, its setting and the cause. */
export function addressError(server: string, setting: string, address: string, cause: unknown): StartupError {
  return new StartupError(`Cannot use ${server} at ${placeOf(address)} (${setting}): ${reasonOf(address, cause)}`)
}

/** A driver's error in plain words, without the password. */
export function reasonOf(address: string, cause: unknown): string {
  const { code = '', message = String(cause) } = cause as Partial<NodeJS.ErrnoException>
  // A server of another kind may quote what it was sent.
  const url = parse(address)
  const passwords = [
    url?.password,
    decodeURIComponent(url?.password ?? ''),
    ...['password', 'sentinel_password'].map((name) => url?.searchParams.get(name)),
  ]
  const told = passwords.reduce<string>(
    (text, secret) => (secret && secret.length > 3 ? text.replaceAll(secret, '***') : text),
    message,
  )
  return (
    FAULTS.find(([pattern]) => pattern.test(`${code} ${message}`))?.[1] ??
    (told.replace(/[\s\p{Cc}]+/gu, ' ').slice(0, 300) || code)
  )
}
