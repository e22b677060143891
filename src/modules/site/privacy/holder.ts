import type { AnyTx } from '../../../platform/db/database.ts'
import type { ZipEntry } from '../../../platform/zip-stream.ts'
import type { User } from '../../accounts/index.ts'

/** A deleted account, by the names that it had. */
export type Departed = Pick<User, 'id' | 'username' | 'displayName'>

export interface Pass {
  signal: AbortSignal
  /** The second of two, which catches what was still on its way during the first. */
  isLast: boolean
}

/** What a module does with the data that it holds about a person. */
export interface DataHolder {
  /** Paths are within the module's folder. Only what the person may see now. */
  exportFiles(user: User): Promise<ZipEntry[]>
  /** May refuse somebody's deletion of their own account, in its transaction. */
  requireFreeToLeave?(tx: AnyTx, person: Departed): Promise<void>
  /**
   * Stops showing what a suspension does not hide. It runs in the deletion's transaction, so it does a bounded amount,
   * and again whenever the module starts before `erase` has finished.
   */
  hide?(tx: AnyTx, person: Departed): Promise<void>
  /** In slices, and safe to repeat. */
  erase(person: Departed, pass: Pass): Promise<void>
}
