import { readdirSync, writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { folderOf, fpsFile, fpsItem, PNG } from '../../../../test/harness/formats.ts'
import { importProblem, packageForm, uploadProblem, zipForm } from '../../../../test/harness/judge.ts'
import { DOUBLING, inFolder, writeFiles, writePackage, zipFolder } from '../../../../test/harness/packages.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { tempDir } from '../../../../test/harness/temp-dir.ts'
import { MAX_UPLOAD_BYTES } from '../../../contracts/judge/problems.ts'
import { packagePath } from '../../../platform/package.ts'
import { OWNER_QUOTA_BYTES } from './quota.ts'
import { readUsedBytes } from './store.ts'
import { MAX_SHOWN_SAMPLE_BYTES } from './stored-task.ts'

const slugsFor = async (person, query = '') =>
  (await person.get(`/problems${query}`)).body.items.map(({ slug }) => slug)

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

describe('uploading', () => {
  test('the API document describes the form', async ({ server }) => {
    const { requestBody } = (await server.guest.get('/openapi.json')).body.paths['/problems/import'].post
    expect(requestBody.content['multipart/form-data'].schema.properties.file.format).toBe('binary')
  })

  test('a problem starts hidden, and its owner publishes and hides it', async ({ server }) => {
    const ann = await server.signUp('ann', 'setter')
    const { id } = await uploadProblem(ann)
    expect(await slugsFor(server.guest)).toEqual([])
    expect(await slugsFor(await server.signUp('root', 'admin'))).toEqual(['doubling'])
    const published = await ann.patch(`/problems/${id}`, { visibility: 'public' })
    expect(published.body).toMatchObject({ visibility: 'public', can_manage: true, owner: { username: 'ann' } })
    expect(await slugsFor(server.guest)).toEqual(['doubling'])
    expect((await ann.patch(`/problems/${id}`, { hidden: true })).status).toBe(422)
    await ann.patch(`/problems/${id}`, { visibility: 'hidden' })
    expect((await server.guest.get(`/problems/${id}`)).status).toBe(404)
  })

  test('a bare FPS file adds all its problems with their pictures, or none', async ({ server }) => {
    const ann = await server.signUp('ann', 'setter')
    const upload = (xml) => ann.post('/problems/import', zipForm(join(folderOf({ 'all.xml': xml }), 'all.xml')))
    const refused = await upload(fpsFile(fpsItem() + fpsItem('<append>x</append>', 'Other')))
    expect(refused.body).toMatchObject({ code: 'package_unsupported', detail: expect.stringContaining('item 2') })
    expect(await slugsFor(ann)).toEqual([])

    const picture = `<img onerror="f()" src="data:image/png;base64,${PNG.toString('base64')}">`
    const added = await upload(fpsFile(fpsItem() + fpsItem('', 'Other')).replace('Print', picture))
    expect(added.body.problems.map(({ slug }) => slug)).toEqual(['doubling', 'other'])
    const [{ html }] = (await ann.get('/problems/doubling')).body.statements
    const [, address] = /<img src="\/api\/v1([^"]+)" alt="">/.exec(html)
    expect((await ann.get(address)).status).toBe(200)
  })

  test('an owner who is no longer a setter loses their hidden problem at once', async ({ server }) => {
    const ann = await server.signUp('ann', 'setter')
    const { id } = await uploadProblem(ann)
    await (await server.signUp('root', 'admin')).patch(`/admin/users/${ann.id}`, { role: 'user' })
    expect((await ann.get(`/problems/${id}`)).status).toBe(404)
    expect(await slugsFor(ann)).toEqual([])
  })

  test("a repeat gives one's own problem, and never another setter's", async ({ server }) => {
    const [ann, ben] = [await server.signUp('ann', 'setter'), await server.signUp('ben', 'setter')]
    const { id } = await uploadProblem(ann)
    expect(await ann.post('/problems/import', await packageForm())).toMatchObject({
      status: 200,
      body: { problems: [{ id, is_new: false }] },
    })
    expect((await uploadProblem(ben)).id).not.toBe(id)
  })

  test('what is not one good package is refused with its cause, and adds nothing', async ({ server }) => {
    const ann = await server.signUp('ann', 'setter')
    const upload = async (body) => (await ann.post('/problems/import', body)).body
    const notes = join(tempDir(), 'notes.txt')
    writeFileSync(notes, 'hello')
    expect(await upload(zipForm(notes))).toMatchObject({
      code: 'package_invalid',
      detail: expect.stringContaining('notes.txt'),
    })
    expect((await upload(await packageForm({ 'data/secret/2.ans': null }))).detail).toMatch(/secret\/2\./)
    for (const body of [new FormData(), {}, undefined]) expect((await upload(body)).errors[0].field).toBe('file')
    const twoFiles = await packageForm()
    twoFiles.append('file', twoFiles.get('file'))
    expect((await upload(twoFiles)).status).toBe(400)
    const cutShort = await fetch(`${server.url}/api/v1/problems/import`, {
      method: 'POST',
      headers: { ...ann.headers, 'content-type': 'multipart/form-data; boundary=b' },
      body: '--b\r\ncontent-disposition: form-data; name="file"; filename="a.zip"\r\n\r\nPK',
    })
    expect(cutShort.status).toBe(400)
    expect(await slugsFor(ann)).toEqual([])
  })

  test('a file past the limit is refused before it is sent', async ({ server }) => {
    const ann = await server.signUp('ann', 'setter')
    const headers = {
      ...ann.headers,
      'content-type': 'multipart/form-data; boundary=b',
      'content-length': 2 * MAX_UPLOAD_BYTES,
    }
    const upload = request(`${server.url}/api/v1/problems/import`, { method: 'POST', headers })
    const response = await new Promise((resolve, reject) =>
      upload.on('response', resolve).on('error', reject).write('--b'),
    )
    upload.destroy()
    expect(response.statusCode).toBe(413)
  })

  test('uploads that race cannot pass the quota together, and a repeat is charged nothing', async ({ server }) => {
    const ann = await server.signUp('ann', 'setter')
    const { db } = server.app.platform
    await uploadProblem(ann)
    await ann.post('/problems/import', await packageForm())
    const { size_bytes } = await db.primary.selectFrom('problems').selectAll().executeTakeFirst()
    expect(await readUsedBytes(db.primary, ann.id)).toBe(size_bytes)
    const roomForOne = OWNER_QUOTA_BYTES - Math.floor(1.5 * size_bytes)
    await db.transaction((tx) => tx.updateTable('problem_quotas').set({ used_bytes: roomForOne }).execute())
    const forms = await Promise.all([5, 6, 7, 8].map((n) => packageForm({ 'data/secret/2.in': `${n}\n` })))
    const replies = await Promise.all(forms.map((form) => ann.post('/problems/import', form)))
    expect(replies.filter(({ body }) => body.code === 'problem_quota_exceeded')).toHaveLength(3)
    expect(await slugsFor(ann)).toHaveLength(2)
  })

  test("one account's quota stops that account alone", async ({ server }) => {
    const ann = await server.signUp('ann', 'setter')
    await uploadProblem(ann)
    await server.app.platform.db.transaction((tx) =>
      tx.updateTable('problem_quotas').set({ used_bytes: OWNER_QUOTA_BYTES }).execute(),
    )
    const refused = await ann.post('/problems/import', await packageForm({ 'data/secret/2.in': '5\n' }))
    expect(refused.body.code).toBe('problem_quota_exceeded')
    await uploadProblem(await server.signUp('ben', 'setter'))
  })
})
