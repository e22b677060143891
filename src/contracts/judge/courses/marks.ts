import { z } from 'zod'
import { Count, Id, PageQuery, pageOf, Time } from '../../common.ts'
import { VERDICTS } from '../../verdicts.ts'
import { CourseClass } from './courses.ts'

export const MAX_ZIPPED_SOURCES = 20_000
export const MAX_SHOWN_TRIES = 50

export const ClassFilter = z.object({ class_id: Id.optional() })
export type ClassFilter = z.infer<typeof ClassFilter>

export const GradebookQuery = PageQuery.extend({
  ...ClassFilter.shape,
  q: z.string().trim().max(100).optional().describe('Part of a name or a username'),
})
export type GradebookQuery = z.infer<typeof GradebookQuery>

export const GradebookExportQuery = ClassFilter.extend({
  detail: z.enum(['assignments', 'problems']).default('assignments').describe('What gets a column'),
})
export type GradebookExportQuery = z.infer<typeof GradebookExportQuery>

export const SourcesQuery = ClassFilter.extend({
  which: z.enum(['counting', 'all']).default('counting').describe('The try that counts for each problem, or every try'),
  dry_run: z.stringbool().default(false).describe('Answers `{file_count}` in place of the zip'),
})
export type SourcesQuery = z.infer<typeof SourcesQuery>

export const MarkedStudent = z.object({
  id: Id,
  username: z.string(),
  name: z.string(),
  class_name: z.string().nullable(),
})
export type MarkedStudent = z.infer<typeof MarkedStudent>

export const Mark = z.object({
  points: z.number(),
  try_count: Count,
  is_late: z.boolean().describe('A try that counts came after the deadline'),
  is_overridden: z.boolean(),
  is_pending: z.boolean().describe('A try is not judged yet, or the judge failed on it'),
})
export type Mark = z.infer<typeof Mark>

export const GradebookColumn = z.object({
  id: Id.describe("An assignment's, or one of its problems'"),
  title: z.string(),
  titles: z.record(z.string(), z.string()).describe('`title` in other languages'),
  max_points: z.number(),
  is_held: z.boolean().describe('Students do not know these marks yet'),
})
export type GradebookColumn = z.infer<typeof GradebookColumn>

export const GradebookRow = z.object({
  student: MarkedStudent,
  marks: z.array(Mark).describe('In the order of `columns`'),
  total: Mark,
})
export type GradebookRow = z.infer<typeof GradebookRow>

export const Gradebook = pageOf(GradebookRow).extend({
  total_count: Count,
  columns: z.array(GradebookColumn),
  max_points: z.number(),
})
export type Gradebook = z.infer<typeof Gradebook>

export const MarkOverride = z.object({
  points: z.number().nullable().describe('Null for a comment alone'),
  comment: z.string(),
  author_name: z.string(),
  created_at: Time,
})
export type MarkOverride = z.infer<typeof MarkOverride>

export const OverrideTarget = z.object({
  problem_id: Id.optional().describe("The `id` of one of the report's problems. Without it, the assignment's total"),
})
export type OverrideTarget = z.infer<typeof OverrideTarget>

export const NewMarkOverride = OverrideTarget.extend({
  points: z
    .number()
    .min(0)
    .nullable()
    .describe('At most the full points. Rounded to hundredths. Null leaves the points to the submissions'),
  comment: z.string().trim().min(1).max(2000).describe('The student reads it'),
})
export type NewMarkOverride = z.infer<typeof NewMarkOverride>

export const ReportParams = z.object({ id: Id, user_id: Id.describe('Or `me`') })
export type ReportParams = z.infer<typeof ReportParams>

export const MarkedTry = z.object({
  submission_id: Id,
  submitted_at: Time,
  verdict: z.enum(VERDICTS).nullable(),
  points: z.number().describe('After the penalty'),
  is_late: z.boolean(),
  penalty_percent: z.number(),
  is_counting: z.boolean(),
})
export type MarkedTry = z.infer<typeof MarkedTry>

const Explained = Mark.extend({
  max_points: z.number(),
  earned_points: z.number().describe('What it would be without its own override'),
  override: MarkOverride.nullable(),
})

export const ProblemReport = Explained.extend({
  id: Id,
  label: z.string(),
  title: z.string().nullable().describe('Null while the reader may not see the problem'),
  titles: z.record(z.string(), z.string()).describe('`title` in other languages'),
  tries: z.array(MarkedTry).describe(`The newest ${MAX_SHOWN_TRIES}, and the one that counts`),
})
export type ProblemReport = z.infer<typeof ProblemReport>

const Withheld = z.enum(['upcoming', 'held']).nullable().describe('Why the student may not see the mark yet')

export const MarkReport = z.object({
  student: MarkedStudent,
  assignment_title: z.string(),
  due_at: Time.describe("This student's"),
  withheld: Withheld,
  mark: Explained.nullable().describe('Null for the student while it is withheld'),
  problems: z.array(ProblemReport),
  may_override: z.boolean(),
  previous: MarkedStudent.nullable().describe("In the gradebook's order. Null for a student"),
  next: MarkedStudent.nullable(),
})
export type MarkReport = z.infer<typeof MarkReport>

export const OwnMark = z.object({
  assignment_id: Id,
  title: z.string(),
  is_exam: z.boolean(),
  due_at: Time.describe("The caller's"),
  withheld: Withheld,
  mark: Mark.extend({ max_points: z.number(), comments: z.array(z.string()) }).nullable(),
})
export type OwnMark = z.infer<typeof OwnMark>

export const OwnMarks = z.object({
  items: z.array(OwnMark),
  next_cursor: z.null(),
  points: z.number().describe('Of the marks that are shown'),
  max_points: z.number(),
})
export type OwnMarks = z.infer<typeof OwnMarks>

export const CourseRankingQuery = PageQuery.extend(ClassFilter.shape)
export type CourseRankingQuery = z.infer<typeof CourseRankingQuery>

export const CourseRankingSettings = z.object({
  shows_points: z.boolean().describe("Students see each other's totals, and not only their places"),
  is_by_class: z.boolean().describe('Students see only their own class'),
})
export type CourseRankingSettings = z.infer<typeof CourseRankingSettings>

export const CoursePlace = z.object({
  position: Count.describe('From 0'),
  rank: Count.describe('Equals share one'),
  name: z.string(),
  username: z.string().nullable().describe("Null for a classmate's: it would tie a real name to an account"),
  class_name: z.string().nullable(),
  points: z.number().nullable().describe("Null for another's, unless the teacher shows points"),
  is_me: z.boolean(),
})
export type CoursePlace = z.infer<typeof CoursePlace>

export const CourseRanking = pageOf(CoursePlace).extend({
  total_count: Count,
  me: CoursePlace.nullable(),
  classes: z.array(CourseClass).describe('Those that the caller may choose'),
  settings: CourseRankingSettings,
})
export type CourseRanking = z.infer<typeof CourseRanking>
