import { setImmediate as nextTurn } from 'node:timers/promises'
import { orDiskFull } from '../disk-full.ts'
import { shed } from '../overload.ts'
import { runAfterCommit } from './after-commit.ts'
import type { Checkpoints } from './checkpoints.ts'
import type { Tx } from './database.ts'
import { kyselyOn, type SqliteConnection, whenFree } from './sqlite-connection.ts'

interface Write<Tables> {
  work(tx: Tx<Tables>): Promise<unknown>
  resolve(result: unknown): void
  reject(error: unknown): void
}

interface Applied<Tables> {
  write: Write<Tables>
  result: unknown
  callbacks: (() => void)[]
}

export interface WriteQueue<Tables> {
  submit<Result>(work: (tx: Tx<Tables>) => Promise<Result>): Promise<Result>
  close(): Promise<void>
}

/** A group stops taking transactions after this long, so that it never holds the event loop. */
const GROUP_BUDGET_MS = 15
/** Well above what the admitted requests can ask for at once, so that they are shed before submissions and jobs are. */
export const MAX_WAITING_WRITES = 10_000

/**
 * Runs transactions one after another on the only writing connection. Those that wait together share one commit, and
 * so one fsync. Each has its own savepoint, so a failure undoes that one alone.
 */
export function createWriteQueue<Tables>(
  connection: SqliteConnection,
  checkpoints: Checkpoints,
  onError: (error: unknown) => void,
): WriteQueue<Tables> {
  const writer = kyselyOn<Tables>(connection)
  const waiting: Write<Tables>[] = []
  let draining: Promise<void> | undefined
  let isClosed = false

  async function apply(write: Write<Tables>): Promise<Applied<Tables>> {
    let isOpen = true
    const callbacks: (() => void)[] = []
    const guarded = writer.withPlugin({
      transformQuery: ({ node }) => {
        if (!isOpen) throw new Error('This transaction has ended')
        return node
      },
      transformResult: async ({ result }) => result,
    })
    const tx: Tx<Tables> = Object.assign(guarded, {
      afterCommit: (callback: () => void) => void callbacks.push(callback),
      tables: <Other>() => tx as unknown as Tx<Other>,
    })
    // Queries finish without a turn of the event loop. Work that needs one waits on something else, which would stall
    // every writer, or for ever if it is another transaction.
    let watchdog: NodeJS.Immediate | undefined
    const stalled = new Promise<never>((_, reject) => {
      watchdog = setImmediate(() => reject(new Error('A transaction may await only its own queries')))
    })
    try {
      return { write, result: await Promise.race([write.work(tx), stalled]), callbacks }
    } finally {
      isOpen = false
      clearImmediate(watchdog)
    }
  }

  async function commitGroup(): Promise<Applied<Tables>[]> {
    try {
      await whenFree(() => connection.exec('BEGIN IMMEDIATE'))
    } catch (error) {
      for (const write of waiting.splice(0)) write.reject(error)
      return []
    }
    const group: Applied<Tables>[] = []
    const deadline = performance.now() + GROUP_BUDGET_MS
    let cause: unknown
    try {
      for (let write = waiting.shift(); write; write = performance.now() < deadline ? waiting.shift() : undefined) {
        try {
          connection.exec('SAVEPOINT member')
          const applied = await apply(write)
          connection.exec('RELEASE member')
          group.push(applied)
        } catch (error) {
          write.reject(error)
          // A full disk rolls the whole group back, and then the savepoint is gone too.
          cause = error
          connection.exec('ROLLBACK TO member; RELEASE member')
          cause = undefined
        }
      }
      connection.exec('COMMIT')
      return group
    } catch (error) {
      for (const { write } of group) write.reject(cause ?? error)
      try {
        connection.exec('ROLLBACK')
      } catch {
        // SQLite had already rolled back.
      }
      return []
    }
  }

  async function drain(): Promise<void> {
    while (waiting.length > 0) {
      await nextTurn()
      await checkpoints.pause
      for (const { write, result, callbacks } of await commitGroup()) {
        runAfterCommit(callbacks, onError)
        write.resolve(result)
      }
      checkpoints.committed()
    }
    draining = undefined
  }

  return {
    submit: (work) =>
      new Promise((resolve, reject) => {
        if (isClosed) throw new Error('The database is closed')
        if (waiting.length >= MAX_WAITING_WRITES) throw shed('database_writes')
        waiting.push({ work, resolve, reject: (error) => reject(orDiskFull(error)) })
        draining ??= drain()
      }),
    async close() {
      isClosed = true
      await draining
      await checkpoints.close()
    },
  }
}
