import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { allItems, importLinks, linksByKey, numberedCsv, undoImport, upload } from '../../../../test/harness/imports.ts'
import { pass, useBlockList } from '../../../../test/harness/link-safety.ts'
import { follow, keysListed, setColumns, shorten, TARGET } from '../../../../test/harness/links.ts'
import { test } from '../../../../test/harness/server.ts'
import { IMPORT_LIMITS } from '../../../contracts/links/import-fields.ts'
import { DAY_MS, MINUTE_MS } from '../../../platform/clock.ts'

const draftOf = async (server, person, file) =>
  `/link-imports/${expectStatus(await upload(server, person, file), 201).id}`

test('an import keeps an emoji title, reports a bad row and imports the rest', async ({ server }) => {
  const ann = await server.signUp('ann')
  const file = `key,url,title\nparty,${TARGET},🎉 Launch 👩‍💻\nbroken,not a url,\ngood,${TARGET},Plain`
  const { id, codes } = await importLinks(server, ann, file)
  expect(codes).toEqual(['2 imported', '3 skipped url_format', '4 imported'])
  expect((await linksByKey(ann)).party.title).toBe('🎉 Launch 👩‍💻')
  expect([await follow(server, 'good'), await follow(server, 'broken')]).toEqual([TARGET, 404])
  expect(await allItems(ann, `/link-imports/${id}/rows?outcome=skipped`)).toMatchObject([{ row: 3, url: 'not a url' }])
  expect((await ann.get(`/link-imports/${id}/report.csv`)).body).toMatch(/^3,skipped,broken,not a url,"url: Give/m)
})

test('each bad row is skipped for its own reason, and no link is overwritten', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  await shorten(ben, { custom_alias: 'bens' })
  await shorten(ann, { custom_alias: 'gone' })
  await ann.delete('/links/gone')
  const other = 'https://example.org/other'
  const rows = [
    [`a,${TARGET}`, 'imported'],
    [`a,${other}`, 'skipped key_differs'],
    [`bens,${other}`, 'skipped key_taken'],
    [`gone,${TARGET}`, 'skipped key_taken'],
    [`healthz,${TARGET}`, 'skipped key_reserved'],
    [`....,${TARGET}`, 'skipped key_format'],
    [`nul\0,${TARGET}`, 'skipped key_format'],
    [`bens.,${other}`, 'skipped key_not_alias'],
    ['script,javascript:alert(1)', 'skipped url_scheme'],
    [`loop,${server.app.platform.publicUrl()}/bens`, 'skipped url_loop'],
    [`long,${TARGET}?${'x'.repeat(8200)}`, 'skipped url_too_long'],
    ['empty,', 'skipped url_missing'],
    [`count,${TARGET},many`, 'skipped number_invalid'],
    [`wide,${TARGET},1,title,more`, 'skipped extra_cells'],
    [`wordy,${TARGET},1,a\0${'😀'.repeat(150)}`, 'changed title_cut'],
  ]
  const { codes } = await importLinks(server, ann, ['key,url,clicks,title', ...rows.map(([row]) => row)].join('\n'))
  expect(codes).toEqual(rows.map(([, outcome], at) => `${at + 2} ${outcome}`))
  expect([await follow(server, 'a'), await follow(server, 'bens')]).toEqual([TARGET, TARGET])
})

test('a preview changes nothing, and follows a corrected mapping', async ({ server }) => {
  const ann = await server.signUp('ann')
  const path = await draftOf(server, ann, `Kürzel;Ziel;Quelle\nabcd;${TARGET};https://example.org/source`)
  expect((await ann.post(`${path}/start`, {})).body.errors).toMatchObject([{ code: 'import_no_url' }])
  const choices = { mapping: { short_key: 0, url: 1 } }
  const preview = expectStatus(await ann.post(`${path}/preview`, choices), 200)
  expect(preview).toMatchObject({ counts: { imported: 1 }, sample: [{ row: 2, url: TARGET }] })
  expect(await follow(server, 'abcd')).toBe(404)

  const starts = await Promise.all([1, 2].map(() => ann.post(`${path}/start`, choices)))
  expect(starts.map(({ status }) => status).toSorted()).toEqual([200, 409])
  await server.drain()
  expect(await follow(server, 'abcd')).toBe(TARGET)
})

