import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, vi } from 'vitest'
import { runCli } from '../../test/harness/cli.ts'
import { allItems } from '../../test/harness/imports.ts'
import { follow, TARGET } from '../../test/harness/links.ts'
import { test } from '../../test/harness/server.ts'
import { tempDir } from '../../test/harness/temp-dir.ts'

function importer(server, content) {
  const path = join(tempDir(), 'links.csv')
  writeFileSync(path, content)
  return (...flags) => runCli(['links', 'import', path, '--json', ...flags], { env: server.env })
}

const becomes = (server, key, expected) =>
  vi.waitFor(async () => expect(await follow(server, key)).toBe(expected), { timeout: 20_000, interval: 250 })

test('links import works beside a running server, once its unknown domains are decided', async ({ server }) => {
  await server.signUp('ann')
  const run = importer(server, `Short link,Destination URL\nold.example.com/v.2,${TARGET}\nold.example.com/bad,nowhere`)
  expect(await follow(server, 'v.2')).toBe(404)

  const undecided = await run('--owner', 'ann')
  expect(undecided).toMatchObject({ status: 1, json: { imported: 0, skipped: [] } })
  expect(undecided.stderr).toContain('old.example.com (2 links)')

  const { status, json } = await run('--owner', 'ann', '--unknown-domains', 'default')
  expect(status).toBe(0)
  expect(json).toMatchObject({ imported: 1, skipped: [{ row: 3, reason: expect.stringContaining('whole URL') }] })
  await becomes(server, 'v.2', TARGET)

  expect((await runCli(['links', 'undo-import', json.id], { env: server.env })).status).toBe(0)
  await becomes(server, 'v.2', 404)
})

test('links import needs no server, and takes columns, dates and domains as flags', async ({ server }) => {
  const ann = await server.signUp('ann')
  await server.stop()
  const run = importer(
    server,
    `Kurz;Ziel;Datum;Notiz\na.example.com/x;${TARGET};01.02.2024 09:00;\nb.example.com/y;${TARGET};;`,
  )
  const { json, stderr } = await run(
    ...['--owner', 'ann', '--unknown-domains', 'register', '--domain', 'b.example.com=skip'],
    ...['--column', 'short_url=kurz', '--column', 'created_at=3', '--date-order', 'dmy', '--time-zone', 'Asia/Tokyo'],
  )
  expect(json).toMatchObject({ imported: 1, skipped: [{ row: 3, code: 'domain_skipped' }] })
  expect(stderr).toContain('Ziel (url), Datum (created_at), Notiz (left out)')
  await server.restart()
  expect(await allItems(await server.logIn(ann.username), '/links')).toMatchObject([
    { short_url: 'https://a.example.com/x', created_at: '2024-02-01T00:00:00.000Z' },
  ])
})

test('links import tells wrong usage from a failure', async ({ server }) => {
  const run = importer(server, `url\n${TARGET}`)
  expect((await run('--owner', 'ann', '--unknown-domains', 'guess')).status).toBe(2)
  expect(await run('--owner', 'nobody')).toMatchObject({ status: 1, stderr: expect.stringContaining('no user nobody') })
})
