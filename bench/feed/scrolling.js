import { cycle } from './site.js'

/** A scroll is a first page and this many more. */
export const NEXT_PAGES = 4

/** Reads one page, and gives what the next one needs. Throws if the scroll repeats a post. */
export async function readPage(call, { token, cursor, seen = new Set(), depth = 0 }) {
  const page = await call(token, 'GET', cursor ? `/feed?cursor=${encodeURIComponent(cursor)}` : '/feed')
  for (const { id } of page.items) {
    if (seen.has(id)) throw new Error(`A scroll showed the post ${id} twice`)
    seen.add(id)
  }
  const isDegraded = page.degraded.length > 0
  return { token, cursor: page.next_cursor, seen, depth: depth + 1, size: page.items.length, isDegraded }
}

/** Gives a function that reads one page: of the scroll that has waited longest, or every fifth time of a new one. */
export function scroller(call, tokens) {
  const nextToken = cycle([...tokens.values()])
  const open = []
  let turn = 0
  return async () => {
    const isNew = turn++ % (1 + NEXT_PAGES) === 0 || open.length === 0
    const scroll = await readPage(call, isNew ? { token: nextToken() } : open.shift())
    if (scroll.cursor && scroll.depth <= NEXT_PAGES) open.push(scroll)
    return scroll
  }
}
