import type { IncomingMessage } from 'node:http'

export interface ClickedLink {
  id: string
  shortKey: string
}

export type ClickRequest = Pick<IncomingMessage, 'method' | 'headers'>

/** Stored with each click, so the numbers never change. */
export const KINDS = { visit: 0, head: 1, prefetch: 2 } as const

/** Clicks by column. `link` points into `links`; `agent` and `referrer` point into `texts`. */
export interface Clicks<Column = ArrayLike<number>> {
  links: [shortKey: string, id: string][]
  texts: string[]
  time: Column
  kind: Column
  link: Column
  agent: Column
  referrer: Column
}

export interface ClickBuffer {
  /** Returns true when the buffer is now full, and must be emptied before the next click. */
  add(link: ClickedLink, request: ClickRequest, nowMs: number): boolean
  size(): number
  /** Empties it. */
  take(): Clicks
}

/** Two texts a click must still fit a 16-bit index. */
export const BUFFER_CLICKS = 16_384
const BUFFER_CHARACTERS = 1024 * 1024
const MAX_HEADER_CHARACTERS = 512

function kindOf({ method, headers }: ClickRequest): number {
  if (method === 'HEAD') return KINDS.head
  const purpose = headers['sec-purpose'] ?? headers.purpose ?? headers['x-purpose'] ?? headers['x-moz']
  return purpose !== undefined && /prefetch|preview/i.test(String(purpose)) ? KINDS.prefetch : KINDS.visit
}

export function createClickBuffer(): ClickBuffer {
  const time = new Float64Array(BUFFER_CLICKS)
  const kind = new Uint8Array(BUFFER_CLICKS)
  const link = new Uint16Array(BUFFER_CLICKS)
  const agent = new Uint16Array(BUFFER_CLICKS)
  const referrer = new Uint16Array(BUFFER_CLICKS)
  const linkIndexes = new Map<string, number>()
  const textIndexes = new Map<string, number>()
  const links: Clicks['links'] = []
  let size = 0
  let characters = 0

  function internLink({ id, shortKey }: ClickedLink): number {
    let index = linkIndexes.get(id)
    if (index === undefined) {
      index = links.push([shortKey, id]) - 1
      linkIndexes.set(id, index)
    }
    return index
  }

  function internText(header = ''): number {
    const text = header.slice(0, MAX_HEADER_CHARACTERS)
    let index = textIndexes.get(text)
    if (index === undefined) {
      index = textIndexes.size
      textIndexes.set(text, index)
      characters += text.length
    }
    return index
  }

  return {
    add(clicked, request, nowMs) {
      time[size] = nowMs
      kind[size] = kindOf(request)
      link[size] = internLink(clicked)
      agent[size] = internText(request.headers['user-agent'])
      referrer[size] = internText(request.headers.referer)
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
      }
      linkIndexes.clear()
      textIndexes.clear()
      size = 0
      characters = 0
      return clicks
    },
  }
}
