import { writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { folderOf, fpsFile, fpsItem, PNG } from '../../../../test/harness/formats.ts'
import { packageForm, slugsFor, uploadProblem, zipForm } from '../../../../test/harness/judge.ts'
import { test } from '../../../../test/harness/server.ts'
import { tempDir } from '../../../../test/harness/temp-dir.ts'
import { MAX_UPLOAD_BYTES } from '../../../contracts/judge/problems.ts'
import { OWNER_QUOTA_BYTES } from './quota.ts'
import { readUsedBytes } from './store.ts'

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
