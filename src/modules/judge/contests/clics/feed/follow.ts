import { setTimeout as sleep } from 'node:timers/promises'
import { SECOND_MS } from '../../../../../platform/clock.ts'
import { type Clics, showsTheSame, type View } from '../view.ts'
import { catchUp } from './catch-up.ts'
import type { FeedEvent } from './changes.ts'
import { type Cursor, cursorBetween, sealCursor } from './cursor.ts'

/** The database is asked at a steady pace, so that all processes and the clock are followed alike. */
const POLL_MS = 500
const KEEP_ALIVE_MS = 20 * SECOND_MS

export interface Following {
  view: View
  cursor: Cursor
  key: Buffer
  /** The caller's view as it is now. Undefined once they have none. */
  look(): Promise<View | undefined>
  /** Whether to wait for more once the client is up to date. */
  isLive: boolean
  signal: AbortSignal
}

/** The text of an event feed. It ends with the updates, or when the caller's place in or outside the jury does. */
export async function* followFeed(clics: Clics, following: Following): AsyncGenerator<string> {
  const { key, look, isLive, signal } = following
  let view: View | undefined = following.view
  let { cursor } = following
  let wroteAtMs = clics.clock.now()
  let count = 0
  const line = (event: FeedEvent, token: string): string =>
    `${JSON.stringify({ ...event, token: `${token}.${(count++).toString(36)}` })}\n`

  /** Returns false if the view changed under it. Only the last event carries the new cursor, so no break loses any. */
  async function* send(
    within: View,
    events: AsyncGenerator<FeedEvent[]>,
    next: Cursor,
  ): AsyncGenerator<string, boolean> {
    let token: string | undefined
    let last: FeedEvent[] = []
    for await (const slice of events) {
      signal.throwIfAborted()
      if (slice.length === 0) continue
      // A client that reads slowly must not keep its rights by that.
      const now = await look()
      if (!now || !showsTheSame(within, now)) return false
      token ??= sealCursor(key, within, cursor)
      let text = ''
      for (const event of [...last, ...slice.slice(0, -1)]) text += line(event, token)
      last = slice.slice(-1)
      if (text) yield text
    }
    for (const event of last) {
      yield line(event, sealCursor(key, within, next))
      wroteAtMs = clics.clock.now()
    }
    return true
  }

  for (; view?.isJury === following.view.isJury; view = await look()) {
    const step = await catchUp(clics, view, cursor)
    cursor = cursorBetween(cursor, step.cursor)
    if (!(yield* send(view, step.events, step.cursor))) continue
    cursor = step.cursor
    if (step.isEnd || !isLive) return
    await sleep(POLL_MS, undefined, { signal })
    if (clics.clock.now() - wroteAtMs < KEEP_ALIVE_MS) continue
    wroteAtMs = clics.clock.now()
    yield '\n'
  }
}
