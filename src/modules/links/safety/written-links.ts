import { setImmediate } from 'node:timers/promises'
import { Refusal } from '../../../contracts/errors.ts'
import type { LinksContext } from '../context.ts'
import { isOnServer } from '../domains/names.ts'
import { resolvableKeys } from '../redirect/paths.ts'
import { findLinksByKeys } from '../store.ts'
import type { LinkAddress } from '../tables.ts'
import { keyIn, refOf, visitedAt } from './refs.ts'
import { FINDING_MESSAGES, type Screening } from './screening.ts'

/** The checks for links that people write in another module's texts. Each URL is a serialised http or https one. */
export interface WrittenLinks {
  /** Refuses with `unsafe_target`. It may call another server, so it never runs in a transaction. */
  check(field: string, urls: string[]): Promise<void>
  /** Those that are blocked now, or are short links that were taken down. It calls no other server. */
  findBlocked(urls: string[]): Promise<Set<string>>
}

interface Sources extends Pick<LinksContext, 'db' | 'domains' | 'publicUrl'> {
  screening: Pick<Screening, 'blockedAmong' | 'suspectNew'>
}

const URLS_PER_TURN = 100

/** Where a visit would look for a short link of this server, in order. */
function addressesOf(links: Sources, href: string): LinkAddress[] {
  const url = new URL(href)
  if (!links.domains.route(url.host) && !isOnServer(url, [links.publicUrl()])) return []
  return resolvableKeys(keyIn(href)).flatMap((key) => visitedAt(links, url.host, key))
}

async function findTakenDown(links: Sources, urls: string[]): Promise<string[]> {
  const addresses = urls.map((url) => addressesOf(links, url))
  const rows = await findLinksByKeys(links.db.primary, [...new Set(addresses.flat().map((each) => each.short_key))])
  const byRef = new Map(rows.map((row) => [refOf(row), row]))
  return urls.filter((_, index) => {
    const reached = addresses[index]?.map((address) => byRef.get(refOf(address))).find(Boolean)
    return reached !== undefined && reached.taken_down_at !== null
  })
}

/** The field's message is the link alone, for a page to put in a sentence of the reader's language. */
function refusal(field: string, code: string, url: string, why: string): Refusal {
  return new Refusal('unsafe_target', `${url}: ${why}`, { errors: [{ field, code, message: url }] })
}

export function createWrittenLinks(links: Sources): WrittenLinks {
  async function findBlocked(urls: string[]): Promise<Set<string>> {
    const blocked = new Set<string>()
    for (let at = 0; at < urls.length; at += URLS_PER_TURN) {
      if (at > 0) await setImmediate()
      const slice = urls.slice(at, at + URLS_PER_TURN)
      const found = await Promise.all([links.screening.blockedAmong(slice), findTakenDown(links, slice)])
      for (const url of found.flat()) blocked.add(url)
    }
    return blocked
  }

  return {
    findBlocked,
    async check(field, urls) {
      const [blocked] = await findBlocked(urls)
      if (blocked) throw refusal(field, 'link_blocked', blocked, 'This site has blocked it or taken it down')
      const threats = await links.screening.suspectNew(urls)
      for (const [index, url] of urls.entries()) {
        const threat = threats[index]
        if (threat) throw refusal(field, 'link_suspected', url, FINDING_MESSAGES[threat])
      }
    },
  }
}
