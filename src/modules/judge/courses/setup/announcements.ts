import { type Page, type PageQuery, toTime, toTimeOrNull } from '../../../../contracts/common.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import type { CourseAnnouncement, CourseAnnouncementText } from '../../../../contracts/judge/courses/setup.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import { defineJob } from '../../../../platform/jobs/job.ts'
import { idCursor, toPage } from '../../../../platform/paging.ts'
import { loadPeople, type Notify } from '../../../site/index.ts'
import { checkMarkdown, renderDescription } from '../../contests/setup/description.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { type CourseAccess, requireUnarchived } from '../access.ts'
import { selectMembers } from '../members/store.ts'
import { findCourse } from '../store.ts'
import {
  deleteAnnouncementRow,
  findAnnouncement,
  insertAnnouncement,
  selectAnnouncements,
  updateAnnouncement,
} from './announcement-store.ts'
import type { CourseAnnouncementRow } from './tables.ts'

const NOTIFIED_AT_ONCE = 50

interface Telling {
  announcementId: string
  /** The last member who has been told. */
  after: string
}

export const tellAnnouncement = defineJob<Telling>('judge.course-announcement', {})

async function present(judge: JudgeContext, rows: CourseAnnouncementRow[]): Promise<CourseAnnouncement[]> {
  const personOf = await loadPeople(
    judge.directory,
    rows.map((row) => row.author_id),
  )
  return Promise.all(
    rows.map(async ({ id, title, body, author_id, created_at, edited_at }) => ({
      ...{ id, title, body, body_html: await renderDescription(judge, body), author: personOf(author_id) },
      ...{ created_at: toTime(created_at), edited_at: toTimeOrNull(edited_at) },
    })),
  )
}

export async function listAnnouncements(
  judge: JudgeContext,
  { course }: CourseAccess,
  { cursor, limit }: PageQuery,
): Promise<Page<CourseAnnouncement>> {
  const rows = await selectAnnouncements(judge.db.primary, course.id, idCursor(cursor), limit + 1)
  const page = toPage(
    rows,
    limit,
    (row) => row.id,
    (row) => row,
  )
  return { ...page, items: await present(judge, page.items) }
}

async function change(
  judge: JudgeContext,
  courseId: string,
  write: (tx: Tx<JudgeTables>) => Promise<CourseAnnouncementRow | undefined>,
): Promise<CourseAnnouncement> {
  const row = await judge.db.transaction(async (tx) => {
    await requireUnarchived(tx, courseId)
    const written = await write(tx)
    if (written) await judge.courseTopics.members.publishOnCommit(tx, courseId, { kind: 'announcements' })
    return written
  })
  const [announcement] = await present(judge, row ? [row] : [])
  if (!announcement) throw new Refusal('course_announcement_not_found')
  return announcement
}

export async function announce(
  judge: JudgeContext,
  { course, viewer, nowMs }: CourseAccess,
  text: CourseAnnouncementText,
): Promise<CourseAnnouncement> {
  await checkMarkdown(judge, 'body', text.body)
  const row = {
    ...text,
    id: judge.newId(),
    course_id: course.id,
    author_id: viewer.id,
    created_at: nowMs,
    edited_at: null,
  }
  return change(judge, course.id, async (tx) => {
    await insertAnnouncement(tx, row)
    await judge.jobs.enqueue(tx, tellAnnouncement, { announcementId: row.id, after: '' })
    return row
  })
}

/** Nobody is notified again. */
export async function editAnnouncement(
  judge: JudgeContext,
  { course, viewer, nowMs }: CourseAccess,
  id: string,
  text: CourseAnnouncementText,
): Promise<CourseAnnouncement> {
  await checkMarkdown(judge, 'body', text.body)
  // Whoever wrote last is named, so that nobody's name stands under another's words.
  const edit = { ...text, author_id: viewer.id, edited_at: nowMs }
  return change(judge, course.id, (tx) => updateAnnouncement(tx, { course_id: course.id, id }, edit))
}

export async function deleteAnnouncement(
  judge: JudgeContext,
  { course, viewer }: CourseAccess,
  id: string,
): Promise<void> {
  await change(judge, course.id, async (tx) => {
    const row = await deleteAnnouncementRow(tx, { course_id: course.id, id })
    if (row) await judge.audit.record(tx, viewer, 'judge.course-delete-announcement', course.title, row.title)
    return row
  })
}

/** Tells one slice of the members, and leaves the rest to the next job. */
export function tellMembers(
  { db, jobs }: JudgeContext,
  notify: Notify<{ course: string; title: string }>,
  { announcementId, after }: Telling,
): Promise<void> {
  return db.transaction(async (tx) => {
    const announcement = await findAnnouncement(tx, announcementId)
    const course = announcement && (await findCourse(tx, announcement.course_id))
    if (!course) return
    const members = await selectMembers(tx, course.id, { after, limit: NOTIFIED_AT_ONCE })
    const readers = members.flatMap(({ user_id }) => (user_id === announcement.author_id ? [] : user_id))
    const values = { course: course.title, title: announcement.title }
    await notify(tx, readers, { values, path: `/courses/${course.id}`, occasion: announcementId })
    const last = members[NOTIFIED_AT_ONCE - 1]
    if (last) await jobs.enqueue(tx, tellAnnouncement, { announcementId, after: last.user_id })
  })
}
