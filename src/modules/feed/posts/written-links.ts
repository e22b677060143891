import { setImmediate } from 'node:timers/promises'
import { BLOCKED_LINK, linksIn, parseText } from '../../../contracts/feed/text.ts'
import type { User } from '../../accounts/index.ts'

const CHARACTERS_PER_TURN = 20_000

export interface LinkPort {
  /** Refuses if one of the URLs is unsafe. It never runs in a transaction. */
  check(field: string, urls: string[]): Promise<void>
  findBlocked(urls: string[]): Promise<Set<string>>
}

interface Checker {
  linkPort?: LinkPort | undefined
}

/** A link that was there `before` is left to the check at reading, so that it never stands in the way of an edit. */
export async function checkLinks({ linkPort }: Checker, field: string, text: string, before = ''): Promise<void> {
  if (!linkPort) return
  const known = new Set(linksIn(before))
  const added = linksIn(text).filter((url) => !known.has(url))
  if (added.length > 0) await linkPort.check(field, added)
}

/** Taking a link out can make a link of the text beside it, which nothing has checked. That goes too. */
function keepOnly(allowed: ReadonlySet<string>, text: string): string {
  for (let current = text; ; ) {
    const next = parseText(current)
      .map((token) => (token.type === 'link' && !allowed.has(token.href) ? BLOCKED_LINK : token.source))
      .join('')
    if (next === current) return current
    current = next
  }
}

/** Gives a text as the viewer gets it. Only its writer still gets a blocked link, to edit it. */
type Screen = (text: string, writerId: string) => { text: string; blocked_links?: string[] }

/** A page of texts that are all links takes too long to read in one turn of the event loop. */
async function mapInTurns<Value>(texts: string[], read: (text: string) => Value): Promise<Map<string, Value>> {
  const values = new Map<string, Value>()
  let length = 0
  for (const text of texts) {
    if (length > CHARACTERS_PER_TURN) length = await setImmediate(0)
    length += text.length
    values.set(text, read(text))
  }
  return values
}

/** Asks about the links of all these texts at once. If the port cannot answer, the read fails. */
export async function screenLinks({ linkPort }: Checker, viewer: User | undefined, texts: string[]): Promise<Screen> {
  const urlsOf = await mapInTurns(linkPort ? texts : [], linksIn)
  const all = [...new Set([...urlsOf.values()].flat())]
  const blocked = linkPort && all.length > 0 ? await linkPort.findBlocked(all) : new Set<string>()
  const allowed = new Set(all.filter((url) => !blocked.has(url)))
  const blockedIn = (text: string): string[] => urlsOf.get(text)?.filter((url) => blocked.has(url)) ?? []
  const affected = texts.filter((text) => blockedIn(text).length > 0)
  const cleaned = await mapInTurns(affected, (text) => keepOnly(allowed, text))
  return (text, writerId) => {
    const clean = cleaned.get(text)
    if (clean === undefined) return { text }
    return viewer?.id === writerId ? { text, blocked_links: blockedIn(text) } : { text: clean }
  }
}
