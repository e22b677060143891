import { z } from 'zod'
import { Count, Id, PageQuery, Time } from '../../common.ts'
import { RosterOptions, RosterPreview } from '../contests/accounts.ts'
import { CourseClass, CourseRole } from './courses.ts'

export const MAX_COURSE_STAFF = 100

const Name = z.string().trim().min(1).max(100)

export const ClassName = z.strictObject({ name: Name })

const Named = z.object({ id: Id.describe("The account's"), username: z.string(), name: z.string() })

export const CourseStaffMember = Named.extend({ role: CourseRole })
export type CourseStaffMember = z.infer<typeof CourseStaffMember>

export const CourseInvitee = CourseStaffMember.extend({ class: CourseClass.nullable() })
export type CourseInvitee = z.infer<typeof CourseInvitee>

export const CourseMember = CourseInvitee.extend({
  joined_at: Time,
  can_reset_password: z.boolean().describe('Whether the caller may'),
})
export type CourseMember = z.infer<typeof CourseMember>

export const StudentQuery = PageQuery.extend({
  q: z.string().trim().max(100).optional().describe('Part of a name or a username'),
  class_id: Id.optional().describe('`none` for those without a class'),
})
export type StudentQuery = z.infer<typeof StudentQuery>

export const MemberChange = z
  .strictObject({
    name: Name,
    class_id: Id.nullable().describe('Of a student'),
    role: CourseRole.describe('Staff can change between assistant and teacher'),
  })
  .partial()
export type MemberChange = z.infer<typeof MemberChange>

export const StudentMove = z.strictObject({ user_ids: z.array(Id).min(1).max(100), class_id: Id.nullable() })
export type StudentMove = z.infer<typeof StudentMove>

export const NewCourseInvitation = z.strictObject({
  username: z.string().trim().min(1).max(200),
  role: CourseRole.default('student'),
  class_id: Id.nullable().default(null).describe('For a student'),
})
export type NewCourseInvitation = z.infer<typeof NewCourseInvitation>

const Offered = z.object({ id: Id.describe("The course's"), title: z.string(), term: z.string() })

export const CourseInvitation = Offered.extend({ role: CourseRole, teachers: z.array(z.string()) })
export type CourseInvitation = z.infer<typeof CourseInvitation>

export const JoinCode = z.object({
  code: z.string().nullable().describe('Null while joining is closed'),
  url: z.string().nullable(),
})
export type JoinCode = z.infer<typeof JoinCode>

export const TypedCode = z.strictObject({ code: z.string().trim().min(1).max(100) })

export const Joining = TypedCode.extend({
  class_id: Id.nullable().default(null).describe('Ignored for someone whom the course has placed before'),
})
export type Joining = z.infer<typeof Joining>

export const JoinPreview = Offered.extend({
  teachers: z.array(z.string()),
  classes: z.array(CourseClass).describe('Those that the caller may choose from'),
  is_member: z.boolean(),
})
export type JoinPreview = z.infer<typeof JoinPreview>

export const CourseRosterOptions = RosterOptions.extend({
  prefix: RosterOptions.shape.prefix.describe(
    'Goes before every username. A roster without usernames gets PREFIX001 and on, or student001',
  ),
})

export const CourseRosterOutcome = z
  .enum(['new', 'invited', 'returns', 'updated', 'unchanged'])
  .describe(
    "`invited`: the username is someone's already. `returns`: this course made the account, and removed it. `updated`: a student gets the file's name and class",
  )
export type CourseRosterOutcome = z.infer<typeof CourseRosterOutcome>

export const CourseRosterCounts = z.record(CourseRosterOutcome, Count)
export type CourseRosterCounts = z.infer<typeof CourseRosterCounts>

export const CourseRosterPreview = RosterPreview.pick({
  sheet: true,
  ignored_columns: true,
  given_passwords: true,
  fault_count: true,
  faults: true,
}).extend({
  counts: CourseRosterCounts,
  new_classes: z.array(z.string()),
  rows: z
    .array(
      z.object({ row: Count, outcome: CourseRosterOutcome, username: z.string(), name: z.string(), class: z.string() }),
    )
    .describe('The first hundred'),
})
export type CourseRosterPreview = z.infer<typeof CourseRosterPreview>

export const StudentSlip = Named.extend({ class: z.string(), password: z.string() })
export type StudentSlip = z.infer<typeof StudentSlip>

export const StudentSlips = z.object({
  login_url: z.string(),
  slips: z.array(StudentSlip).describe('By class and username. None for a student who has chosen their own password'),
})
export type StudentSlips = z.infer<typeof StudentSlips>
