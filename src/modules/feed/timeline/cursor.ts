import { createHmac, timingSafeEqual } from 'node:crypto'
import type { FeedQuery } from '../../../contracts/feed/timeline.ts'
import { badCursor } from '../../../platform/paging.ts'

/** What a cursor is good for. */
export interface CursorScope {
  viewerId: string
  order: FeedQuery['order']
}

export function signCursor(key: Buffer, { viewerId, order }: CursorScope, position: string): string {
  const signature = createHmac('sha256', key).update(JSON.stringify([viewerId, order, position]))
  return `${position}.${signature.digest('base64url')}`
}

/** The position in a cursor that this installation gave to this viewer for this order. Any other is refused. */
export function openCursor(key: Buffer, scope: CursorScope, cursor: string): string {
  const [position = ''] = cursor.split('.', 1)
  const given = Buffer.from(cursor)
  const expected = Buffer.from(signCursor(key, scope, position))
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) throw badCursor()
  return position
}
