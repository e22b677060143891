import type { LiveEvent, MAX_LIVE_TOPICS } from '../../src/contracts/site.ts'
import { API_ROOT } from './http.ts'
import { currentUser, noteConfinement, noteRole, refreshSession, renewIfDue } from './session.ts'

export interface Watcher {
  topic: string
  onEvent: (data: unknown) => void
  onReady: () => void
}

const maxTopics: typeof MAX_LIVE_TOPICS = 20
const FIRST_RETRY_MS = 1000
const LAST_RETRY_MS = 30_000

const watchers = new Set<Watcher>()
let stream: { source: EventSource; identity: string; topics: string[]; isReady: boolean } | undefined
let timer: ReturnType<typeof setTimeout> | undefined
let failures = 0

/** A browser has six connections to a host for all its tabs, so a tab out of view holds none. */
function wantedTopics(): string[] {
  if (document.hidden || !currentUser.get()) return []
  return [...new Set([...watchers].map(({ topic }) => topic))].slice(-maxTopics).sort()
}

function close(): void {
  stream?.source.close()
  stream = undefined
}

function reconcile(): void {
  const topics = wantedTopics()
  const identity = JSON.stringify([currentUser.get()?.id, topics])
  if (stream?.identity === identity) return
  close()
  if (topics.length === 0) return

  const source = new EventSource(`${API_ROOT}/live?${new URLSearchParams({ topics: topics.join(',') })}`)
  const opened = { source, identity, topics, isReady: false }
  stream = opened
  source.addEventListener('ready', () => {
    opened.isReady = true
    failures = 0
    for (const watcher of [...watchers]) if (topics.includes(watcher.topic)) watcher.onReady()
  })
  source.addEventListener('confinement', ({ data }) => void noteConfinement(JSON.parse(data)))
  source.addEventListener('role', ({ data }) => noteRole(JSON.parse(data)))
  source.onmessage = (message) => {
    const { topic, data }: LiveEvent = JSON.parse(message.data)
    for (const watcher of [...watchers]) if (watcher.topic === topic) watcher.onEvent(data)
  }
  // EventSource gives up for good on an error status, such as a proxy's while the server restarts.
  source.onerror = () => {
    const wasRefused = source.readyState === EventSource.CLOSED
    close()
    const delayMs = Math.min(FIRST_RETRY_MS * 2 ** failures++, LAST_RETRY_MS) * (0.5 + Math.random() / 2)
    schedule(delayMs, wasRefused ? refreshSession : renewIfDue)
  }
}

function schedule(delayMs = 0, prepare = renewIfDue): void {
  clearTimeout(timer)
  timer = setTimeout(() => prepare().then(reconcile, reconcile), delayMs)
}

document.addEventListener('visibilitychange', () => (document.hidden ? close() : schedule()))
currentUser.subscribe(() => schedule())

/** Returns the function that stops watching. Changes made in one render cost one reconnection. */
export function watch(watcher: Watcher): () => void {
  watchers.add(watcher)
  if (stream?.isReady && stream.topics.includes(watcher.topic)) watcher.onReady()
  schedule()
  return () => {
    watchers.delete(watcher)
    schedule()
  }
}
