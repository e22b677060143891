import { z } from 'zod'

const Id = z.number().int()
const MaybeId = Id.nullable().catch(null)
const Amount = z.number().catch(0)
const Flag = z.coerce.boolean().catch(false)
/** No database of ours takes a NUL. */
const Text = z
  .string()
  .catch('')
  .transform((text) => text.replaceAll('\0', ''))
const Line = Text.transform((text) => text.replace(/\p{Cc}+/gu, ' ').trim())
/** As it is stored, with no zone. */
const Time = Text

/** What is read of each table. Any other column is named in the report. */
export const ROWS = {
  user: z.object({
    ...{ id: Id, username: Line, password: Text, nickname: Line, authority: Line, status: Amount, statusEndsAt: Time },
    ...{ certifiedName: Line, grade: Line, college: Line, profession: Line, class: Line, createdAt: Time },
  }),
  tag: z.object({ id: Id, name: Line, parentId: MaybeId }),
  problem: z.object({
    ...{ id: Id, prefix: Line, logicId: Id, title: Line, content: Text, source: Line, difficulty: Amount },
    ...{ timeLimit: Amount, memoryLimit: Amount, cases: Amount, restricted: Flag, closed: Flag },
    ...{ createrId: MaybeId, spjId: MaybeId, createdAt: Time },
  }),
  problem_tags_tag: z.object({ problemId: Id, tagId: Id }),
  contest: z.object({
    ...{ id: Id, name: Line, description: Text, notification: Text, startTime: Time, endTime: Time, penalty: Amount },
    ...{ public: Flag, openForRegistration: Flag, scoreByPoint: Flag, enabledLanguageJSON: Text, createdAt: Time },
    ...{ freezeTime: Amount, freezeTimeAfterEnd: Amount, fullyFreeze: Flag },
  }),
  contest_problem: z.object({ contestId: Id, problemId: Id, label: Line, color: Line, weight: Amount }),
  contest_user: z.object({ contestId: Id, userId: Id, room: Line, seat: Line, wildcard: Flag }),
  course: z.object({
    ...{ id: Id, name: Line, teacher: Line, notification: Text, startTime: Time, endTime: Time },
    ...{ archived: Flag, scoreByPoint: Flag, enabledLanguageJSON: Text, createdAt: Time },
  }),
  course_problem: z.object({ courseId: Id, problemId: Id, weight: Amount }),
  course_user: z.object({ courseId: Id, userId: Id, courseClass: Line, bannedUntil: Time }),
  submission: z.object({
    ...{ id: Id, userId: Id, problemId: Id, language: MaybeId, time: MaybeId, memory: MaybeId, status: MaybeId },
    ...{ courseId: MaybeId, contestId: MaybeId, createdAt: Time },
  }),
  submission_misc: z.object({ submissionId: Id, judgeResult: Text, code: Text, compileErrorMsg: Text }),
}

export type Table = keyof typeof ROWS
export type Row<Name extends Table> = z.output<(typeof ROWS)[Name]>
export const TABLES = Object.keys(ROWS) as Table[]

/** A database may lack these. */
export const OPTIONAL_COLUMNS = ['user.statusEndsAt', 'contest.notification', 'contest.freezeTimeAfterEnd']

/** Derived here anew, or only bookkeeping. */
export const UNMISSED_COLUMNS = ['submits', 'accepts', 'rank', 'createdAt', 'updatedAt']
