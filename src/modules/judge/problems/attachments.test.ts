import { expect } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { uploadProblem } from '../../../../test/harness/judge.ts'
import { test } from '../../../../test/harness/server.ts'
import { editorOf, formOf } from '../../../../test/harness/setting.ts'

test('any file is listed with its problem as a download, is hidden with it, and survives an export', async ({
  server,
}) => {
  const ann = await server.signUp('ann', 'setter')
  const editor = editorOf(ann, await uploadProblem(ann, { 'attachments/tool.py': 'print(1)' }))
  // A name that a package's reader would take for a statement, were it beside them.
  await editor.save(
    'POST',
    '/files',
    formOf({ '説明.html': '<script>', 'problem.de.md': 'Hallo', 'map.svg': '<svg/>' }),
  )
  await editor.save('PUT', '/statements/en', { title: '', text: { format: 'markdown', source: '![Tool](tool.py)' } })
  const { attachments, statements } = await editor.read('')
  const sizes = (files) => files.map(({ name, size_bytes }) => [name, size_bytes])
  expect(sizes(attachments)).toEqual([
    ['problem.de.md', 5],
    ['tool.py', 8],
    ['説明.html', 8],
  ])
  expect(statements[0].html).toContain(`<a href="${attachments[1].url}">Tool</a>`)

  const download = () => server.guest.get(`/${attachments[2].url}`)
  expect((await download()).status).toBe(404)
  expectStatus(await ann.patch(editor.base, { visibility: 'public' }), 200)
  const { body, headers } = await download()
  expect([body, headers.get('content-type')]).toEqual(['<script>', 'application/octet-stream'])
  expect(headers.get('content-disposition')).toMatch(/^attachment/)

  const zip = await fetch(`${server.url}/api/v1${editor.base}/package`, { headers: ann.headers })
  const [copy] = expectStatus(
    await ann.post('/problems/import', formOf({ 'copy.zip': await zip.blob() })),
    201,
  ).problems
  const copied = await editorOf(ann, copy).read('')
  expect(sizes(copied.attachments)).toEqual(sizes(attachments))
  expect(copied.statements.map(({ language }) => language)).toEqual(statements.map(({ language }) => language))
})
