import type { ImportField } from '../../../contracts/links/import-fields.ts'
import { type Cell, streamCsv } from '../../../platform/tabular/write-csv.ts'
import type { LinksContext } from '../context.ts'
import { claimedHost } from '../domains/names.ts'
import type { ListFilter } from '../lists/store.ts'
import { walkLinks } from '../lists/walk.ts'
import { withStats } from '../manage/present.ts'

const COLUMNS = [
  'short_url',
  'domain',
  'short_key',
  'original_url',
  'title',
  'tags',
  'created_at',
  'click_count',
  'status',
  'is_active',
  'starts_at',
  'expires_at',
  'max_clicks',
  'used_clicks',
  'forward_query',
  'count_clicks',
  'force_preview',
  'is_alias',
  'has_password',
  'password_hash',
  'variants',
  'rules',
] as const satisfies (ImportField | 'original_url')[]

type Value = Cell | object[] | string[]
type Exported = Record<string, Value>

async function* exported(links: LinksContext, userId: string, filter: ListFilter): AsyncGenerator<Exported[]> {
  for await (const rows of walkLinks(links, filter)) {
    yield (await withStats(links, rows)).map((link, at) => {
      const row = rows[at]
      const all = {
        ...link,
        domain: claimedHost(row?.domain ?? ''),
        is_alias: row?.is_alias === 1,
        // A colleague may change a link's password, but may not take it away to guess at.
        password_hash: row?.owner_id === userId ? row.password_hash : null,
      }
      return Object.fromEntries(COLUMNS.map((name) => [name, all[name]]))
    })
  }
}

/** Tags are joined for a person to read, unless they would not split back into the same ones. */
function toCell(value: Value): Cell {
  if (!Array.isArray(value)) return value
  const isPlain = value.every((item) => typeof item === 'string' && !/^\[|;/.test(item))
  return isPlain ? value.join(', ') : JSON.stringify(value)
}

export function exportCsv(links: LinksContext, userId: string, filter: ListFilter): AsyncGenerator<string> {
  async function* batches(): AsyncGenerator<Cell[][]> {
    for await (const batch of exported(links, userId, filter))
      yield batch.map((link) => Object.values(link).map(toCell))
  }
  return streamCsv(COLUMNS, batches())
}

export async function* exportJson(links: LinksContext, userId: string, filter: ListFilter): AsyncGenerator<string> {
  let separator = '\n'
  yield '{"links": ['
  for await (const batch of exported(links, userId, filter)) {
    yield separator + batch.map((link) => JSON.stringify(link)).join(',\n')
    separator = ',\n'
  }
  yield '\n]}\n'
}
