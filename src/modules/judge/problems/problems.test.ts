import { readdirSync } from 'node:fs'
import { describe, expect } from 'vitest'
import { importProblem, slugsFor } from '../../../../test/harness/judge.ts'
import { DOUBLING, inFolder, writeFiles, writePackage, zipFolder } from '../../../../test/harness/packages.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { tempDir } from '../../../../test/harness/temp-dir.ts'
import { packagePath } from '../../../platform/package.ts'
import { MAX_SHOWN_SAMPLE_BYTES } from './stored-task.ts'

describe('reading', () => {
  test('a problem shows its limits, statement, samples and credit, by id or slug, and no secret test', async ({
    server,
  }) => {
    const { id } = await importProblem(server, {
      'problem.yaml': `${DOUBLING['problem.yaml']}credits: Ann Author\nsource: A contest\nlicense: cc0\n`,
      'data/secret/2.in': '987654321\n',
    })
    const { body } = await server.guest.get(`/problems/${id}`)
    expect(body).toMatchObject({
      id,
      slug: 'doubling',
      title: 'Doubling',
      submission_count: 0,
      accepted_count: 0,
      version: 1,
      time_limit_ms: 1000,
      memory_limit_kb: 256 * 1024,
      test_count: 3,
      samples: [{ number: 1, input: '2\n', answer: '4\n', is_input_cut: false }],
      credit: { author: 'Ann Author', source: 'A contest', license: 'cc0' },
      can_manage: false,
    })
    expect(body.statements[0].html).toContain('<span class="math">2n</span>')
    expect(JSON.stringify(body)).not.toMatch(/987654321|secret\/|judge\/[0-9a-f]{64}/)
    expect((await server.guest.get('/problems/doubling')).body).toEqual(body)
    expect((await server.guest.get('/problems/doubling/samples/2/input')).status).toBe(404)
  })

  test('a long sample is cut between characters, and can be downloaded whole', async ({ server }) => {
    const input = `${'あ'.repeat(MAX_SHOWN_SAMPLE_BYTES)}\n`
    await importProblem(server, { 'data/sample/1.in': input })
    const [sample] = (await server.guest.get('/problems/doubling')).body.samples
    expect(sample).toMatchObject({ is_input_cut: true, is_answer_cut: false })
    expect(sample.input).toBe('あ'.repeat(Math.floor(MAX_SHOWN_SAMPLE_BYTES / 3)))
    expect((await server.guest.get('/problems/doubling/samples/1/input')).body).toBe(input)
  })

  test('images and PDF statements are served as inert files, and a solution is not among them', async ({ server }) => {
    const admin = await server.signUp('ann', 'admin')
    const svg = '<svg xmlns="http://www.w3.org/2000/svg"/>'
    await importProblem(server, {
      'statement/problem.en.md': '![A figure](図.svg)',
      'statement/図.svg': svg,
      'statement/problem.ja.pdf': '%PDF-1.4\n',
    })
    const other = await importProblem(server, {}, { name: 'other' })
    const [english, japanese] = (await server.guest.get('/problems/doubling')).body.statements
    const imageUrl = /src="([^"]+)"/.exec(english.html)[1]
    const image = await server.guest.get(`/${imageUrl}`)
    expect(image.body).toBe(svg)
    expect(image.headers.get('content-security-policy')).toContain('sandbox')
    expect((await server.guest.get(`/${japanese.pdf_url}`)).headers.get('content-type')).toBe('application/pdf')

    const [solution] = (await admin.get('/problems/doubling/solutions')).body.items
    expect((await server.guest.get(`/problems/doubling/files/${solution.id}`)).status).toBe(404)
    expect((await server.guest.get(`/problems/${other.id}/files/${imageUrl.split('/').at(-1)}`)).status).toBe(404)
  })

  test('the list is paged, and searched by slug and by title in any language and width', async ({ server }) => {
    for (const [name, title] of Object.entries({ a: '{en: Apples, ja: りんごの数}', b: '100% Juice', c: 'Cherries' })) {
      const yaml = `problem_format_version: 2025-09\nname: ${title}\n`
      await importProblem(server, { 'problem.yaml': yaml, 'statement/problem.ja.md': '文' }, { name: `fruit-${name}` })
    }
    const first = (await server.guest.get('/problems?limit=2')).body
    expect(first.items.map(({ slug }) => slug)).toEqual(['fruit-a', 'fruit-b'])
    expect(await slugsFor(server.guest, `?cursor=${first.next_cursor}`)).toEqual(['fruit-c'])
    const search = (q) => slugsFor(server.guest, `?${new URLSearchParams({ q })}`)
    expect(await search('りんご')).toEqual(['fruit-a'])
    expect(await search('ＣＨＥＲ')).toEqual(['fruit-c'])
    expect(await search('%')).toEqual(['fruit-b'])
    expect(await search('fruit-b')).toEqual(['fruit-b'])
  })
})

