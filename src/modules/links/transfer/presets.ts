import { IMPORT_FIELDS, type ImportField, type ImportPreset } from '../../../contracts/links/import-fields.ts'
import { foldName } from '../../../platform/tabular/table.ts'

export type Mapping = Partial<Record<ImportField, number | null>>

/** Folded names, the likeliest first. A column goes to the first field that asks for it. */
const SYNONYMS: Record<ImportField, string> = {
  url: 'originalurl longurl destinationurl destination targeturl target longlink originallink redirecturl redirectto long url 元のurl 元url 転送先 リンク先 link',
  short_url: 'shorturl shortlink shortenedurl bitlink 短縮url 短縮リンク short link url',
  short_key: 'shortkey shortcode keyword slashtag customalias alias slug key backhalf code キー エイリアス',
  domain: 'domain domainname domainfullname host ドメイン',
  title: 'title linktitle name description タイトル 名前',
  tags: 'tags tag labels タグ',
  created_at: 'createdat datecreated created creationdate createddate createdon timestamp date 作成日時 作成日',
  click_count:
    'clickcount visitssummarynonbots clicks totalclicks visits visitcount visitscount engagements totalengagements hits クリック数',
  expires_at:
    'expiresat metavaliduntil validuntil expirein expires expiry expirydate expiration expirationdate 有効期限',
  starts_at: 'startsat metavalidsince validsince validfrom startdate 開始日時',
  other_links: 'customlink customlinks custombitlinks',
  status: 'status 状態',
  is_active: 'isactive active enabled',
  is_disabled: 'isdisabled disabled banned',
  has_password: 'haspassword password passwordprotected パスワード',
  password_hash: 'passwordhash',
  max_clicks: 'maxclicks metamaxvisits maxvisits clicklimit',
  used_clicks: 'usedclicks',
  forward_query: 'forwardquery',
  count_clicks: 'countclicks',
  force_preview: 'forcepreview',
  is_alias: 'isalias',
  variants: 'variants',
  rules: 'rules',
  has_rules: 'hasredirectrules geo testvariants',
}

interface Preset {
  /** The file is this preset's if it has all the columns of one of these. */
  signs: string[]
  /** Names that mean something else, or nothing, in this product's files. */
  names?: Partial<Record<ImportField, string>>
  /** In which it writes times without saying so. */
  zone?: string
}

const PRESETS: Record<ImportPreset, Preset> = {
  // An empty domain means the default one, wherever the file is imported.
  tokiba: { signs: ['shortkey originalurl isalias'], names: { short_url: '' } },
  bitly: { signs: ['customlink', 'custombitlinks', 'bitlink', 'engagements'] },
  shlink: { signs: ['shortcode longurl'], names: { used_clicks: 'visitssummarytotal' } },
  yourls: { signs: ['keyword url', 'shorturl url timestamp'] },
  kutt: { signs: ['address target'], names: { short_key: 'address' }, zone: 'UTC' },
  dub: { signs: ['shortlink destinationurl', 'shortlink url key'] },
  rebrandly: { signs: ['slashtag'] },
  plain: { signs: [] },
}

const KNOWN_NAMES = new Set(Object.values(SYNONYMS).flatMap((names) => names.split(' ')))

/** The fields under which the products' APIs put their lists. */
export const JSON_WRAPPERS = ['shortUrls', 'data', 'links', 'items']

const isUrl = (cell: string): boolean => /^https?:\/\//i.test(cell)

export function rateHeader(cells: string[]): number {
  if (cells.some((cell) => /(^|[,;|\t]"?)https?:\/\//i.test(cell))) return -1
  return cells.filter((cell) => KNOWN_NAMES.has(foldName(cell))).length
}

export function presetOf(columns: string[]): ImportPreset {
  const names = columns.map(foldName)
  const fits = (sign: string): boolean => sign.split(' ').every((name) => names.includes(name))
  return (Object.keys(PRESETS) as ImportPreset[]).find((preset) => PRESETS[preset].signs.some(fits)) ?? 'plain'
}

export function zoneOf(preset: ImportPreset): string | undefined {
  return PRESETS[preset].zone
}

/** Where no name tells which column holds the targets, the only one that holds a URL does. */
export function suggestMapping(preset: ImportPreset, columns: string[], examples: string[]): Mapping {
  const free: (string | undefined)[] = columns.map(foldName)
  const mapping: Mapping = {}
  for (const field of IMPORT_FIELDS) {
    const names = (PRESETS[preset].names?.[field] ?? SYNONYMS[field]).split(' ').filter(Boolean)
    const at = names.map((name) => free.indexOf(name)).find((index) => index >= 0)
    if (at === undefined) continue
    mapping[field] = at
    free[at] = undefined
  }
  const [only, ...others] = examples.flatMap((cell, at) => (isUrl(cell) && free[at] !== undefined ? at : []))
  return mapping.url === undefined && only !== undefined && others.length === 0 ? { ...mapping, url: only } : mapping
}
