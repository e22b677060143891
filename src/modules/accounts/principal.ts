import type { FastifyRequest } from 'fastify'
import { type Person, ROLES, type Role } from '../../contracts/accounts.ts'
import { Refusal } from '../../contracts/errors.ts'
import type { UserColumns } from './tables.ts'

export interface User {
  id: string
  username: string
  displayName: string
  role: Role
  isSuspended: boolean
  /** Names the one contest or exam that this account may open. Routes deny it unless they say otherwise. An exam shows only in a principal. */
  confinement: string | null
  /** Made for one contest. It is none of the site's people: nobody finds, follows or ranks it. */
  isTemporary: boolean
  /** Those of the key or app through which they ask, for where one module shows another's data. Only in a principal. */
  scopes?: string[] | null
}

/** Where a request comes from. */
export interface Client {
  address: string
  /** The browser's device cookie. */
  device?: string | undefined
  /** The User-Agent header. */
  agent?: string | undefined
}

/** Who is asking, as the database had it when the request began. */
export interface Principal {
  user: User
  credential: { kind: 'login' | 'api_key' | 'service_key' | 'password'; id: string }
  /** Null for all that the user may do. */
  scopes: string[] | null
  /** Kept so that a request that lasts is checked against the account's binding again. */
  client: Client
}

declare module 'fastify' {
  interface FastifyRequest {
    /** Undefined for a guest. */
    principal?: Principal | undefined
    /** Set on a route whose access is `service`. */
    serviceKeyId?: string
  }
}

export function requirePrincipal(request: FastifyRequest): Principal {
  if (!request.principal) throw new Refusal('unauthenticated')
  return request.principal
}

export function requireUser(request: FastifyRequest): User {
  return requirePrincipal(request).user
}

export function requireServiceKeyId(request: FastifyRequest): string {
  if (!request.serviceKeyId) throw new Refusal('unauthenticated')
  return request.serviceKeyId
}

export function optionalUser(request: FastifyRequest): User | undefined {
  return request.principal?.user
}

export function hasRole(user: User | undefined, least: Role): boolean {
  return user !== undefined && ROLES.indexOf(user.role) >= ROLES.indexOf(least)
}

export function lowerOf(one: Role, other: Role): Role {
  return ROLES.indexOf(one) < ROLES.indexOf(other) ? one : other
}

export function hasScope({ scopes = null }: Principal | User, scope: string): boolean {
  return scopes === null || scopes.includes(scope)
}

/** Otherwise a leaked key could make an admin who outlives it. */
export function requireMayGrant({ credential }: Principal, role: Role | undefined): void {
  if (role === 'admin' && credential.kind !== 'login') {
    throw new Refusal('forbidden', 'Making an admin needs a login, not an API key')
  }
}

export function toUser(row: UserColumns): User {
  return {
    id: row.id,
    username: row.username,
    displayName: row.display_name || row.username,
    role: row.role,
    isSuspended: row.suspended_at !== null,
    confinement: row.confinement,
    isTemporary: row.is_temporary === 1,
  }
}

/** Someone who is making a request. Unlike `toUser`, it counts a confinement that lasts only for a time. */
export function toActor(row: UserColumns, nowMs: number): User {
  const user = toUser(row)
  if (row.confined_to && (row.confined_until ?? 0) > nowMs && row.role !== 'admin') user.confinement = row.confined_to
  return user
}

export function toPerson(user: User): Person {
  return { id: user.id, username: user.username, display_name: user.displayName }
}
