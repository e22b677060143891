import { MAX_AGENT_CHARACTERS } from '../visitors/agents.ts'
import { type ProxySettings, trailOf, type VisitorRequest } from '../visitors/origins.ts'

export interface ClickedLink {
  id: string
  shortKey: string
  ownerId?: string
}

/** Stored with each click, so the numbers never change. */
export const KINDS = { visit: 0, head: 1, prefetch: 2 } as const

export type LinkEntry = [shortKey: string, id: string, ownerId: string]

/** Clicks as they came, by column. `link` points into `links`, and the columns after it into `texts`. */
export interface BufferedClicks {
  links: LinkEntry[]
  texts: string[]
  time: Float64Array
  kind: Uint8Array
  link: Uint16Array
  agent: Uint16Array
  referrer: Uint16Array
  trail: Uint16Array
  variant: Uint16Array
}

export interface ClickBuffer {
  /** Returns true when the buffer is now full, and must be emptied before the next click. */
  add(link: ClickedLink, request: VisitorRequest, nowMs: number, variantId?: string): boolean
  size(): number
  /** Empties it. */
  take(): BufferedClicks
}

/** Four texts a click must still fit a 16-bit index. */
export const BUFFER_CLICKS = 16_384
const BUFFER_CHARACTERS = 1024 * 1024
const MAX_REFERRER_CHARACTERS = 300

export function kindOf({ method, headers }: VisitorRequest): number {
  if (method === 'HEAD') return KINDS.head
  const purpose = headers['sec-purpose'] ?? headers.purpose ?? headers['x-purpose'] ?? headers['x-moz']
  return purpose !== undefined && /prefetch|preview/i.test(String(purpose)) ? KINDS.prefetch : KINDS.visit
}

export function createClickBuffer(proxies: ProxySettings): ClickBuffer {
  const time = new Float64Array(BUFFER_CLICKS)
  const kind = new Uint8Array(BUFFER_CLICKS)
  const link = new Uint16Array(BUFFER_CLICKS)
  const agent = new Uint16Array(BUFFER_CLICKS)
  const referrer = new Uint16Array(BUFFER_CLICKS)
  const trail = new Uint16Array(BUFFER_CLICKS)
  const variant = new Uint16Array(BUFFER_CLICKS)
  const linkIndexes = new Map<string, number>()
  const textIndexes = new Map<string, number>()
  const links: LinkEntry[] = []
  let size = 0
  let characters = 0

  function internLink({ id, shortKey, ownerId = '' }: ClickedLink): number {
    let index = linkIndexes.get(id)
    if (index === undefined) {
      index = links.push([shortKey, id, ownerId]) - 1
      linkIndexes.set(id, index)
    }
    return index
  }

  function internText(text = ''): number {
    let index = textIndexes.get(text)
    if (index === undefined) {
      index = textIndexes.size
      textIndexes.set(text, index)
      characters += text.length
    }
    return index
  }

  return {
    add(clicked, request, nowMs, variantId) {
      time[size] = nowMs
      kind[size] = kindOf(request)
      link[size] = internLink(clicked)
      agent[size] = internText(request.headers['user-agent']?.slice(0, MAX_AGENT_CHARACTERS))
      referrer[size] = internText(request.headers.referer?.slice(0, MAX_REFERRER_CHARACTERS))
      trail[size] = internText(trailOf(request, proxies))
      variant[size] = internText(variantId)
      return ++size === BUFFER_CLICKS || characters >= BUFFER_CHARACTERS
    },
    size: () => size,
    take() {
      const clicks = {
        links: links.splice(0),
        texts: [...textIndexes.keys()],
        time: time.slice(0, size),
        kind: kind.slice(0, size),
        link: link.slice(0, size),
        agent: agent.slice(0, size),
        referrer: referrer.slice(0, size),
        trail: trail.slice(0, size),
        variant: variant.slice(0, size),
      }
      linkIndexes.clear()
      textIndexes.clear()
      size = 0
      characters = 0
      return clicks
    },
  }
}
