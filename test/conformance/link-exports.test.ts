import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { importLinks, linksByKey } from '../harness/imports.ts'
import { follow } from '../harness/links.ts'
import { conformancePath } from '../harness/needs.ts'
import { startTestServer } from '../harness/server.ts'

async function importSample(skip, name, domains) {
  const file = readFileSync(conformancePath(skip, 'links/exports', name))
  const server = await startTestServer({ TOKIBA_MODULES: 'links' })
  const ann = await server.signUp('ann')
  const done = await importLinks(server, ann, file, { domains })
  expect((await importLinks(server, ann, file, { domains })).counts.present).toBe(done.rows)
  return { server, done, links: await linksByKey(ann), source: JSON.parse(file) }
}

test("Kutt's own answer is imported with its keys, targets, dates and clicks", async ({ skip }) => {
  const moved = { '127.0.0.1:21010': { action: 'map' } }
  const { server, done, links, source } = await importSample(skip, 'kutt-3.2.3-links.json', moved)
  expect(done).toMatchObject({ preset: 'kutt', counts: { imported: source.data.length } })
  for (const { address, target, created_at, visit_count, expire_in } of source.data) {
    expect(links[address]).toMatchObject({ created_at, click_count: visit_count })
    expect(await follow(server, address)).toBe(expire_in ? 410 : new URL(target).href)
  }
  expect(links.exp1.expires_at).toBe('2020-01-01T00:00:00.000Z')
})

test("the example of Shlink's API is imported with its domains, tags and limits", async ({ skip }) => {
  const domains = { 's.test': { action: 'map' }, 'example.com': { action: 'register' } }
  const { done, links, source } = await importSample(skip, 'shlink-api-example.json', domains)
  expect(done).toMatchObject({
    preset: 'shlink',
    codes: ['1 changed rules_lost', '2 imported', '3 changed rules_lost'],
  })
  for (const { shortCode, longUrl, dateCreated, title, tags, meta, ...more } of source.shortUrls.data) {
    expect(links[shortCode]).toMatchObject({
      original_url: new URL(longUrl).href,
      title: title ?? '',
      tags,
      created_at: new Date(dateCreated).toISOString(),
      starts_at: meta.validSince && new Date(meta.validSince).toISOString(),
      max_clicks: meta.maxVisits,
      click_count: more.visitsSummary.nonBots,
      forward_query: more.forwardQuery,
    })
  }
  expect(links['12C18'].status).toBe('exhausted')
  expect(links['123bA'].domain).toBe('example.com')
})
