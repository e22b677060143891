import type { RosterFault } from '../../../contracts/judge/contests/accounts.ts'

/** One person, or one team that shares an account, as the file has it. What it does not say is empty. */
export interface RosterRow {
  number: number
  username: string
  name: string
  team: string
  organisation: string
  groups: string[]
  room: string
  seat: string
  password: string
  isUnofficial: boolean
  /** Only from a CLICS file. */
  clics?: { id: string; type: string; teamId: string }
}

export interface Roster {
  sheet: string | null
  ignoredColumns: string[]
  hasUsernames: boolean
  rows: RosterRow[]
  faults: RosterFault[]
}

const MAX_SHOWN_CHARACTERS = 60

const FAULTS: Record<RosterFault['code'], (value: string, number?: number) => string> = {
  no_name: () => 'there is no name, team or username',
  no_username: () => 'the username is missing',
  bad_username: (value) => `${value} is no username. Use 2 to 32 ASCII letters, digits, "_", "." or "-"`,
  bad_flag: (value) => `write yes or no under unofficial, not ${value}`,
  formula_error: (value) => `a formula gives ${value} instead of a value`,
  bad_id: (value) => `${value} is no id. Use ASCII letters, digits, "_", "." and "-"`,
  text_too_long: (value, limit) => `${value} has more than ${limit} characters`,
  short_password: (_, limit) => `the password has fewer than ${limit} characters. Have the passwords generated instead`,
  same_username: (value, row) => `the username ${value} is also in row ${row}`,
  same_name: (value, row) => `${value} is also in row ${row}. If they are two, add a column of usernames`,
  same_id: (value, row) => `the id ${value} is also in row ${row}`,
  same_seat: (value, row) => `the seat ${value} is also in row ${row}`,
  username_held: (value) => `the username ${value} is taken. Give a prefix, or remove an earlier contest's accounts`,
  id_held: (value) => `another account of this contest has the id ${value}`,
  team_differs: (value, row) => `${value} differs from row ${row}. A team has one organisation, room and seat`,
  team_too_large: (value, limit) => `the team ${value} has more members than the contest's team size, ${limit}`,
  team_held: (value) => `the name ${value} belongs to a team that registered by itself, or to several`,
  too_many_groups: (value, limit) => `${value} is in more than ${limit} groups`,
  too_many_passwords: (_, limit) => `one file may give ${limit} passwords. Split it, or have the passwords generated`,
  too_many_accounts: (_, limit) => `a contest has at most ${limit} accounts`,
  several_classes: (value) => `${value} names several classes. A student is in one`,
  too_many_classes: (_, limit) => `a course has at most ${limit} classes`,
  too_many_students: (_, limit) => `a course has at most ${limit} students, counting those who are invited`,
}

export function faultAt(row: number, code: RosterFault['code'], text = '', number?: number): RosterFault {
  const value = text.length > MAX_SHOWN_CHARACTERS ? `${[...text].slice(0, MAX_SHOWN_CHARACTERS).join('')}…` : text
  return { row, code, value, number, message: `Row ${row}: ${FAULTS[code](`"${value}"`, number)}` }
}

export function oneLine(text = ''): string {
  return text
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[\p{Cc}\p{Surrogate}\u00a0 ]+/gu, ' ')
    .normalize('NFC')
    .trim()
}
