import type { LinkStatus } from '../../../contracts/links/links.ts'
import type { Rule, Variant } from '../../../contracts/links/targets.ts'
import { DEFAULT_DOMAIN } from '../domains/names.ts'
import type { LinkRow } from '../tables.ts'

type Essentials = Pick<LinkRow, 'id' | 'short_key' | 'owner_id' | 'target' | 'created_at'>

export function newLinkRow(fields: Essentials & Partial<LinkRow>): LinkRow {
  return {
    domain: DEFAULT_DOMAIN,
    title: '',
    is_alias: 0,
    is_active: 1,
    forward_query: 0,
    counts_clicks: 1,
    forces_preview: 0,
    tags: '[]',
    variants: '[]',
    rules: '[]',
    password_hash: null,
    max_clicks: null,
    used_clicks: 0,
    imported_clicks: 0,
    import_id: null,
    taken_down_at: null,
    starts_at: null,
    expires_at: null,
    deleted_at: null,
    ...fields,
  }
}

export const tagsOf = (row: Pick<LinkRow, 'tags'>): string[] => JSON.parse(row.tags)
export const variantsOf = (row: Pick<LinkRow, 'variants'>): Variant[] => JSON.parse(row.variants)
export const rulesOf = (row: Pick<LinkRow, 'rules'>): Rule[] => JSON.parse(row.rules)

export const toStoredTags = (tags: string[]): string => JSON.stringify([...new Set(tags)])

/** The site's own link to one of its pages. Its target is a path, which survives a change of the public URL. */
export const isShare = ({ target }: Pick<LinkRow, 'target'>): boolean => target.startsWith('/')

/** Every URL that the link can lead to, its main one first. A share has none, so no check applies to it. */
export function targetsOf(row: Pick<LinkRow, 'target' | 'variants' | 'rules'>): string[] {
  if (isShare(row)) return []
  return [...new Set([row.target, ...[...variantsOf(row), ...rulesOf(row)].map(({ url }) => url)])]
}

export function statusOf(row: LinkRow, nowMs: number): LinkStatus {
  if (row.taken_down_at !== null) return 'taken_down'
  if (!row.is_active) return 'disabled'
  if (row.expires_at !== null && nowMs >= row.expires_at) return 'expired'
  if (row.max_clicks !== null && row.used_clicks >= row.max_clicks) return 'exhausted'
  return row.starts_at !== null && nowMs < row.starts_at ? 'scheduled' : 'active'
}
