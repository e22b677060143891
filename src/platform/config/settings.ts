import { readFileSync } from 'node:fs'
import { isIP, isIPv6 } from 'node:net'
import { resolve } from 'node:path'
import { z } from 'zod'
import { MODULE_NAMES, RegistrationMode } from '../../contracts/site.ts'
import { StartupError } from '../startup-error.ts'
import { PostgresAddress, RedisAddress } from './addresses.ts'
import { type BackupSchedule, BackupVariables, toBackupSchedule } from './backup-settings.ts'
import { type FeedSettings, FeedVariables, toFeedSettings } from './feed-settings.ts'
import { listOf, oneOf, wholeNumber } from './kinds.ts'
import { type LinkSettings, LinkVariables, toLinkSettings } from './links/index.ts'
import { type MailSettings, MailVariables, toMailSettings } from './mail-settings.ts'
import { type OidcSettings, OidcVariables, toOidcSettings } from './oidc-settings.ts'
import { QueueChoice } from './queue-choice.ts'
import { type S3Settings, S3Variables, toS3Settings } from './s3-settings.ts'

export type Environment = Record<string, string | undefined>

export const MIN_SECRET_LENGTH = 32

function isOrigin(text: string): boolean {
  const url = URL.parse(text)
  return url !== null && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`
}

const Origin = z
  .string()
  .refine(isOrigin, 'must be an http or https address with no path, such as https://tokiba.example.org')
  .transform((text) => new URL(text).origin)

function isAddressOrRange(text: string): boolean {
  const [, address = '', bits] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(text) ?? []
  return isIP(address) !== 0 && Number(bits ?? 1) <= (isIPv6(address) ? 128 : 32)
}

const AddressOrRange = z
  .string()
  .refine(isAddressOrRange, "must list your proxies' addresses or ranges, such as 127.0.0.1,192.168.0.0/16")

const Variables = z.object({
  TOKIBA_HOST: z.string().default('127.0.0.1'),
  TOKIBA_PORT: wholeNumber(0, 65535).default(8080),
  TOKIBA_WORKER_PORT: wholeNumber(0, 65535).optional(),
  TOKIBA_PUBLIC_URL: Origin.optional(),
  TOKIBA_DATA_DIR: z.string().default('./data'),
  TOKIBA_MODULES: listOf(z.enum(MODULE_NAMES, `must list some of ${MODULE_NAMES.join(', ')}`))
    .refine((names) => names.length > 0, 'must name at least one module')
    .default([...MODULE_NAMES]),
  TOKIBA_DATABASE_URL: PostgresAddress.optional(),
  TOKIBA_DATABASE_REPLICA_URL: PostgresAddress.optional(),
  TOKIBA_DATABASE_CONNECTIONS: wholeNumber(2, 1000).default(10),
  TOKIBA_REDIS_URL: RedisAddress.optional(),
  TOKIBA_QUEUES: QueueChoice.default({ allBut: [] }),
  TOKIBA_SECRET: z.string().min(MIN_SECRET_LENGTH, `must have at least ${MIN_SECRET_LENGTH} characters`).optional(),
  TOKIBA_METRICS_TOKEN: z
    .string()
    .min(16, 'must have at least 16 characters')
    .regex(/^[!-~]*$/, 'may hold only ASCII letters, digits and punctuation, with no space')
    .optional(),
  TOKIBA_TRUST_PROXY: listOf(AddressOrRange).default([]),
  TOKIBA_CORS_ORIGINS: listOf(Origin).default([]),
  TOKIBA_RATE_LIMITS: oneOf(['on', 'off']).default('on'),
  TOKIBA_MAX_REQUESTS: wholeNumber(8, 1_000_000).default(1000),
  TOKIBA_MAX_WAITING_JOBS: wholeNumber(1, 10_000_000).default(50_000),
  TOKIBA_DRAIN_SECONDS: wholeNumber(0, 600).default(0),
  TOKIBA_SANDBOX: oneOf(['auto', 'landlock', 'bubblewrap', 'portable']).default('auto'),
  TOKIBA_JUDGE_SLOTS: wholeNumber(1, 1024).optional(),
  TOKIBA_JUDGE_MEMORY_MB: wholeNumber(32, 16 * 1024 * 1024).optional(),
  TOKIBA_LANGUAGES: listOf(z.string())
    .refine((ids) => ids.length > 0, 'must name at least one language')
    .optional(),
  TOKIBA_LANGUAGE_DEFINITIONS: z.string().optional(),
  TOKIBA_REGISTRATION: oneOf(RegistrationMode.options as [RegistrationMode, ...RegistrationMode[]]).default('open'),
  TOKIBA_LOG_LEVEL: oneOf(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  TOKIBA_LOG_FORMAT: oneOf(['auto', 'json', 'pretty']).default('auto'),
  ...BackupVariables.shape,
  ...S3Variables.shape,
  ...MailVariables.shape,
  ...OidcVariables.shape,
  ...FeedVariables.shape,
  ...LinkVariables.shape,
})
type Variables = z.infer<typeof Variables>

/** Each of these may instead be read from the file that NAME_FILE names. */
const SECRETS = [
  'TOKIBA_SECRET',
  'TOKIBA_METRICS_TOKEN',
  'TOKIBA_DATABASE_URL',
  'TOKIBA_DATABASE_REPLICA_URL',
  'TOKIBA_REDIS_URL',
  'TOKIBA_S3_SECRET_ACCESS_KEY',
  'TOKIBA_SMTP_URL',
  'TOKIBA_OIDC_CLIENT_SECRET',
  'TOKIBA_LINKS_SAFE_BROWSING_KEY',
]

export const SETTING_NAMES: string[] = [...Object.keys(Variables.shape), ...SECRETS.map((name) => `${name}_FILE`)]

export interface Settings {
  host: string
  port: number
  /** Undefined when a worker listens on none. */
  workerPort: number | undefined
  /** Undefined when the operator gave none: `Platform.publicUrl` then makes it from the host and port. */
  publicUrl: string | undefined
  dataDir: string
  modules: Variables['TOKIBA_MODULES']
  /** Undefined for SQLite. */
  databaseUrl: string | undefined
  databaseConnections: number
  /** One host or several. */
  databaseReplicaUrl: string | undefined
  redisUrl: string | undefined
  queues: QueueChoice
  secret: string | undefined
  metricsToken: string | undefined
  trustedProxies: string[]
  /** The origins whose pages may call the API. */
  corsOrigins: string[]
  rateLimits: boolean
  maxRequests: number
  maxWaitingJobs: number
  /** How long a stopping server fails /readyz and serves on. */
  drainMs: number
  sandbox: Variables['TOKIBA_SANDBOX']
  /** What is undefined is measured. */
  judgeResources: { slots: number | undefined; memoryKb: number | undefined }
  /** The ids of the languages to offer. Undefined for all. */
  languages: string[] | undefined
  /** The path of a file that adds languages. */
  languageDefinitions: string | undefined
  registration: RegistrationMode
  logLevel: Variables['TOKIBA_LOG_LEVEL']
  logFormat: Variables['TOKIBA_LOG_FORMAT']
  /** Undefined when no backups are scheduled. */
  backup: BackupSchedule | undefined
  /** Undefined when files are kept in the data folder. */
  s3: S3Settings | undefined
  mail: MailSettings | undefined
  oidc: OidcSettings | undefined
  feed: FeedSettings
  links: LinkSettings
  /** Where to look for compilers and other programs. */
  searchPath: string
}

/** Throws one error that names every wrong variable. It never repeats a value, which may be a secret. */
export function readSettings(environment: Environment): Settings {
  const given: Environment = Object.fromEntries(
    SETTING_NAMES.map((name) => [name, environment[name]?.trim() || undefined]),
  )
  for (const name of SECRETS) given[name] = readSecretVariable(given, name)
  const parsed = Variables.safeParse(given)
  if (!parsed.success) {
    const faults = parsed.error.issues.map((issue) => `${String(issue.path[0])} ${issue.message}`)
    throw new StartupError([...new Set(faults)].join('; '))
  }
  const values = parsed.data
  refuseLoneRedis(values)
  refuseLoneReplica(values)
  return {
    host: values.TOKIBA_HOST,
    port: values.TOKIBA_PORT,
    workerPort: values.TOKIBA_WORKER_PORT,
    publicUrl: values.TOKIBA_PUBLIC_URL,
    dataDir: resolve(values.TOKIBA_DATA_DIR),
    modules: MODULE_NAMES.filter((name) => values.TOKIBA_MODULES.includes(name)),
    databaseUrl: values.TOKIBA_DATABASE_URL,
    databaseConnections: values.TOKIBA_DATABASE_CONNECTIONS,
    databaseReplicaUrl: values.TOKIBA_DATABASE_REPLICA_URL,
    redisUrl: values.TOKIBA_REDIS_URL,
    queues: values.TOKIBA_QUEUES,
    secret: values.TOKIBA_SECRET,
    metricsToken: values.TOKIBA_METRICS_TOKEN,
    trustedProxies: values.TOKIBA_TRUST_PROXY,
    corsOrigins: values.TOKIBA_CORS_ORIGINS,
    rateLimits: values.TOKIBA_RATE_LIMITS === 'on',
    maxRequests: values.TOKIBA_MAX_REQUESTS,
    maxWaitingJobs: values.TOKIBA_MAX_WAITING_JOBS,
    drainMs: values.TOKIBA_DRAIN_SECONDS * 1000,
    sandbox: values.TOKIBA_SANDBOX,
    judgeResources: {
      slots: values.TOKIBA_JUDGE_SLOTS,
      memoryKb: values.TOKIBA_JUDGE_MEMORY_MB && values.TOKIBA_JUDGE_MEMORY_MB * 1024,
    },
    languages: values.TOKIBA_LANGUAGES,
    languageDefinitions: values.TOKIBA_LANGUAGE_DEFINITIONS && resolve(values.TOKIBA_LANGUAGE_DEFINITIONS),
    registration: values.TOKIBA_REGISTRATION,
    logLevel: values.TOKIBA_LOG_LEVEL,
    logFormat: values.TOKIBA_LOG_FORMAT,
    backup: toBackupSchedule(values),
    s3: toS3Settings(values),
    mail: toMailSettings(values),
    oidc: toOidcSettings(values, values.TOKIBA_REGISTRATION),
    feed: toFeedSettings(values),
    links: toLinkSettings(values),
    searchPath: environment.PATH ?? '',
  }
}

function refuseLoneRedis({ TOKIBA_REDIS_URL, TOKIBA_DATABASE_URL, TOKIBA_SECRET }: Variables): void {
  if (TOKIBA_REDIS_URL === undefined) return
  if (TOKIBA_DATABASE_URL === undefined) {
    throw new StartupError('TOKIBA_REDIS_URL cannot be used with SQLite. Set TOKIBA_DATABASE_URL too, or neither')
  }
  if (TOKIBA_SECRET === undefined) {
    throw new StartupError(
      'TOKIBA_SECRET is required when TOKIBA_REDIS_URL is set, and must be the same in every process',
    )
  }
}

function refuseLoneReplica({ TOKIBA_DATABASE_REPLICA_URL, TOKIBA_DATABASE_URL }: Variables): void {
  if (TOKIBA_DATABASE_REPLICA_URL !== undefined && TOKIBA_DATABASE_URL === undefined)
    throw new StartupError('TOKIBA_DATABASE_REPLICA_URL needs the address of the primary in TOKIBA_DATABASE_URL')
}

function readSecretVariable(given: Environment, name: string): string | undefined {
  const path = given[`${name}_FILE`]
  if (path === undefined) return given[name]
  if (given[name] !== undefined) throw new StartupError(`Set ${name} or ${name}_FILE, not both`)
  try {
    const bytes = readFileSync(path)
    // Windows PowerShell writes UTF-16.
    return bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'utf8').trim()
  } catch (error) {
    throw new StartupError(`${name}_FILE cannot be read: ${(error as Error).message}`)
  }
}

/** Names that look like settings and are not: most often a typing slip. */
export function unknownSettings(environment: Environment): string[] {
  return Object.keys(environment).filter(
    (name) => /^TOKIBA_(?!TEST_|CONFORMANCE_)/.test(name) && !SETTING_NAMES.includes(name),
  )
}

export function originOf(host: string, port: number): string {
  const reachable = host === '0.0.0.0' || host === '::' ? 'localhost' : host
  return new URL(`http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`).origin
}