describe('importing', () => {
  test('the same package, as a folder or a zip and however often at once, is one problem', async ({ server }) => {
    const folder = writePackage()
    const paths = [folder, folder, await zipFolder(folder, { top: 'doubling' })]
    const results = await Promise.all(
      paths.map((path, n) => server.apps[n % server.apps.length].modules.judge.importPackage(path, 'public')),
    )
    const problems = results.flatMap((result) => result.problems)
    expect(new Set(problems.map(({ id }) => id)).size).toBe(1)
    expect(problems.filter(({ is_new }) => is_new)).toHaveLength(1)
    expect(await slugsFor(server.guest)).toEqual(['doubling'])
  })

  test('another package with a taken slug gets a new one, and the first is untouched', async ({ server }) => {
    await importProblem(server)
    const before = (await server.guest.get('/problems/doubling')).body
    const slugs = []
    for (let n = 0; n < 21; n++) slugs.push((await importProblem(server, { 'data/secret/2.in': `${n}\n` })).slug)
    expect(slugs.slice(0, 2)).toEqual(['doubling-2', 'doubling-3'])
    expect(new Set(slugs).size).toBe(21)
    expect((await server.guest.get('/problems/doubling')).body).toEqual(before)
    expect(await importProblem(server, { 'data/secret/2.in': '1\n' })).toMatchObject({
      slug: 'doubling-3',
      is_new: false,
    })
  })

  test('different packages that race for one slug each get their own', async ({ server }) => {
    const problems = await Promise.all(
      Array.from({ length: 6 }, async (_, n) => {
        const { judge } = server.apps[n % server.apps.length].modules
        return (await judge.importPackage(writePackage({ 'data/secret/2.in': `${n}\n` }), 'public')).problems[0]
      }),
    )
    const slugs = ['doubling', ...[2, 3, 4, 5, 6].map((n) => `doubling-${n}`)]
    expect(problems.map(({ slug }) => slug).toSorted()).toEqual(slugs)
  })

  test('NUL, half a character and very long names in a package reach no column', async ({ server }) => {
    const long = Array.from({ length: 120 }, (_, n) => (n * 2_654_435_761).toString(36)).join('')
    const { slug } = await importProblem(
      server,
      {
        'problem.yaml': `problem_format_version: 2025-09\nname: "A\\0B\\ud800${long.repeat(9)}"\nsource: "C\\0D"\nconstants: {k: "E\\0F"}\n`,
        'statement/problem.en.md': 'G\0H {{k}}',
        'data/sample/1.in': '2\0\n',
        [`submissions/accepted/${long.slice(0, 240)}.js`]: '//\0',
      },
      { name: long.slice(0, 240) },
    )
    const { body } = await server.guest.get(`/problems/${slug}`)
    expect(body).toMatchObject({ credit: { source: 'C D' }, samples: [{ input: '2\0\n' }] })
    expect(body.title).toMatch(/^A B\uFFFD\w{196}…$/)
    expect(body.statements[0].html).toContain('GH EF')
    expect(slug.length).toBeLessThanOrEqual(64)
  })

  test('importing again can hide a problem, and never publishes one', async ({ server }) => {
    await importProblem(server)
    expect((await importProblem(server, {}, { visibility: 'hidden' })).visibility).toBe('hidden')
    expect((await importProblem(server)).visibility).toBe('hidden')
    expect(await slugsFor(server.guest)).toEqual([])
  })

  test('of a package with several problems, all are imported or none', async ({ server }) => {
    const importSet = (changes) =>
      server.app.modules.judge.importPackage(
        writeFiles(tempDir(), { ...inFolder('a', DOUBLING), ...inFolder('b', { ...DOUBLING, ...changes }) }),
        'public',
      )
    await expect(importSet({ 'data/secret/2.ans': null })).rejects.toThrow(/2\.(in|ans)/)
    expect(await slugsFor(server.guest)).toEqual([])
    await importSet({})
    expect(await slugsFor(server.guest)).toEqual(['a', 'b'])
  })

  test('the demo adds each shipped problem once, with open solutions, and needs no compiler', async () => {
    const server = await startTestServer({ PATH: '', TOKIBA_MODULES: 'judge' })
    const admin = await server.signUp('ann', 'admin')
    const shipped = readdirSync(packagePath('demo/problems'))
    expect((await server.guest.get('/site')).body.is_empty).toBe(true)
    expect((await admin.post('/admin/demo')).body.added).toEqual({
      problems: shipped.length,
      solutions: 3,
      contests: 1,
      courses: 1,
    })
    expect((await admin.post('/admin/demo')).body.added).toEqual({ problems: 0, solutions: 0, contests: 0, courses: 0 })
    expect((await server.guest.get('/site')).body.is_empty).toBe(false)
    expect((await slugsFor(server.guest)).toSorted()).toEqual(shipped.toSorted())
    const { items } = (await server.guest.get('/problems/sum-of-two/solutions')).body
    const { id } = items.find(({ language, expected }) => language === 'javascript' && expected === 'AC')
    expect((await server.guest.get(`/problems/sum-of-two/solutions/${id}`)).body.source).toContain('console.log')
  })
})
