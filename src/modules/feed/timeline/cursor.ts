import type { FeedQuery } from '../../../contracts/feed/timeline.ts'
import { sealCursor, unsealCursor } from '../posts/sealed-cursor.ts'

/** What a cursor is good for. */
export interface CursorScope {
  viewerId: string
  order: FeedQuery['order']
}

/** Where the next page begins. */
export interface Place {
  /** Of the feed session, if the scroll has one. */
  slot?: number
  /** Among the session's entries. */
  offset?: number
  /** Set once the scroll goes by time. */
  before?: string
}

export interface Position extends Place {
  /** Made by the first page, so it holds the time at which the scroll began. */
  scrollId: string
  /** How many posts the scroll has shown. */
  shown: number
}

const scopeOf = ({ viewerId, order }: CursorScope): string => `feed ${viewerId} ${order}`

export function signCursor(
  key: Buffer,
  scope: CursorScope,
  { scrollId, shown, slot, offset, before }: Position,
): string {
  return sealCursor(key, scopeOf(scope), [scrollId, shown, slot, offset, before].join('-'))
}

/** The position in a cursor that this installation gave to this viewer for this order. Any other is refused. */
export function openCursor(key: Buffer, scope: CursorScope, cursor: string): Position {
  const body = unsealCursor(key, scopeOf(scope), cursor)
  const [scrollId = '', shown, slot, offset, before] = body.split('-')
  return {
    scrollId,
    shown: Number(shown),
    slot: slot ? Number(slot) : undefined,
    offset: Number(offset),
    before: before || undefined,
  }
}
