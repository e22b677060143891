import { stat } from 'node:fs/promises'
import type { BlockList } from '../../../../contracts/links/safety.ts'
import type { Logger } from '../../../../platform/telemetry/logger.ts'
import { type List, readList } from './read-list.ts'

export interface ListFile {
  /** Reads the file if it has changed. While it cannot be read, its last good entries stay in force. */
  refresh(): Promise<void>
  has(entry: string): boolean
  describe(): BlockList
}

export function openListFile(path: string, log: Logger): ListFile {
  let list: List | undefined
  let version: string | undefined
  let error: string | null = null
  let refreshing: Promise<void> | undefined

  async function readIfChanged(): Promise<void> {
    try {
      const stats = await stat(path).catch((cause: unknown) => {
        version = undefined
        throw cause
      })
      const found = `${stats.ino} ${stats.size} ${stats.ctimeMs}`
      if (found === version) return
      version = found
      if (!stats.isFile()) throw new Error('It is not a file')
      // What a failed download leaves.
      if (stats.size === 0 && list?.entries) throw new Error('It is empty. To block nothing, leave a comment in it')
      list = await readList(path)
      error = null
      log.info({ path, entries: list.entries, skippedLines: list.skippedLines }, 'read a block list')
    } catch (cause) {
      const { message } = cause as Error
      if (message !== error) log.error({ path, cause: message }, 'could not read a block list')
      error = message
    }
  }

  return {
    refresh() {
      refreshing ??= readIfChanged().finally(() => {
        refreshing = undefined
      })
      return refreshing
    },
    has: (entry) => list?.has(entry) ?? false,
    describe: () => ({ path, entries: list?.entries ?? 0, skipped_lines: list?.skippedLines ?? 0, error }),
  }
}
