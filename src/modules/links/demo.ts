import type { NewLink } from '../../contracts/links/links.ts'
import type { DemoCast } from '../site/index.ts'
import type { LinksContext } from './context.ts'
import { draftLink } from './manage/create.ts'
import { passwordColumnOf } from './manage/fields.ts'
import { insertLinks } from './manage/write.ts'

/** Their aliases are fixed, so the primary key keeps a second run from adding them again. */
const SAMPLES: NewLink[] = [
  {
    custom_alias: 'sample-campaign',
    url: 'https://example.org/?utm_medium=poster',
    title: 'Sample: forwards its query string and expires after a year',
    tags: ['campaign', 'print'],
    forward_query: true,
    expires_in_days: 365,
  },
  {
    custom_alias: 'サンプル',
    url: 'https://ja.wikipedia.org/wiki/二分探索',
    title: 'サンプル: 二分探索',
    tags: ['reading'],
  },
  {
    custom_alias: 'sample-http',
    url: 'https://www.rfc-editor.org/rfc/rfc9110.html#name-302-found',
    title: 'Sample: shows its target before going there',
    tags: ['reading'],
    force_preview: true,
  },
  {
    custom_alias: 'sample-split',
    url: 'https://example.org/',
    title: 'Sample: splits its visitors 70 to 30',
    tags: ['campaign'],
    variants: [
      { url: 'https://example.org/', weight: 70 },
      { url: 'https://example.net/', weight: 30 },
    ],
  },
  {
    custom_alias: 'sample-rules',
    url: 'https://en.wikipedia.org/wiki/URL_shortening',
    title: 'Sample: has other targets for Japanese readers and for phones',
    tags: ['reading'],
    rules: [
      { devices: [], languages: ['ja'], countries: [], url: 'https://ja.wikipedia.org/wiki/短縮URL' },
      { devices: ['mobile'], languages: [], countries: [], url: 'https://en.wikipedia.org/wiki/QR_code' },
    ],
  },
  {
    custom_alias: 'sample-locked',
    url: 'https://example.org/?for=members',
    title: 'Sample: its password is "sesame"',
    password: 'sesame',
  },
  {
    custom_alias: 'sample-tickets',
    url: 'https://example.org/?ticket',
    title: 'Sample: ends after 100 visits',
    tags: ['campaign'],
    max_clicks: 100,
  },
  {
    custom_alias: 'sample-paused',
    url: 'https://example.org/?utm_campaign=winter',
    title: 'Sample: disabled',
    tags: ['campaign'],
    is_active: false,
  },
]

export async function addSampleLinks(links: LinksContext, { admin, authors }: DemoCast): Promise<{ links: number }> {
  const owner = admin ?? authors[0]
  const rows = await Promise.all(
    SAMPLES.map(async (sample) => ({
      ...(await draftLink(links, owner, sample, [])),
      ...(await passwordColumnOf(sample)),
    })),
  )
  return { links: (await links.db.transaction((tx) => insertLinks(links, tx, rows))).length }
}
