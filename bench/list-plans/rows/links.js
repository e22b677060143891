import { storedDomain } from '../../../dist/modules/links/domains/names.js'
import { newLinkRow } from '../../../dist/modules/links/manage/row.js'
import { DAY_MS } from '../../../dist/platform/clock.js'
import { at, id, MEMBER, NOW, user } from '../shape.js'

export const hostOf = (number) => `site${number}.example.org`

export function* linkRows({ count, ownerOf }) {
  const domainOf = (n) => storedDomain(hostOf(n), user(ownerOf(n)))
  const address = (n) => ({ short_key: `key-${n}`, domain: n % 30 === 0 ? domainOf(0) : '' })
  /** The last tenth of the links was taken down. */
  const firstDown = 9 * count

  yield [
    'link_domains',
    (n) => ({
      ...{ id: id('domain', n), domain: domainOf(n), host: hostOf(n), verified_host: hostOf(n) },
      ...{ owner_id: user(ownerOf(n)), created_at: at(n) },
    }),
  ]
  yield [
    'links',
    (n) =>
      newLinkRow({
        ...{ id: id('link', n), ...address(n), owner_id: n % 10 === 0 ? MEMBER : user(n % count), created_at: at(n) },
        ...{ target: `https://example.org/articles/${n}`, title: `Article ${n}` },
        tags: JSON.stringify([`tag${n % count}`, ...(n % 3 === 0 ? ['print'] : [])]),
        taken_down_at: n >= firstDown ? at(n) : null,
      }),
    10 * count,
  ]
  yield [
    'link_take_downs',
    (n) => ({
      ...{ id: id('take-down', n), link_id: id('link', firstDown + n), ...address(firstDown + n) },
      ...{ cause: 'admin', reason: 'Spam', confirmed_at: NOW },
    }),
  ]
  yield ['link_blocked_hosts', (n) => ({ host: `spam${n}.example`, reason: 'Spam', created_at: at(n) })]
  yield ['link_plans', (n) => ({ user_id: user(n), plan: 'pro' })]
  yield [
    'link_imports',
    (n) => ({
      ...{ id: id('import', n), owner_id: user(ownerOf(n)), file_name: 'links.csv', preset: 'plain', state: 'done' },
      ...{ column_names: '[]', created_at: at(n), kept_until: NOW + DAY_MS, is_kept: 1 },
    }),
  ]
  yield [
    'link_import_slices',
    (n) => ({
      ...{ import_id: id('import', ownerOf(n)), position: n, imported: 5 },
      report: JSON.stringify(
        [1, 2, 3, 4, 5].map((row) => ({ row: 5 * n + row, outcome: 'imported', link: '', url: '', remarks: [] })),
      ),
    }),
  ]
}
