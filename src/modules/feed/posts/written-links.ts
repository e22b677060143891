import { BLOCKED_LINK, linksIn, parseText } from '../../../contracts/feed/text.ts'
import type { User } from '../../accounts/index.ts'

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

/** Asks about the links of all these texts at once. If the port cannot answer, the read fails. */
export async function screenLinks({ linkPort }: Checker, viewer: User | undefined, texts: string[]): Promise<Screen> {
  const urlsOf = new Map(linkPort ? texts.map((text) => [text, linksIn(text)]) : [])
  const all = [...new Set([...urlsOf.values()].flat())]
  const blocked = linkPort && all.length > 0 ? await linkPort.findBlocked(all) : new Set<string>()
  return (text, writerId) => {
    const urls = urlsOf.get(text) ?? []
    const blocked_links = urls.filter((url) => blocked.has(url))
    if (blocked_links.length === 0) return { text }
    if (viewer?.id === writerId) return { text, blocked_links }
    return { text: keepOnly(new Set(urls.filter((url) => !blocked.has(url))), text) }
  }
}