test('each unknown domain is registered, mapped or skipped, before its DNS has moved', async ({ server }) => {
  const ann = await server.signUp('ann')
  expectStatus(await ann.post('/link-domains', { host: 'mine.example.com' }), 201)
  const hosts = ['keep', 'move', 'home', 'drop'].map((name) => `${name}.example.com`)
  const file = ['short link,url', ...[...hosts, 'mine.example.com'].map((host) => `${host}/${host[1]},${TARGET}`)]
  const path = await draftOf(server, ann, file.join('\n'))
  const refused = expectStatus(await ann.post(`${path}/start`, {}), 422)
  expect(refused.errors.map(({ field }) => field)).toEqual(hosts.map((host) => `domains.${host}`))

  const done = await importLinks(server, ann, file.join('\n'), {
    domains: {
      'keep.example.com': { action: 'register' },
      'move.example.com': { action: 'map', to: 'mine.example.com' },
      'home.example.com': { action: 'map' },
      'drop.example.com': { action: 'skip' },
    },
  })
  expect(done.registered).toEqual(['keep.example.com'])
  expect(done.codes).toContain('5 skipped domain_skipped')
  expect((await allItems(ann, '/links')).map((link) => link.short_url).toSorted()).toEqual([
    `${server.app.platform.publicUrl()}/o`,
    'https://keep.example.com/e',
    'https://mine.example.com/i',
    'https://mine.example.com/o',
  ])
  expect((await allItems(ann, '/link-domains')).map((domain) => domain.is_verified)).toEqual([false, false])
})

test("nobody imports onto another account's domain", async ({ server }) => {
  const [admin, ben] = [await server.signUp('ann', 'admin'), await server.signUp('ben')]
  const { id } = expectStatus(await admin.post('/link-domains', { host: 'go.example.com' }), 201)
  expectStatus(await admin.patch(`/admin/link-domains/${id}`, { is_verified: true }), 200)
  const path = await draftOf(server, ben, `short link,url\ngo.example.com/sale,${TARGET}`)
  for (const [choice, code] of [
    [undefined, 'import_undecided'],
    [{ action: 'register' }, 'import_not_registered'],
    [{ action: 'map', to: 'go.example.com' }, 'unknown_domain'],
  ]) {
    const reply = await ben.post(`${path}/start`, { domains: { 'go.example.com': choice } })
    expect(reply.body.errors).toMatchObject([{ code }])
  }
})

test('a former colleague can neither go on importing onto a domain nor undo its links', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann', 'admin'), await server.signUp('ben')]
  const { id } = expectStatus(await ann.post('/link-domains', { host: 'go.example.com' }), 201)
  await ann.patch(`/admin/link-domains/${id}`, { is_verified: true })
  await ann.put(`/link-domains/${id}/colleagues/ben`)
  const done = await importLinks(server, ben, numberedCsv(1, 'go.example.com/early-'))
  await server.stopJobs()
  const late = await draftOf(server, ben, numberedCsv(1, 'go.example.com/late-'))
  expectStatus(await ben.post(`${late}/start`, {}), 200)
  await ann.delete(`/link-domains/${id}/colleagues/ben`)
  await server.restart()
  await undoImport(server, ben, done)
  expect(await keysListed(ann, { domain: 'go.example.com' })).toEqual(['early-0'])
  expect(await allItems(ben, `${late}/rows`)).toMatchObject([{ remarks: [{ code: 'domain_unknown' }] }])
})

test("an admin's import passes the block list too, and undoing keeps a take-down", async ({ server }) => {
  await useBlockList(server, 'bad.example.com')
  const ann = await server.signUp('ann', 'admin')
  const done = await importLinks(server, ann, `key,url\nlisted,https://www.bad.example.com/\nfraud,${TARGET}`)
  expect(done.codes).toEqual(['2 skipped url_refused', '3 imported'])
  await setColumns(server, 'fraud', { taken_down_at: server.clock.now() })
  await undoImport(server, ann, done)
  expect((await importLinks(server, ann, `key,url\nfraud,${TARGET}`)).counts.imported).toBe(0)
})

test('an import is outside the creation limits, and importing twice adds nothing', async ({ server }) => {
  const ann = await server.signUp('ann')
  const file = `${numberedCsv(250)}\n,https://example.org/keyless`
  expect((await importLinks(server, ann, file)).counts).toMatchObject({ imported: 251 })
  const again = await importLinks(server, ann, file)
  expect(again.counts).toEqual({ imported: 0, changed: 0, present: 251, skipped: 0 })
  expect(again.codes).toEqual(Array.from({ length: 251 }, (_, n) => `${n + 2} present already_present`))
  await undoImport(server, ann, again)
  await shorten(ann)
  expect(await keysListed(ann, { limit: 100 })).toHaveLength(252)
})

test("a member's imports have a total, which undoing gives back", async ({ server }) => {
  const ann = await server.signUp('ann')
  const first = await importLinks(server, ann, numberedCsv(1))
  const imported = IMPORT_LIMITS.member.rows - 1
  await server.app.platform.db.transaction((tx) => tx.updateTable('link_imports').set({ imported }).execute())
  const path = await draftOf(server, ann, numberedCsv(2, 'more-'))
  expect((await ann.post(`${path}/start`, {})).body.errors).toMatchObject([{ code: 'import_quota' }])
  await undoImport(server, ann, first)
  expectStatus(await ann.post(`${path}/start`, {}), 200)
})

