import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify'
import type { ZodTypeProvider } from 'fastify-type-provider-zod'
import type { Role } from '../../contracts/accounts.ts'

export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>

/**
 * `anonymous` ignores credentials, `public` admits guests and checks credentials if sent, `service` admits only a
 * service key, and a role is the least needed.
 */
export type Access = 'anonymous' | 'public' | 'service' | Role

declare module 'fastify' {
  interface FastifyInstance {
    /** As this process last knew it, so it needs no database. Absent on a worker's monitor. */
    siteName?(): string
  }

  interface FastifyContextConfig {
    /** Every route declares this, or the server does not start. */
    access?: Access
    /** Refuses API keys, so that a leaked key cannot take the account over. */
    loginOnly?: boolean
    /** Also accepts the browser's view cookie, on GET: for images, PDFs and the live stream. */
    viewCookie?: boolean
    /** Admits a principal that is confined to a contest or an exam. The route must then honour the confinement. */
    allowConfined?: boolean
    /** Admits an API key whatever its scopes. The route shows nothing of a module without checking its scope. */
    anyScope?: boolean
    /** A service key may act here for whoever the path's `id` names, even a person who is not its app's. */
    serviceActsForAnyone?: boolean
    /** A bearer token that opens this route without an account. */
    sharedToken?: string | undefined
    /** Writes no log line and no timing, and is never turned away for overload. For what is cheap. */
    quiet?: boolean
    /** Has places of its own, so that it goes on when other requests are turned away. */
    vital?: boolean
    /** Its body is a file, which the handler reads before it calls `confirmAccess`. A form needs no such word. */
    rawUpload?: boolean
    /** The queue of jobs that it adds to. It is turned away while that is too long. */
    fills?: string
    /** Names the scope that an API key needs. Unless given, it is the module that mounts the route. */
    area?: string
  }
}

export const API_PREFIX = '/api/v1'

/** First path segments that belong to the server. Every other one is free for short links, for ever. */
export const RESERVED_SEGMENTS: readonly string[] = [
  'app',
  'api',
  'v1',
  'healthz',
  'readyz',
  'metrics',
  'robots.txt',
  'favicon.ico',
  '.well-known',
]
