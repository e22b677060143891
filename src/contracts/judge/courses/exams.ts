import { z } from 'zod'
import { Person } from '../../accounts.ts'
import { Count, Id, Moment, PageQuery, Time } from '../../common.ts'
import { CourseClass, MAX_CLASSES } from './courses.ts'

export const MAX_ADDRESS_RANGES = 50
export const MAX_EXAM_EXTRA_MINUTES = 10_080

export const SITTING_STATES = ['upcoming', 'open', 'sitting', 'handed_in', 'time_up', 'absent'] as const
export const SittingState = z.enum(SITTING_STATES).describe('`open`: they may start now, or go on after a break')
export type SittingState = z.infer<typeof SittingState>

export const OwnSitting = z.object({
  state: SittingState,
  opens_at: Time,
  ends_at: Time.describe('With the extra time'),
  extra_minutes: Count,
  started_at: Time.nullable(),
  handed_in_at: Time.nullable(),
})
export type OwnSitting = z.infer<typeof OwnSitting>

const Releases = z.object({ results_released_at: Time.nullable(), problems_released_at: Time.nullable() })

export const Exam = Releases.extend({
  is_one_device: z.boolean(),
  is_address_limited: z.boolean(),
  is_my_address_allowed: z.boolean(),
  holds_results: z.boolean(),
  my_sitting: OwnSitting.nullable().describe('Null for the staff, who never sit'),
  server_time: Time.describe('For countdowns'),
})
export type Exam = z.infer<typeof Exam>

export const ExamRules = z.object({
  address_ranges: z
    .array(z.string().trim().max(60))
    .max(MAX_ADDRESS_RANGES)
    .describe('IPv4 or IPv6 addresses, or ranges such as 192.0.2.0/24. An empty list allows all'),
  is_one_device: z.boolean(),
  holds_results: z.boolean(),
})
export type ExamRules = z.infer<typeof ExamRules>

export const ClassSittings = z.object({
  sittings: z
    .array(z.object({ class_id: Id, opens_at: Moment, ends_at: Moment }))
    .max(MAX_CLASSES)
    .describe("A class that is left out sits at the assignment's own time"),
})
export type ClassSittings = z.infer<typeof ClassSittings>

const Period = z.object({ opens_at: Time, ends_at: Time })

export const ExamSetup = Releases.extend({
  ...ExamRules.shape,
  usual_sitting: Period,
  classes: z.array(CourseClass.extend({ sitting: Period.nullable() })),
  counts: z.record(SittingState, Count),
  my_address: z.string().describe('As the server sees it'),
})
export type ExamSetup = z.infer<typeof ExamSetup>

export const ExamRelease = z.object({
  even_if_unfinished: z.boolean().default(false).describe('Although some are sitting it, or have yet to'),
})

export const ExamStudent = OwnSitting.extend({
  user: Person,
  name: z.string(),
  class: CourseClass.nullable(),
  address: z.string().nullable().describe('Where they last started from'),
  has_device: z.boolean(),
  submission_count: Count,
})
export type ExamStudent = z.infer<typeof ExamStudent>

export const ExamStudentQuery = PageQuery.extend({
  q: z.string().max(100).optional(),
  class_id: Id.optional(),
  state: SittingState.optional(),
})
export type ExamStudentQuery = z.infer<typeof ExamStudentQuery>

export const ExamStudentParams = z.object({ id: Id, user_id: Id })

export const ExtraTime = z.object({ minutes: Count.min(0).max(MAX_EXAM_EXTRA_MINUTES) })
