import { Refusal } from '../../../contracts/errors.ts'
import type { ImportCounts, Remark } from '../../../contracts/links/transfer.ts'

const SHOWN_CHARACTERS = 100

const MESSAGES = {
  extra_cells: 'The row has more cells than the header. Put text that holds the delimiter in quotation marks',
  url_missing: 'The row has no target',
  date_ambiguous: 'The date can be read in more than one way. Choose the order of day and month',
  date_invalid: 'This is not a date',
  number_invalid: 'This is not a whole number that the field can hold',
  flag_invalid: 'This is neither yes nor no',
  list_invalid: 'This is not a list as Tokiba exports it',
  key_format: 'A short link cannot have this key',
  key_reserved: 'The server itself uses this path',
  key_not_alias: 'On the default domain, only an admin can import a key with more than letters, digits, "_" and "-"',
  key_taken: 'Another link has this key, or had it',
  key_differs: 'A link of yours has this key and another target. It stays as it is',
  already_present: 'This link is already there',
  domain_unknown: 'This domain is not one of yours',
  domain_skipped: 'This domain was left out',
  zone_assumed: 'The time names no zone, and was read as UTC',
  password_lost: 'Its password cannot be carried over, so the link is disabled',
  rules_lost: 'Its redirect rules cannot be carried over',
  title_cut: 'The title was too long, and is cut short',
  tag_dropped: 'This tag is too long or one too many, and is left out',
}
export type RemarkCode = keyof typeof MESSAGES

export function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ').replace(/\p{Surrogate}/gu, '\uFFFD')
}

export function shown(text: string): string {
  return oneLine(text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text)
}

export function remark(code: RemarkCode, field?: string, value?: string): Remark {
  return { code, message: MESSAGES[code], ...(field && { field }), ...(value && { value: shown(value) }) }
}

/** Why one row is skipped. It is thrown but is no Error, since a stack for each of a million rows would be slow. */
export class RowFault {
  readonly remark: Remark

  constructor(cause: Remark) {
    this.remark = cause
  }
}

export function fault(...what: Parameters<typeof remark>): RowFault {
  return new RowFault(remark(...what))
}

/** Throws whatever is not a fault of the row. */
export function remarkOn(error: unknown): Remark {
  if (error instanceof RowFault) return error.remark
  const [cause] = error instanceof Refusal ? (error.options.errors ?? []) : []
  if (!cause) throw error
  return { code: cause.code, field: cause.field, message: cause.message }
}

export function describeRemark({ field, value, message }: Remark): string {
  const subject = [field, value && JSON.stringify(value)].filter(Boolean).join(' ')
  return subject ? `${subject}: ${message}` : message
}

export function noCounts(): ImportCounts {
  return { imported: 0, changed: 0, present: 0, skipped: 0 }
}
