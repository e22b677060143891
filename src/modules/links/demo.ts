import type { NewLink } from '../../contracts/links/links.ts'
import type { DemoCast } from '../site/index.ts'
import type { LinksContext } from './context.ts'
import { draftLink } from './manage/create.ts'
import { insertLinks } from './manage/write.ts'

/** Their aliases are fixed, so the primary key keeps a second run from adding them again. */
const SAMPLES: NewLink[] = [
  {
    custom_alias: 'sample-campaign',
    url: 'https://example.org/?utm_medium=poster',
    title: 'Sample: forwards its query string and expires after a year',
    forward_query: true,
    expires_in_days: 365,
  },
  { custom_alias: 'サンプル', url: 'https://ja.wikipedia.org/wiki/二分探索', title: 'サンプル: 二分探索' },
  {
    custom_alias: 'sample-http',
    url: 'https://www.rfc-editor.org/rfc/rfc9110.html#name-302-found',
    title: 'Sample: what a 302 redirect means',
  },
]

export async function addSampleLinks(links: LinksContext, { admin, authors }: DemoCast): Promise<{ links: number }> {
  const owner = admin ?? authors[0]
  const rows = await Promise.all(SAMPLES.map((sample) => draftLink(links, owner, sample, [])))
  return { links: (await links.db.transaction((tx) => insertLinks(links, tx, rows))).length }
}
