import type { Database } from '../../../platform/db/database.ts'
import { deleteAllOf } from '../../../platform/db/prune.ts'
import { idOf, walkSlices } from '../../../platform/db/walk.ts'
import { timeOfId } from '../../../platform/ids.ts'
import { type Directory, pseudonymOf } from '../../accounts/index.ts'
import type { ReportQueue } from '../reports/reports.ts'
import type { NotificationRow, SiteTables } from '../tables.ts'
import type { Departed } from './holder.ts'
import {
  deleteRows,
  forgetReporter,
  passReport,
  rewordEntry,
  scanAudit,
  scanNotifications,
  scanReports,
  selectOwnThreads,
} from './site-store.ts'

type Db = Database<SiteTables>

interface Person extends Departed {
  /** Whether the username meant them at that time. Others may have had it before, or been given it since. */
  hadNameAt(timeMs: number): boolean
}

const THREADS_AT_ONCE = 5
/** The actions whose whole subject is a username. */
const NAMED_WITHOUT_AT = ['site.reset_password', 'site.issue_reset_link']

/** Only a whole `@name`. Other words stay, or choosing a name and leaving would be a way to edit the log. */
export function withoutName(text: string, { id, username }: Pick<Departed, 'id' | 'username'>): string {
  const name = username.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
  return text.replace(new RegExp(`(?<![\\w.-])@${name}(?!\\.*[\\w-])`, 'g'), `@${pseudonymOf(id)}`)
}

function concerns(row: NotificationRow, { id, username, hadNameAt }: Person, threadPaths: Set<string>): boolean {
  if (row.user_id === id || row.sender_id === id || row.path.includes(id) || threadPaths.has(row.path)) return true
  return (
    row.kind === 'site.report' && hadNameAt(row.created_at) && JSON.parse(row.named_values).title === `@${username}`
  )
}

/** Threads go last: a repeat needs them to find their notices. */
async function eraseMessages(db: Db, person: Person, signal: AbortSignal): Promise<void> {
  const threads = () =>
    walkSlices((after) => selectOwnThreads(db.primary, person.id, after, THREADS_AT_ONCE), idOf, signal)
  const paths = new Set<string>()
  for await (const rows of threads()) for (const { id } of rows) paths.add(`/messages/${id}`)
  for await (const rows of walkSlices((after) => scanNotifications(db.primary, after), idOf, signal)) {
    const ids = rows.filter((row) => concerns(row, person, paths)).map(idOf)
    if (ids.length > 0) await db.transaction((tx) => deleteRows(tx, 'notifications', ids))
  }
  for await (const rows of threads()) await db.transaction((tx) => deleteRows(tx, 'staff_threads', rows.map(idOf)))
}

/** What they reported still needs a decision, so those reports stay, as a guest's. */
async function eraseReporter(db: Db, userId: string, signal: AbortSignal): Promise<void> {
  for await (const rows of walkSlices((after) => scanReports(db.primary, after), idOf, signal)) {
    const filed = rows.filter((row) => row.reporter_id === userId).map(idOf)
    if (filed.length > 0) await db.transaction((tx) => forgetReporter(tx, filed))
  }
}

/** Once the module has erased. An open report follows a thing that has passed to somebody else, since it is still up. */
export async function eraseReportsAbout(
  db: Db,
  reports: ReportQueue,
  module: string,
  userId: string,
  signal: AbortSignal,
): Promise<void> {
  for await (const rows of walkSlices((after) => scanReports(db.primary, after), idOf, signal)) {
    for (const { id, kind, subject, status, owner_id } of rows) {
      if (owner_id !== userId || !kind.startsWith(`${module}.`)) continue
      const heirId = status === 'open' ? await reports.findOwner(kind, subject) : undefined
      await db.transaction((tx) =>
        heirId && heirId !== userId ? passReport(tx, id, heirId) : deleteRows(tx, 'reports', [id]),
      )
    }
  }
}

async function rewordAudit(db: Db, person: Person, signal: AbortSignal): Promise<void> {
  for await (const rows of walkSlices((after) => scanAudit(db.primary, after), idOf, signal)) {
    const changed = rows.flatMap((row) => {
      if (!person.hadNameAt(row.created_at)) return []
      const isBareName = NAMED_WITHOUT_AT.includes(row.action) && row.subject === person.username
      const subject = isBareName ? pseudonymOf(person.id) : withoutName(row.subject, person)
      const reason = withoutName(row.reason, person)
      return subject === row.subject && reason === row.reason ? [] : { ...row, subject, reason }
    })
    if (changed.length === 0) continue
    await db.transaction(async (tx) => {
      for (const row of changed) await rewordEntry(tx, row)
    })
  }
}

export async function eraseSiteData(
  db: Db,
  directory: Directory,
  departed: Departed,
  signal: AbortSignal,
): Promise<void> {
  const successor = await directory.findByName(departed.username)
  const [fromMs, untilMs] = [timeOfId(departed.id), successor ? timeOfId(successor.id) : Infinity]
  const person: Person = { ...departed, hadNameAt: (timeMs) => fromMs <= timeMs && timeMs < untilMs }
  await eraseMessages(db, person, signal)
  await deleteAllOf(db, signal, ['notification_mutes', 'user_id', 'category'], person.id)
  await eraseReporter(db, person.id, signal)
  await rewordAudit(db, person, signal)
}
