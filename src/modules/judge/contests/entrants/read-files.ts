import { createHash } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import type { z } from 'zod'
import { decodeText } from '../../../../contracts/decode-text.ts'
import type { Refusal } from '../../../../contracts/errors.ts'
import { ENTRANT_IMPORT_LIMITS } from '../../../../contracts/judge/contests/entrant-limits.ts'
import { readCsv } from '../../../../platform/tabular/read-csv.ts'
import { foldName, type TableRow, unreadable } from '../../../../platform/tabular/table.ts'
import { readCount } from '../../../../platform/tabular/values.ts'
import { CLICS_ID } from '../../rosters/clics-accounts.ts'
import { ClicsGroup, ClicsOrganisation, ClicsTeam, explainFault } from './clics-files.ts'

export type Placed<Item> = Item & { place: string }

export interface ClicsFiles {
  groups: Placed<ClicsGroup>[]
  organisations: Placed<ClicsOrganisation>[]
  teams: Placed<ClicsTeam>[]
}
type Kind = keyof ClicsFiles

interface Raw {
  place: string
  data: unknown
}

const KINDS: [Kind, RegExp][] = [
  ['organisations', /organi[sz]ation/i],
  ['groups', /group/i],
  ['teams', /team/i],
]
const HEADINGS = ['teams', 'groups', 'fileversion', 'id', 'groupid', 'teamid', 'teamnumber']

export function faultAt(place: string, fault: string): Refusal {
  return unreadable('clics_file_invalid', `${place}: ${fault}`)
}

function tooMany(name: string): Refusal {
  return faultAt(name, `it has more than ${ENTRANT_IMPORT_LIMITS.items} entries. Import it in parts`)
}

function requireFew(name: string, count: number): void {
  if (count > ENTRANT_IMPORT_LIMITS.items) throw tooMany(name)
}

function itemsOfJson(name: string, text: string): Raw[] {
  let items: unknown[]
  try {
    items = [JSON.parse(text)].flat()
  } catch (error) {
    const { message } = error as Error
    const position = Number(/at position (\d+)/.exec(message)?.[1] ?? (/end of JSON/.test(message) ? text.length : -1))
    const place = position < 0 ? name : `${name}, line ${text.slice(0, position).split('\n').length}`
    throw faultAt(place, `the JSON is not valid or is cut short (${message.replace(/\s+/g, ' ')})`)
  }
  requireFew(name, items.length)
  return items.map((data, at) => ({ place: `${name}, entry ${at + 1}`, data }))
}

function rowsOfTsv(name: string, text: string): { place: string; cells: string[] }[] {
  // The version line, or a heading that a person has added. No row of data begins with one of these words.
  const rate = ([first = '']: string[]): number => (HEADINGS.includes(foldName(first)) ? 1 : -1)
  const rows: { place: string; cells: string[] }[] = []
  let hasHeading = false
  function take({ number, cells }: TableRow): void {
    const place = `${name}, row ${number}`
    if (cells.some((cell) => /\t.*\n|\n.*\t/s.test(cell))) throw faultAt(place, 'a quotation mark is not closed')
    if (rate(cells) < 0) requireFew(name, rows.push({ place, cells }))
    // What stands above the first heading is a title.
    else if (!hasHeading && rows.every((row) => !/^\d+$/.test(row.cells[0] ?? ''))) rows.length = 0
    hasHeading ||= rate(cells) > 0
  }
  const hinted = text.includes('\t') && !/^"?sep=/i.test(text) ? `sep=\t\n${text}` : text
  readCsv(hinted, rate, take, { rows: 3 * ENTRANT_IMPORT_LIMITS.items, refusal: tooMany(name) })
  return rows
}

/** Undoes a spreadsheet's formatting of a number, as in `24,314` or `12.0`. Leading zeros stay. */
function plainId(cell = ''): string {
  return /^\d+$/.test(cell) ? cell : String(readCount(cell) ?? cell)
}

/** teams.tsv names each team's institution in the team's own row, and only some files give it an id. */
function splitTeamRow(cells: string[]): { team: object; organisation: { id: string } | undefined } {
  const [id, icpc_id, group_id] = cells.slice(0, 3).map(plainId)
  const [name, formal_name = '', short = '', country, givenId = ''] = cells.slice(3)
  const digest = (): string =>
    `inst-${createHash('sha256')
      .update(foldName(formal_name || short))
      .digest('hex')
      .slice(0, 10)}`
  const organisation =
    formal_name || short
      ? {
          id: givenId.replace(/^(INST-(U-)?|null$)/i, '') || digest(),
          name: short || formal_name,
          formal_name,
          country,
        }
      : undefined
  return { team: { id, icpc_id, group_id, name, organization_id: organisation?.id }, organisation }
}

function check<Item extends { id: string }>(schema: z.ZodType<Item>, raws: Raw[]): Placed<Item>[] {
  const places = new Map<string, string>()
  return raws.map(({ place, data }) => {
    const parsed = schema.safeParse(data)
    if (!parsed.success) throw faultAt(place, explainFault(parsed.error))
    const { id } = parsed.data
    if (!CLICS_ID.test(id)) throw faultAt(place, `"${id}" is no id. Use ASCII letters, digits, "_", "." and "-"`)
    if (places.has(id)) throw faultAt(place, `the id ${id} is also that of ${places.get(id)}`)
    places.set(id, place)
    return { ...parsed.data, place }
  })
}

/** A file's name says what it holds, since a group and a team can look the same. Refuses at the first fault. */
export function readClicsFiles(files: { name: string; bytes: Uint8Array }[]): ClicsFiles {
  const raw: Record<Kind, Raw[]> = { groups: [], organisations: [], teams: [] }
  const institutions = new Map<string, Raw>()
  for (const { name, bytes } of files) {
    const [kind] = KINDS.find(([, pattern]) => pattern.test(name)) ?? []
    if (!kind) throw faultAt(name, 'name it teams.json, groups.json, organizations.json, teams.tsv or groups.tsv')
    if (raw[kind].length > 0) throw faultAt(name, `another file already holds the ${kind}`)
    const text = decodeText(bytes)
    if (text.includes('\0')) throw faultAt(name, 'this is not text. Save it as JSON or as tab-separated values')
    if (/^\s*[[{]/.test(text) || /\.json$/i.test(name) || kind === 'organisations') {
      raw[kind] = itemsOfJson(name, text)
    } else {
      raw[kind] = rowsOfTsv(name, text).map(({ place, cells }) => {
        if (kind === 'groups') return { place, data: { id: plainId(cells[0]), name: cells[1] } }
        const { team, organisation } = splitTeamRow(cells)
        if (organisation) institutions.set(organisation.id, { place, data: organisation })
        return { place, data: team }
      })
    }
    if (raw[kind].length === 0) throw faultAt(name, `it holds no ${kind}`)
  }
  const teams = check(ClicsTeam, raw.teams)
  const organisations = check(ClicsOrganisation, raw.organisations)
  for (const { id } of organisations) institutions.delete(id)
  return {
    groups: check(ClicsGroup, raw.groups),
    organisations: [...organisations, ...check(ClicsOrganisation, [...institutions.values()])],
    teams,
  }
}

/** Call it in a worker thread. */
export async function readClicsUploads(saved: { name: string; path: string }[]): Promise<ClicsFiles> {
  const load = async ({ name, path }: (typeof saved)[number]) => ({
    name: name.slice(-100),
    bytes: await readFile(path),
  })
  return readClicsFiles(await Promise.all(saved.map(load)))
}
