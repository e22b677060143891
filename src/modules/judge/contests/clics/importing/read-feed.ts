import { createHash } from 'node:crypto'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { z } from 'zod'
import { MAX_IMPORTED_RUNS } from '../../../../../contracts/judge/contests/clics.ts'
import { badFeed, type FeedLine, readLines } from './feed-lines.ts'
import { FEED_OBJECTS, type FeedObject, type FeedType } from './feed-objects.ts'

const MAX_OBJECTS = 3 * MAX_IMPORTED_RUNS
const MAX_LINES = 10_000_000
/** A month of keep-alives, ten seconds apart, fits. */
const MAX_IDLE_LINES = 300_000
const OBJECTS_PER_TURN = 1000
/** The key of the contest and of its state, of which there is one each. */
export const ONLY = ''

/** What a feed says in the end. Objects keep the order of their first mention. */
export interface Feed {
  objects: { [Type in FeedType]: Map<string, FeedObject<Type>> }
  /** The ids that the feed took back, by type. */
  deleted: Record<FeedType, Set<string>>
  /** The same for the same events, whatever the file's packing and line ends. */
  digest: string
  lastLine: number
}

const FeedEvent = z.object({
  type: z.string().trim().toLowerCase(),
  id: z.union([z.string(), z.number()]).nullish(),
  /** Only in version 2020-03, where `id` is the event's own. */
  op: z.string().nullish(),
  data: z.unknown().optional(),
})

function perType<Value>(make: () => Value): Record<FeedType, Value> {
  return Object.fromEntries(Object.keys(FEED_OBJECTS).map((type) => [type, make()])) as Record<FeedType, Value>
}

function parseEvent({ number, text, isLast }: FeedLine): z.infer<typeof FeedEvent> {
  let json: unknown
  try {
    json = JSON.parse(text)
  } catch {
    const isCut = isLast && text.trimStart().startsWith('{')
    throw badFeed(
      number,
      isCut ? 'the feed is cut off in mid-event' : 'this is not one whole event in JSON, as each line must be',
    )
  }
  const event = FeedEvent.safeParse(json)
  if (!event.success) throw badFeed(number, 'this is not an event with a `type` and `data`')
  return event.data
}

export async function readFeed(path: string, signal: AbortSignal): Promise<Feed> {
  const objects = perType(() => new Map<string, object>())
  const deleted = perType(() => new Set<string>())
  const hash = createHash('sha256')
  let [lastLine, objectCount, parsedCount, idleCount] = [0, 0, 0, 0]

  function remove(type: FeedType, ids: string[]): void {
    for (const id of ids) if (objects[type].delete(id)) deleted[type].add(id)
  }

  function put(type: FeedType, data: unknown, line: number): string {
    const parsed = FEED_OBJECTS[type].safeParse(data)
    if (!parsed.success) {
      const [{ path, message }] = parsed.error.issues as [z.core.$ZodIssue]
      throw badFeed(line, `${[type, ...path].join('.')}: ${message}`)
    }
    const key = type !== 'contest' && 'id' in parsed.data ? parsed.data.id : ONLY
    if (!objects[type].has(key) && ++objectCount > MAX_OBJECTS) {
      throw badFeed(line, `the feed holds more than ${MAX_OBJECTS} objects`)
    }
    objects[type].set(key, Object.assign(parsed.data, { line }))
    return key
  }

  async function apply(line: FeedLine): Promise<void> {
    const { type: name, id, op, data } = parseEvent(line)
    const type = (name === 'contests' ? 'contest' : name) as FeedType
    if (!Object.hasOwn(FEED_OBJECTS, type)) return
    if (op === 'delete') return remove(type, [String((data as { id?: unknown } | undefined)?.id)])
    if (data == null) return remove(type, id == null || type === 'contest' ? [...objects[type].keys()] : [String(id)])
    const kept = new Set<string>()
    for (const each of Array.isArray(data) ? data : [data]) {
      kept.add(put(type, each, line.number))
      if (++parsedCount % OBJECTS_PER_TURN === 0) await nextTurn()
    }
    if (!Array.isArray(data)) return
    const others = [...objects[type].keys()].filter((key) => !kept.has(key))
    remove(type, others)
  }

  for await (const lines of readLines(path)) {
    signal.throwIfAborted()
    for (const line of lines) {
      if (line.number > MAX_LINES) throw badFeed(line.number, `the feed has more than ${MAX_LINES} lines`)
      const text = line.text.trim()
      // An empty line keeps a connection alive, and the ICPC tools write their own notes after a `!`.
      if (text === '' || text.startsWith('!')) {
        if (++idleCount <= MAX_IDLE_LINES) continue
        throw badFeed(line.number, `more than ${MAX_IDLE_LINES} lines hold no event`)
      }
      hash.update(text)
      lastLine = line.number
      await apply(line)
    }
  }
  return { objects: objects as Feed['objects'], deleted, digest: hash.digest('hex'), lastLine }
}
