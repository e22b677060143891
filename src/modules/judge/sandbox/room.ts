import { DiskFull, orDiskFull, requireRoom } from '../../../platform/disk-full.ts'
import { findTempRoot } from '../../../platform/temp-folders.ts'
import { messageOf, SandboxError } from './sandbox.ts'

/** A compiler that runs out of space removes its files and fails, which would pass for a fault of the source. */
const ROOM_BYTES = 32 * 1024 * 1024
/** As the supervisor and the portable runner say it. */
const COMPLAINT = /disk is full|No space left on device|ENOSPC|quota exceeded/i

/** Throws `DiskFull` unless programs can be compiled and run in the temporary folder. */
export async function requireRoomToRun(): Promise<void> {
  // A folder that is missing is for the sandbox's self-test to report.
  const folder = await findTempRoot().catch(() => undefined)
  if (folder) await requireRoom(folder, ROOM_BYTES)
}

/** A `DiskFull`, for which a judging waits, or else a `SandboxError`, which uses up an attempt. */
export function toJudgeFault(error: unknown): Error {
  const cause = orDiskFull(error)
  if (cause instanceof DiskFull) return cause
  if (!(error instanceof SandboxError)) return new SandboxError(messageOf(error), { cause: error })
  return COMPLAINT.test(error.message) ? new DiskFull(`The disk is full: ${error.message}`) : error
}
