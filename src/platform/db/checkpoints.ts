import { statSync } from 'node:fs'
import { isMainThread } from 'node:worker_threads'
import { isDiskFull } from '../disk-full.ts'
import { createThread, startWorker } from '../threads/thread.ts'
import type { CheckpointCalls } from './checkpoint-worker.ts'
import { isBusy, type SqliteConnection } from './sqlite-connection.ts'

export const LOG_LIMIT_BYTES = 8 * 1024 * 1024
/** SQLite's own checkpoints, in the committing thread: its default, and the bound for when the worker falls behind. */
const USUAL_PAGES = 1000
const BACKSTOP_PAGES = 50_000
const IDLE_MS = 20_000
const FULL_DISK_REST_MS = 1000

export interface Checkpoints {
  /** Present while the next commit must wait. It never rejects. */
  pause: Promise<void> | undefined
  committed(): void
  close(): Promise<void>
}

/**
 * Copies the write-ahead log into the database in a worker thread. Scattered pages can take a second to reach the disk,
 * and SQLite would spend it inside a commit, on the event loop.
 */
export function createCheckpoints(
  writer: SqliteConnection,
  path: string,
  onError: (error: unknown) => void,
): Checkpoints {
  const thread = createThread<CheckpointCalls>(() => startWorker('platform/db/checkpoint-worker'), IDLE_MS)
  let isOn = isMainThread
  let running: Promise<void> | undefined
  let restUntil = 0
  if (isOn) writer.exec(`PRAGMA wal_autocheckpoint = ${BACKSTOP_PAGES}; PRAGMA journal_size_limit = ${LOG_LIMIT_BYTES}`)

  async function copy(): Promise<void> {
    try {
      if (isOn) await thread.call('checkpoint', path)
    } catch (error) {
      if (isBusy(error)) return
      // The log keeps everything until there is room to copy it.
      if (isDiskFull(error)) {
        restUntil = performance.now() + FULL_DISK_REST_MS
        return
      }
      isOn = false
      writer.exec(`PRAGMA wal_autocheckpoint = ${USUAL_PAGES}`)
      onError(error)
    }
  }

  /** The log starts over only once all of it is copied, so commits wait for a second pass over the little that is new. */
  async function run(): Promise<void> {
    await copy()
    checkpoints.pause = copy()
    await checkpoints.pause
    checkpoints.pause = undefined
    running = undefined
  }

  const checkpoints: Checkpoints = {
    pause: undefined,
    committed() {
      if (!isOn || running || performance.now() < restUntil) return
      if ((statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0) > LOG_LIMIT_BYTES) running = run()
    },
    async close() {
      await running
      await thread.close()
    },
  }
  return checkpoints
}
