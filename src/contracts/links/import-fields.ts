/** What a column of an imported file can stand for. */
export const IMPORT_FIELDS = [
  'url',
  'short_url',
  'short_key',
  'domain',
  'title',
  'tags',
  'created_at',
  'click_count',
  'expires_at',
  'starts_at',
  'other_links',
  'status',
  'is_active',
  'is_disabled',
  'has_password',
  'password_hash',
  'max_clicks',
  'used_clicks',
  'forward_query',
  'count_clicks',
  'force_preview',
  'is_alias',
  'variants',
  'rules',
  'has_rules',
] as const
export type ImportField = (typeof IMPORT_FIELDS)[number]

export const IMPORT_PRESETS = ['tokiba', 'bitly', 'shlink', 'yourls', 'kutt', 'dub', 'rebrandly', 'plain'] as const
export type ImportPreset = (typeof IMPORT_PRESETS)[number]

export const IMPORT_OUTCOMES = ['imported', 'changed', 'present', 'skipped'] as const
export type ImportOutcome = (typeof IMPORT_OUTCOMES)[number]

export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const

export const IMPORT_LIMITS = {
  operator: { bytes: 128 * 1024 ** 2, rows: 1_000_000 },
  member: { bytes: 16 * 1024 ** 2, rows: 50_000 },
}
