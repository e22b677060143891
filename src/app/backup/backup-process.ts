import { once } from 'node:events'
import { BackupRunning } from '../../platform/backup/locks.ts'
import { backUp } from './back-up.ts'
import type { BackupAnswer, BackupOrder } from './messages.ts'

const stop = new AbortController()
for (const event of ['disconnect', 'SIGINT', 'SIGTERM']) process.on(event, () => stop.abort())
const ordered = once(process, 'message')
process.send?.('ready')
const [order] = (await ordered) as [BackupOrder]
const answer: BackupAnswer = await backUp(order, stop.signal).then(
  (made) => ({ made }),
  (error: Error) => ({ error: error.message, isBusy: error instanceof BackupRunning }),
)
process.send?.(answer, () => process.connected && process.disconnect())
