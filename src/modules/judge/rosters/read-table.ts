import type { RosterField } from '../../../contracts/judge/contests/accounts.ts'
import { type TableRow, unreadable } from '../../../platform/tabular/table.ts'
import { isBlank, readFlag } from '../../../platform/tabular/values.ts'
import { findColumns, namesPeople } from './headings.ts'
import { faultAt, oneLine, type Roster, type RosterRow } from './roster.ts'

const EAST_ASIAN = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/u
const TOTAL = /^((grand )?total|合計|総計|計)\s*([:：]\s*)?\d*\s*[名人]?$/i
const FORMULA_ERROR = /^#(N\/A|NAME\?|(REF|VALUE|DIV\/0|NUM|NULL|SPILL|CALC)!)$/
const MAX_IGNORED_COLUMNS = 30

export function noHeadings(): Error {
  const example = 'Begin with a row such as "username,name,team,room,seat"'
  return unreadable('roster_no_headings', `No heading names a username, a name or a team. ${example}`)
}

/** `="007"` and `'007` are how people keep a spreadsheet from dropping the zeros. */
function asTyped(cell: string): string {
  return cell.replace(/^="(.*)"$|^'(\d+)$/, '$1$2')
}

export function rosterOfTable(headings: string[], table: TableRow[], sheet: string | null): Roster {
  const columns = findColumns(headings)
  if (!namesPeople(columns)) throw noHeadings()
  const faults: Roster['faults'] = []

  function rowOf({ number, cells }: TableRow): RosterRow {
    const text = (field: RosterField): string => asTyped(oneLine(cells[columns[field] ?? -1]))
    const optional = (field: RosterField): string => (/^(-+|[–—]|#?n\/a|なし)$/i.test(text(field)) ? '' : text(field))
    const names = [text('given_name'), text('family_name')]
    if (EAST_ASIAN.test(names.join(''))) names.reverse()
    const flag = text('unofficial')
    const isUnofficial = !isBlank(flag) && (/^[○〇◯]$/.test(flag) || readFlag(flag))
    if (isUnofficial === undefined) faults.push(faultAt(number, 'bad_flag', flag))
    const required = (['username', 'name', 'family_name', 'given_name', 'password'] as const).map(text)
    const others = (['team', 'organisation', 'group', 'room', 'seat'] as const).map(optional)
    const failed = [...required, ...others].find((cell) => FORMULA_ERROR.test(cell))
    if (failed) faults.push(faultAt(number, 'formula_error', failed))
    const groups = optional('group').split(/[;；]/)
    return {
      number,
      username: text('username').normalize('NFKC'),
      // Beside a surname, a column called "Name" holds the rest.
      name:
        columns.family_name !== undefined &&
        columns.given_name === undefined &&
        !text('name').includes(text('family_name'))
          ? `${text('name')} ${text('family_name')}`.trim()
          : text('name') || names.join(' ').trim(),
      team: optional('team'),
      organisation: optional('organisation'),
      groups: [...new Set(groups.map((group) => group.trim()).filter(Boolean))],
      room: optional('room').normalize('NFKC'),
      seat: optional('seat').normalize('NFKC'),
      password: asTyped(cells[columns.password ?? -1] ?? ''),
      isUnofficial: isUnofficial === true,
    }
  }

  const used = Object.values(columns)
  const data = TOTAL.test(table.at(-1)?.cells.find(Boolean) ?? '') ? table.slice(0, -1) : table
  const ignored = headings.filter((heading, at) => heading !== '' && !used.includes(at))
  return {
    sheet,
    ignoredColumns: ignored.slice(0, MAX_IGNORED_COLUMNS).map((heading) => oneLine(heading.slice(0, 100))),
    hasUsernames: columns.username !== undefined,
    // A row that is only numbered, as in a form with lines to spare, is empty.
    rows: data.filter(({ cells }) => used.some((at) => cells[at])).map(rowOf),
    faults,
  }
}
