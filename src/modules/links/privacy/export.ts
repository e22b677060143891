import { idOf, walkSlices } from '../../../platform/db/walk.ts'
import type { ZipEntry } from '../../../platform/zip-stream.ts'
import type { User } from '../../accounts/index.ts'
import { jsonFile, listFile } from '../../site/index.ts'
import type { LinksContext } from '../context.ts'
import { findDomains } from '../domains/store.ts'
import type { DomainTables } from '../domains/tables.ts'
import { walkLinks } from '../lists/walk.ts'
import { withStats } from '../manage/present.ts'
import { type OwnerTables, selectImports } from './store.ts'

const MAX_DOMAINS = 1000

/** Clicks are only counted: the rest is about the visitors. */
export function exportLinksData(links: LinksContext, user: User): ZipEntry[] {
  const db = links.db.tables<OwnerTables>().primary
  return [
    listFile(
      'links.json',
      () => walkLinks(links, { listId: user.id }),
      (rows) => withStats(links, rows),
    ),
    jsonFile('domains.json', async () =>
      (await findDomains(links.db.tables<DomainTables>().primary, { ownerId: user.id, limit: MAX_DOMAINS })).map(
        ({ host, verified_host, root_url, not_found_url, created_at }) => ({
          host,
          is_verified: verified_host !== null,
          root_url,
          not_found_url,
          created_at,
        }),
      ),
    ),
    listFile('imports.json', () => walkSlices((after) => selectImports(db, user.id, after), idOf)),
  ]
}
