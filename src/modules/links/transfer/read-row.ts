import type { z } from 'zod'
import type { ImportField } from '../../../contracts/links/import-fields.ts'
import { MAX_TITLE_CHARACTERS } from '../../../contracts/links/links.ts'
import { MAX_TAGS, Tag } from '../../../contracts/links/tags.ts'
import { NewRules, NewVariants } from '../../../contracts/links/targets.ts'
import type { Remark } from '../../../contracts/links/transfer.ts'
import { type DateOptions, readDate } from '../../../platform/tabular/dates.ts'
import { isBlank, readCount, readFlag } from '../../../platform/tabular/values.ts'
import { toStoredTags } from '../manage/row.ts'
import type { LinkRow } from '../tables.ts'
import { type Cells, namesInJson } from './addresses.ts'
import { fault, oneLine, remark } from './remarks.ts'

/** Only the costs that this server uses itself: a file must not choose how long a visitor's attempt takes. */
const OWN_HASH = /^\$argon2id\$v=19\$m=19456,t=2,p=1\$[A-Za-z0-9+/]{21}[AQgw]\$[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]$/
const STOPPED =
  /^(disabled|inactive|deactivated|paused|deleted|banned|blocked|suspended|taken.down|false|no|off|無効|停止中?)$/i
const MAX_NAMED_TAGS = 100

export type LinkFields = Partial<LinkRow> & Pick<LinkRow, 'target'>

export interface RowRules {
  dates: DateOptions
  /** Returns the stored form, or throws. */
  checkUrl(input: string, field: string): string
}

function titleOf(cell: string, remarks: Remark[]): string {
  if (cell.length > MAX_TITLE_CHARACTERS) remarks.push(remark('title_cut', 'title'))
  return oneLine(cell.slice(0, MAX_TITLE_CHARACTERS).replace(/[\ud800-\udbff]$/u, '')).trim()
}

function tagsOf(cell: string, remarks: Remark[]): string {
  const names = namesInJson(cell)?.flatMap((name) => name.split(/[,|]/)) ?? cell.split(/[,|;]/)
  const tags = new Set<string>()
  let dropped: string | undefined
  for (const name of names.filter((each) => each.trim()).slice(0, MAX_NAMED_TAGS)) {
    const { data: tag } = Tag.safeParse(oneLine(name))
    if (tag && (tags.size < MAX_TAGS || tags.has(tag))) tags.add(tag)
    else dropped ??= name
  }
  if (dropped) remarks.push(remark('tag_dropped', 'tags', dropped))
  return toStoredTags([...tags])
}

function parseList<Item>(schema: z.ZodType<Item[]>, cell: string): Item[] | undefined {
  try {
    return schema.parse(JSON.parse(cell))
  } catch {
    return undefined
  }
}

/** Throws the row's first fault. What it had to change or assume goes into `remarks`. */
export function readFields(cell: Cells, { dates, checkUrl }: RowRules, remarks: Remark[]): LinkFields {
  function time(field: ImportField): number | null {
    if (isBlank(cell(field))) return null
    const date = readDate(cell(field), dates)
    if (typeof date === 'string') throw fault(`date_${date}`, field, cell(field))
    if (!date.hasZone && !dates.zone) remarks.push(remark('zone_assumed', field, cell(field)))
    return date.timeMs
  }

  function count(field: ImportField): number | null {
    const value = isBlank(cell(field)) ? null : readCount(cell(field))
    if (value === undefined) throw fault('number_invalid', field, cell(field))
    return value
  }

  function flag(field: ImportField, usual: boolean): 0 | 1 {
    const value = isBlank(cell(field)) ? usual : readFlag(cell(field))
    if (value === undefined) throw fault('flag_invalid', field, cell(field))
    return value ? 1 : 0
  }

  function targets<Item extends { url: string }>(field: ImportField, schema: z.ZodType<Item[]>): Item[] {
    const items = isBlank(cell(field)) || cell(field) === '[]' ? [] : parseList(schema, cell(field))
    if (!items) throw fault('list_invalid', field, cell(field))
    return items.map((item) => ({ ...item, url: checkUrl(item.url, field) }))
  }

  const isSet = (field: ImportField): boolean => !isBlank(cell(field)) && readFlag(cell(field)) !== false

  if (!cell('url')) throw fault('url_missing')
  const target = checkUrl(cell('url'), 'url')
  const [created_at, starts_at, expires_at] = [time('created_at'), time('starts_at'), time('expires_at')]
  const [clicks, max_clicks] = [count('click_count') ?? 0, count('max_clicks') || null]
  const password_hash = OWN_HASH.test(cell('password_hash')) ? cell('password_hash') : null
  const isPasswordLost = !password_hash && (isSet('has_password') || isSet('password_hash'))
  const isStopped = STOPPED.test(cell('status')) || (/^expired$/i.test(cell('status')) && expires_at === null)
  if (isPasswordLost) remarks.push(remark('password_lost'))
  if (isSet('has_rules')) remarks.push(remark('rules_lost'))
  const variants = targets('variants', NewVariants)

  return {
    target,
    title: titleOf(cell('title'), remarks),
    tags: tagsOf(cell('tags'), remarks),
    ...(created_at !== null && { created_at }),
    starts_at,
    expires_at,
    imported_clicks: clicks,
    max_clicks,
    used_clicks: max_clicks === null ? 0 : (count('used_clicks') ?? clicks),
    password_hash,
    is_active: isPasswordLost || isStopped || isSet('is_disabled') ? 0 : flag('is_active', true),
    is_alias: flag('is_alias', true),
    forward_query: flag('forward_query', false),
    counts_clicks: flag('count_clicks', true),
    forces_preview: flag('force_preview', false),
    variants: JSON.stringify(variants.map(({ id, url, weight }, at) => ({ id: id ?? `imported-${at}`, url, weight }))),
    rules: JSON.stringify(targets('rules', NewRules)),
  }
}
