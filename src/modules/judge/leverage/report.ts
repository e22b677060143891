import { ROWS, TABLES, type Table, UNMISSED_COLUMNS } from './schema.ts'
import type { Source } from './source.ts'

const REMARKS = {
  renamed: 'Accounts that have another name here',
  exact_name: "Accounts whose names differ from another's only by case or width, and must be typed exactly",
  suspended: 'Accounts that are suspended, since their status is not 0',
  no_password: 'Accounts that cannot log in, since their passwords are in neither known form',
  key_needed: 'Accounts that cannot log in until the import is run again with PASSWORD_HMAC_KEY set',
  no_tests: 'Problems that are hidden, since their tests cannot be read',
  no_checker: 'Problems that are hidden, and would be judged wrongly, until they are given a checker',
  problem_changed: 'Problems that arrive with a difference',
  contest_left: 'Contests that are not carried; their submissions arrive as practice',
  contest_changed: 'Contests that arrive with a difference',
  course_left: 'Courses that are not carried; their submissions arrive as practice',
  course_changed: 'Courses that arrive with a difference',
  no_teacher: 'Courses that only admins teach, since no one member of staff has the name of their teacher',
  orphan: 'Rows that are not carried, since what they belong to is missing',
  no_verdict: 'Submissions that are JE until they are rejudged, since Leverage had not judged them or marked them SC',
  no_source: 'Submissions whose source is missing',
  language: 'Submissions that cannot be rejudged, since their language is not built in',
  not_a_run: "Submissions that arrive as practice, being outside their contest's time, entrants or problems",
  not_a_try: "Submissions that earn no mark, being outside their course's time, students or problems",
} as const

export type RemarkCode = keyof typeof REMARKS

const ASSUMPTIONS = [
  'Time limits are milliseconds, memory limits are MiB, and a difficulty from 1 to 5 is doubled.',
  "A contest's penalty is minutes, and its freezeTime is the minutes before its end.",
  'The authorities sa, superadmin and admin become admins, and supervisor becomes a setter.',
  'Counters and rankings are not copied, but derived from the submissions.',
]

export interface LeverageReport {
  is_dry_run: boolean
  /** `added` is what this run brought, or would bring, of `carried`. */
  tables: { table: Table; rows: number; carried: number; added: number }[]
  remarks: { code: RemarkCode; text: string; items: string[] }[]
  /** Those that hold rows. */
  tables_left: { table: string; rows: number }[]
  columns_left: string[]
  assumptions: string[]
}

export interface Tally {
  rowsOf(table: Table): number
  carry(table: Table, isNew: boolean, count?: number): void
  remark(code: RemarkCode, item: string): void
  finish(): LeverageReport
}

export async function startTally(source: Source, isDryRun: boolean, zone: string): Promise<Tally> {
  const sizes = new Map<string, number>()
  for (const table of source.columns.keys()) sizes.set(table, await source.count(table))
  const tables = TABLES.map((table) => ({ table, rows: sizes.get(table) ?? 0, carried: 0, added: 0 }))
  const remarks = (Object.keys(REMARKS) as RemarkCode[]).map((code) => ({
    ...{ code, text: REMARKS[code] },
    items: [] as string[],
  }))
  const columnsLeft = (table: Table): string[] =>
    (source.columns.get(table) ?? [])
      .filter((column) => !(column in ROWS[table].shape) && !UNMISSED_COLUMNS.includes(column))
      .map((column) => `${table}.${column}`)

  return {
    rowsOf: (table) => sizes.get(table) ?? 0,
    carry(table, isNew, count = 1) {
      const counts = tables.find((each) => each.table === table)
      if (!counts) return
      counts.carried += count
      if (isNew) counts.added += count
    },
    remark: (code, item) => void remarks.find((each) => each.code === code)?.items.push(item),
    finish: () => ({
      is_dry_run: isDryRun,
      tables,
      remarks: remarks.filter(({ items }) => items.length > 0),
      tables_left: [...sizes].flatMap(([table, rows]) => (rows === 0 || table in ROWS ? [] : { table, rows })),
      columns_left: TABLES.flatMap(columnsLeft),
      assumptions: [`Leverage's times are in ${zone}.`, ...ASSUMPTIONS],
    }),
  }
}
