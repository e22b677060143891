import { createHmac } from 'node:crypto'
import { type Page, toTime } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { NewReport, Report, ReportedThing, ReportQuery } from '../../../contracts/reports.ts'
import { HOUR_MS } from '../../../platform/clock.ts'
import type { AnyTx } from '../../../platform/db/database.ts'
import { addressKey } from '../../../platform/limits/rate-limits.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import type { Platform } from '../../../platform/platform.ts'
import type { Directory, User } from '../../accounts/index.ts'
import type { Audit } from '../audit/audit.ts'
import type { Notifications } from '../notifications/notifications.ts'
import { loadPeople } from '../people.ts'
import type { ReportRow, SiteTables } from '../tables.ts'
import { closeReports, countOpenReports, findReport, findReports, insertReport } from './store.ts'

const REPORTS_PER_HOUR = 10
/** More would only bury the reports of other things. */
const MAX_OPEN_PER_THING = 20

/** What a module tells about one kind of its things. It names each by a `subject` of its own making. */
export interface Reportable {
  /** For a reporter or an admin, who may not be allowed all of it. Leaves out those that are gone. */
  describe(subjects: string[], viewer: User | undefined): Promise<Map<string, ReportedThing>>
  /** Names one that is gone on the audit log, in place of its evidence. The log outlasts its owner's account. */
  nameGone?(subject: string): string
  /** Also tells the owner and writes the audit log. */
  takeDown(tx: AnyTx, subject: string, admin: User, reason: string, thing: ReportedThing): Promise<void>
}

export interface Reporter {
  user: User | undefined
  address: string
}

/** Gives the subject of what is reported, or undefined when it needs no report. It may refuse. */
type FindSubject = () => Promise<string | undefined>

export interface Reports {
  /** A kind begins with its module: `links.link`. Only reports of registered kinds are shown. */
  register(kind: string, reportable: Reportable): void
  /** The reporter's limit is spent before `find` runs, so reports cannot be used to search for things. */
  file(kind: string, reporter: Reporter, report: NewReport, find: FindSubject): Promise<void>
  /** Closes the open reports of things that were taken down some other way. */
  settle(tx: AnyTx, kind: string, subjects: string[]): Promise<unknown>
}

/** A decision closes every open report of the same thing. */
export interface ReportQueue extends Reports {
  list(admin: User, query: ReportQuery): Promise<Page<Report>>
  uphold(admin: User, id: string, reason: string): Promise<void>
  dismiss(admin: User, id: string): Promise<void>
  /** Whose the thing is now. Undefined when it is gone or nobody's. */
  findOwner(kind: string, subject: string): Promise<string | undefined>
}

export function createReportQueue(
  platform: Platform,
  directory: Directory,
  notifications: Notifications,
  audit: Audit,
): ReportQueue {
  const db = platform.db.tables<SiteTables>()
  const kinds = new Map<string, Reportable>()
  const notify = notifications.define<{ title: string; reported: string }>('site.report')
  const perReporter = platform.rateLimit({
    name: 'site.report',
    allowed: REPORTS_PER_HOUR,
    windowMs: HOUR_MS,
    message: `One account, or one guest's address, may send ${REPORTS_PER_HOUR} reports an hour`,
  })

  const keyOf = ({ user, address }: Reporter, subject: string): string =>
    user?.id ??
    createHmac('sha256', platform.key('site.reporter'))
      .update(`${addressKey(address)} ${subject}`)
      .digest('base64url')

  async function describeOne(
    kind: string,
    subject: string,
    viewer: User | undefined,
  ): Promise<ReportedThing | undefined> {
    return (await kinds.get(kind)?.describe([subject], viewer))?.get(subject)
  }

  async function file(kind: string, reporter: Reporter, report: NewReport, find: FindSubject): Promise<void> {
    await perReporter.consume(reporter.user?.id ?? addressKey(reporter.address))
    const subject = await find()
    const thing = subject && (await describeOne(kind, subject, reporter.user))
    if (!subject || !thing) return
    const admins = await directory.adminIds()
    await db.transaction(async (tx) => {
      const open = await countOpenReports(tx, kind, subject)
      if (open >= MAX_OPEN_PER_THING) return
      await insertReport(tx, {
        ...report,
        id: platform.newId(),
        kind,
        subject,
        evidence: thing.content,
        owner_id: thing.ownerId ?? null,
        reporter_id: reporter.user?.id ?? null,
        reporter_key: keyOf(reporter, subject),
        status: 'open',
        created_at: platform.clock.now(),
      })
      if (open === 0)
        await notify(tx, admins, { values: { title: thing.title, reported: kind }, path: '/admin/reports' })
    })
  }

  async function loadThings(admin: User, rows: ReportRow[]): Promise<(row: ReportRow) => ReportedThing | null> {
    const byKind = new Map<string, Map<string, ReportedThing>>()
    for (const [kind, { describe }] of kinds) {
      const subjects = rows.filter((row) => row.kind === kind).map((row) => row.subject)
      byKind.set(kind, await describe(subjects, admin))
    }
    return ({ kind, subject }) => byKind.get(kind)?.get(subject) ?? null
  }

  async function requireReport(id: string): Promise<[ReportRow, Reportable]> {
    const row = await findReport(db.primary, id)
    const reportable = row && kinds.get(row.kind)
    if (!row || !reportable || row.status !== 'open') throw new Refusal('report_not_found', 'No such open report')
    return [row, reportable]
  }

  return {
    register: (kind, reportable) => void kinds.set(kind, reportable),
    file,
    findOwner: async (kind, subject) => (await describeOne(kind, subject, undefined))?.ownerId ?? undefined,
    settle: (tx, kind, subjects) => closeReports(tx.tables(), kind, subjects, 'upheld'),
    async list(admin, { status, cursor, limit }) {
      const rows = await findReports(db.primary, [...kinds.keys()], status, idCursor(cursor), limit + 1)
      const thingOf = await loadThings(admin, rows)
      const personOf = await loadPeople(
        directory,
        rows.map((row) => row.reporter_id),
      )
      return toPage(
        rows,
        limit,
        ({ id }) => id,
        (row) => ({
          ...row,
          thing: thingOf(row),
          reporter: personOf(row.reporter_id),
          created_at: toTime(row.created_at),
        }),
      )
    },
    async uphold(admin, id, reason) {
      const [{ kind, subject, evidence }, reportable] = await requireReport(id)
      const thing = await describeOne(kind, subject, admin)
      await db.transaction(async (tx) => {
        if (!(await closeReports(tx, kind, [subject], 'upheld'))) return
        if (thing) await reportable.takeDown(tx, subject, admin, reason, thing)
        else await audit.record(tx, admin, 'site.uphold', reportable.nameGone?.(subject) ?? evidence, reason)
      })
    },
    async dismiss(admin, id) {
      const [row, reportable] = await requireReport(id)
      const thing = await describeOne(row.kind, row.subject, admin)
      const title = thing?.title ?? reportable.nameGone?.(row.subject) ?? row.evidence
      await db.transaction(async (tx) => {
        if (await closeReports(tx, row.kind, [row.subject], 'dismissed'))
          await audit.record(tx, admin, 'site.dismiss', title)
      })
    },
  }
}