test('undoing an import frees its keys, and leaves other links alone', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  await shorten(ann, { custom_alias: 'key-0', url: 'https://example.org/0' })
  const done = await importLinks(server, ann, numberedCsv(150))
  expect(await follow(server, 'key-1')).toBe('https://example.org/1')
  await server.flushClicks()
  await ann.delete('/links/key-149')
  await undoImport(server, ann, done)

  expect(await keysListed(ann)).toEqual(['key-0'])
  expect(await follow(server, 'key-1')).toBe(404)
  for (const custom_alias of ['key-1', 'key-149']) await shorten(ben, { custom_alias })
  expect((await ben.get('/stats/key-1')).body.click_count).toBe(0)
  expect((await ann.post(`/link-imports/${done.id}/undo`)).status).toBe(409)
  expect(await follow(server, 'key-1')).toBe(TARGET)
})

test('an import goes on after a restart, and one that is undone before it ends leaves nothing', async ({ server }) => {
  const ann = await server.signUp('ann', 'admin')
  await server.stopJobs()
  const [kept, stopped] = [
    await draftOf(server, ann, numberedCsv(150)),
    await draftOf(server, ann, numberedCsv(150, 'no-')),
  ]
  for (const path of [`${kept}/start`, `${stopped}/start`, `${stopped}/undo`])
    expectStatus(await ann.post(path, {}), 200)
  await server.restart()
  await server.drain()
  expect((await ann.get(kept)).body).toMatchObject({ state: 'done', progress: 1, counts: { imported: 150 } })
  expect((await ann.get(stopped)).body.state).toBe('undone')
  expect(await keysListed(ann, { limit: 100 })).toHaveLength(150)
})

test('after 30 days the file and the report are gone, and the links stay', async ({ server }) => {
  const first = await server.signUp('ann')
  const { id } = await importLinks(server, first, numberedCsv(1))
  await draftOf(server, first, numberedCsv(2))
  await server.clock.advance(31 * DAY_MS)
  await server.drain()
  const ann = await server.logIn('ann')
  expect(await allItems(ann, '/link-imports')).toMatchObject([{ id, is_kept: false }])
  expect(await allItems(ann, `/link-imports/${id}/rows`)).toEqual([])
  expect((await ann.post(`/link-imports/${id}/undo`)).status).toBe(409)
  expect(await follow(server, 'key-0')).toBe('https://example.org/0')
})

test('an override of 0 refuses an import, and it or a suspension stops one that is under way', async ({ server }) => {
  const [ann, ben, admin] = [
    await server.signUp('ann'),
    await server.signUp('ben'),
    await server.signUp('eve', 'admin'),
  ]
  await server.stopJobs()
  for (const person of [ann, ben])
    expectStatus(await person.post(`${await draftOf(server, person, numberedCsv(1, person.username))}/start`, {}), 200)
  expectStatus(await admin.put(`/admin/link-plans/${ann.id}`, { plan: 'free', override_per_hour: 0 }), 200)
  expectStatus(await admin.patch(`/admin/users/${ben.id}`, { is_suspended: true }), 200)
  await server.restart()
  await server.drain()
  expect([await follow(server, 'ann0'), await follow(server, 'ben0')]).toEqual([404, 404])
  expect(await allItems(ann, '/link-imports')).toMatchObject([{ state: 'failed' }])
  expect((await ann.post(`${await draftOf(server, ann, numberedCsv(1))}/start`, {})).status).toBe(403)
})

test('an import refuses a loop through a domain whose DNS has not moved', async ({ server }) => {
  const ann = await server.signUp('ann')
  expectStatus(await ann.post('/link-domains', { host: 'go.example.com' }), 201)
  const { codes } = await importLinks(server, ann, 'short link,url\ngo.example.com/a,https://go.example.com/a')
  expect(codes).toEqual(['2 skipped url_loop'])
})

test('removing a domain spares old links that are imported after it is added again', async ({ server }) => {
  const ann = await server.signUp('ann')
  const add = async () => expectStatus(await ann.post('/link-domains', { host: 'go.example.com' }), 201)
  const { id } = await add()
  await shorten(ann, { domain: 'go.example.com' })
  await server.stopJobs()
  expectStatus(await ann.delete(`/link-domains/${id}?with_links=true`), 204)
  await add()
  const path = join(server.dataDir, 'old.csv')
  await writeFile(path, `short link,url,created\ngo.example.com/old,${TARGET},2020-01-01T00:00:00Z`)
  const ignore = () => {}
  const choices = { domains: {}, columns: {}, onColumns: ignore, onProgress: ignore }
  await server.app.modules.links.transfer.importFile({ ...choices, path, owner: ann })
  await server.restart()
  await server.drain()
  expect(await keysListed(ann)).toEqual(['old'])
})

test('a taken-down link keeps its clicks when its import is undone', async ({ server }) => {
  const ann = await server.signUp('ann')
  const done = await importLinks(server, ann, numberedCsv(2))
  for (const key of ['key-0', 'key-1']) await follow(server, key)
  await server.flushClicks()
  await setColumns(server, 'key-0', { taken_down_at: server.clock.now() })
  await undoImport(server, ann, done)
  await pass(server, 2 * MINUTE_MS)
  const totals = server.app.platform.sideDb('clicks').primary.selectFrom('click_totals').select('short_key')
  expect(await totals.execute()).toEqual([{ short_key: 'key-0' }])
})
