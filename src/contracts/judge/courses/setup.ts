import { z } from 'zod'
import { Person } from '../../accounts.ts'
import { Count, Id, PageQuery, Time } from '../../common.ts'
import { Course } from './courses.ts'

const Title = z.string().trim().min(1).max(200)
const Term = z.string().trim().max(100).describe('Such as "Spring 2027"')

export const CourseChange = z
  .strictObject({
    title: Title,
    term: Term,
    description: z.string().max(20_000).describe('Markdown'),
    languages: z.array(z.string().min(1).max(100)).min(1).max(100).nullable().describe('Null allows every language'),
    shows_ranking: z.boolean(),
  })
  .partial()
export type CourseChange = z.infer<typeof CourseChange>

export const NewCourse = CourseChange.required({ title: true })
export type NewCourse = z.infer<typeof NewCourse>

export const CourseQuery = PageQuery.extend({
  archived: z.stringbool().optional().describe('Only the archived ones, or only the others'),
  all: z.stringbool().optional().describe('For admins: also the courses that they are not in'),
})
export type CourseQuery = z.infer<typeof CourseQuery>

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }))
  } catch {
    return false
  }
}

export const CourseCopy = z.strictObject({
  title: Title,
  term: Term.default(''),
  shift_days: Count.min(-3660).max(3660).describe('Added to every date. A multiple of 7 keeps the weekdays'),
  time_zone: z
    .string()
    .max(100)
    .refine(isTimeZone, 'Give a time zone such as Asia/Tokyo')
    .default('UTC')
    .describe('Times of day stay the same in this zone, across a change to summer time too'),
})
export type CourseCopy = z.infer<typeof CourseCopy>

export const CopiedCourse = z.object({
  course: Course,
  left_out: z
    .array(z.object({ assignment: z.string(), labels: z.array(z.string()) }))
    .describe('Hidden problems that the caller does not manage'),
})
export type CopiedCourse = z.infer<typeof CopiedCourse>

export const CourseAnnouncementText = z.strictObject({
  title: Title,
  body: z.string().max(10_000).default('').describe('Markdown'),
})
export type CourseAnnouncementText = z.infer<typeof CourseAnnouncementText>

export const CourseAnnouncement = z.object({
  id: Id,
  title: z.string(),
  body: z.string(),
  body_html: z.string(),
  author: Person.nullable(),
  created_at: Time,
  edited_at: Time.nullable(),
})
export type CourseAnnouncement = z.infer<typeof CourseAnnouncement>
