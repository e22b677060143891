import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import { MAX_DOMAINS } from '../../../contracts/links/domains.ts'
import type { Sql } from '../../../platform/db/database.ts'
import type { Platform } from '../../../platform/platform.ts'
import { hasRole, type User } from '../../accounts/index.ts'
import { checkHost, toHost } from './host.ts'
import { claimedHost, DEFAULT_DOMAIN, isSiteHost, storedDomain } from './names.ts'
import type { Routing } from './routing.ts'
import { findDomain, findDomains, insertDomain } from './store.ts'
import type { DomainRow, DomainTables } from './tables.ts'

const MAX_USABLE = 1000

/** Which domain a name means, and who may use it. Domains are given and returned in their stored form. */
export interface Claims {
  /** Of several claims to a host, the user's own or shared one comes first, and then the verified one. */
  find(named: string | null | undefined, user: User | undefined): Promise<string | undefined>
  resolve(named: string | null | undefined, user: User | undefined): Promise<string>
  /** Whether the user owns or shares a custom domain, and with it every link on it. */
  mayManage(user: User, domain: string): Promise<boolean>
  usableBy(user: User): Promise<string[]>
  /** For making a link. */
  requireUsable(user: User | undefined, domain: string): Promise<void>
  /** The user's own claim to a host, made or inherited, or else the one that `register` would add. */
  claimOf(user: User, host: string): Promise<string>
  /** Adds an unverified claim, unless the user has one. `origin` is where the request was sent. */
  register(user: User, host: string, origin?: string): Promise<string>
}

function unknownDomain(message: string): Refusal {
  return invalidFields({ field: 'domain', code: 'unknown_domain', message })
}

export async function requireUnheld(db: Sql<DomainTables>, { host, domain }: DomainRow): Promise<void> {
  const holder = await findDomain(db, 'verified_host', host)
  if (holder && holder.domain !== domain)
    throw new Refusal('domain_taken', `Another account has verified ${host}. Ask its owner to share it, or an admin`)
}

export function createClaims({ db: anyDb, publicUrl, newId, clock }: Platform, routing: Routing): Claims {
  const db = anyDb.tables<DomainTables>().primary

  async function find(named: string | null | undefined, user: User | undefined): Promise<string | undefined> {
    if (!named || named.toLowerCase() === new URL(publicUrl()).host) return DEFAULT_DOMAIN
    const host = toHost(named)
    if (!host) return (await findDomain(db, 'domain', named))?.domain
    if (isSiteHost(host, publicUrl())) return DEFAULT_DOMAIN
    const theirs = user ? await findDomains(db, { userId: user.id, host, limit: MAX_USABLE }) : []
    const best = theirs.find((row) => row.verified_host) ?? theirs.find((row) => row.owner_id === user?.id) ?? theirs[0]
    return (best ?? (await findDomain(db, 'verified_host', host)))?.domain
  }

  async function mayManage(user: User, domain: string): Promise<boolean> {
    return domain !== DEFAULT_DOMAIN && (await findDomains(db, { userId: user.id, domain, limit: 1 })).length > 0
  }

  async function claimOf(user: User, host: string): Promise<string> {
    const owned = await findDomains(db, { ownerId: user.id, host, limit: MAX_USABLE })
    return (owned.find((row) => row.verified_host) ?? owned[0])?.domain ?? storedDomain(host, user.id)
  }

  return {
    find,
    mayManage,
    claimOf,
    async resolve(named, user) {
      const domain = await find(named, user)
      if (domain === undefined) throw unknownDomain('You have no such domain. Add it first')
      return domain
    },
    usableBy: async (user) => (await findDomains(db, { userId: user.id, limit: MAX_USABLE })).map((row) => row.domain),
    async requireUsable(user, domain) {
      if (domain === DEFAULT_DOMAIN) return
      const host = claimedHost(domain)
      if (!user || !(await mayManage(user, domain))) throw unknownDomain(`${host} is not shared with you`)
      if (isSiteHost(host, publicUrl())) throw unknownDomain(`${host} is now the default domain. Make the link there`)
    },
    async register(user, input, origin) {
      const host = checkHost(input, [publicUrl(), origin ?? ''])
      const domain = await claimOf(user, host)
      const blank = { verified_host: null, root_url: null, not_found_url: null }
      const row = { ...blank, id: newId(), domain, host, owner_id: user.id, created_at: clock.now() }
      await routing.change(host, async (tx) => {
        await requireUnheld(tx, row)
        if (await findDomain(tx, 'domain', domain)) return
        const owned = await findDomains(tx, { ownerId: user.id, limit: MAX_DOMAINS })
        if (owned.length === MAX_DOMAINS && !hasRole(user, 'admin')) {
          const message = `An account may have ${MAX_DOMAINS} domains`
          throw invalidFields({ field: 'host', code: 'too_many_domains', limit: MAX_DOMAINS, message })
        }
        await insertDomain(tx, row)
      })
      return domain
    },
  }
}
