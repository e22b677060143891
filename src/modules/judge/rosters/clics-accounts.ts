import { parse as parseYaml, YAMLError } from 'yaml'
import { unreadable } from '../../../platform/tabular/table.ts'
import { oneLine, type Roster, type RosterRow } from './roster.ts'

export const CLICS_ID = /^\w[\w.-]*$/

type Fields = Partial<Record<'id' | 'username' | 'password' | 'type' | 'name' | 'team_id', unknown>>

function broken(detail: string): Error {
  return unreadable('accounts_file_unreadable', detail)
}

function textOf(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : ''
}

function rowOf(number: number, fields: Fields): RosterRow {
  const text = (name: keyof Fields): string => oneLine(textOf(fields[name]))
  return {
    ...{ number, username: text('username'), name: text('name'), password: textOf(fields.password) },
    ...{ team: '', organisation: '', groups: [], room: '', seat: '', isUnofficial: false },
    clics: {
      id: text('id') || text('username'),
      type: text('type').toLowerCase() || (text('team_id') && 'team'),
      teamId: text('team_id'),
    },
  }
}

/** Type, full name, username and password. A team's id is the number that its username ends with. */
function readTsv(text: string): RosterRow[] {
  return text.split('\n').flatMap((line, at) => {
    if (at === 0 || line.trim() === '') return []
    const [type = '', name, username, password] = line.split('\t').map((cell) => cell.trim())
    if (username === undefined) throw broken(`Line ${at + 1} needs a type, a name and a username, with tabs between`)
    const digits = type.toLowerCase() === 'team' ? /\d{1,30}$/.exec(username)?.[0] : undefined
    return rowOf(at + 1, { type, name, username, password, team_id: digits?.replace(/^0+(?=\d)/, '') })
  })
}

function parseList(text: string, isJson: boolean): unknown {
  try {
    if (isJson) return JSON.parse(text)
    // Every value stays text, so that `007` keeps its zeros. The check for repeated keys takes quadratic time.
    return parseYaml(text, { schema: 'failsafe', customTags: ['null'], uniqueKeys: false, logLevel: 'error' })
  } catch (error) {
    // A parser's own message would quote the file, passwords included.
    const position = Number(/position (\d+)/.exec((error as Error).message)?.[1] ?? Number.NaN)
    const jsonLine = position >= 0 ? text.slice(0, position).split('\n').length : undefined
    const line = error instanceof YAMLError ? error.linePos?.[0].line : jsonLine
    throw broken(`The ${isJson ? 'JSON' : 'YAML'} is not valid${line ? ` at line ${line}` : ', or is cut short'}`)
  }
}

function readList(text: string, isJson: boolean): RosterRow[] {
  const parsed = parseList(text, isJson)
  const list = Array.isArray(parsed) ? parsed : (parsed as { accounts?: unknown } | null)?.accounts
  if (!Array.isArray(list)) throw broken('The file must hold a list of accounts')
  return list.map((item, at) => {
    if (typeof item !== 'object' || item === null) throw broken(`Item ${at + 1} of the list is not an account`)
    return rowOf(at + 1, item)
  })
}

/** The accounts.json, accounts.yaml or accounts.tsv of CLICS. Undefined when the text is none of these. */
export function readClicsAccounts(text: string): Roster | undefined {
  const start = text.replace(/^(?:[ \t]*(?:#.*|---[ \t]*)?\n){1,100}/, '').slice(0, 200)
  let rows: RosterRow[]
  if (/^(accounts|file_version)\t\d+\s*\n/i.test(text)) rows = readTsv(text)
  else if (/^\s*(\[\s*[{\]]|\{\s*")/.test(start)) rows = readList(text, true)
  else if (/^\s*(-\s+\{?\s*["']?\w+["']?\s*:|accounts:\s*\n)/.test(start)) rows = readList(text, false)
  else return undefined
  return { sheet: null, ignoredColumns: [], hasUsernames: true, rows, faults: [] }
}
