import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { RIGHT, storeSubmission, uploadProblem, WRONG } from '../../../../../test/harness/judge.ts'
import { SCORED_DOUBLING } from '../../../../../test/harness/jury.ts'
import { needs } from '../../../../../test/harness/needs.ts'
import { zipFiles } from '../../../../../test/harness/packages.ts'
import { test } from '../../../../../test/harness/server.ts'
import { editorOf, formOf } from '../../../../../test/harness/setting.ts'
import { loadTask, readUsedBytes } from '../store.ts'

async function blank(server) {
  const ann = await server.signUp('ann', 'setter')
  return { ann, editor: editorOf(ann, expectStatus(await ann.post('/problems', { title: 'Twice' }), 201)) }
}
const typed = (...numbers) => ({ put: numbers.map((n) => ({ name: `${n}`, input: `${n}`, answer: `${2 * n}` })) })

test('a problem needs a test to be public or judged, and deleting it returns its quota', async ({ server }) => {
  const { ann, editor } = await blank(server)
  const used = () => readUsedBytes(server.app.platform.db.primary, ann.id)
  expect((await ann.patch(editor.base, { visibility: 'public' })).body.code).toBe('problem_has_no_tests')
  const refused = await ann.post('/submissions', { problem_id: editor.id, language: 'javascript', source: RIGHT })
  expect(refused.body.code).toBe('problem_has_no_tests')
  await editor.save('POST', '/tests', formOf({ '1.in': '\ufeff3\r\n', '1.out': '6\r\n' }))
  expect(await editor.read('/test?name=1')).toMatchObject({ input: '3\n', answer: '6\n' })
  expect(await used()).toBe(4)
  await ann.patch(editor.base, { visibility: 'public' })
  expect((await editor.try('PATCH', '/tests', { remove: ['1'] })).body.errors[0].code).toBe('last_test')
  expectStatus(await ann.delete(editor.base), 204)
  expect(await used()).toBe(0)
  await expect(loadTask(server.app.platform.db.primary, editor.id, 1)).rejects.toMatchObject({
    code: 'problem_not_found',
  })
})

test('of two edits at one revision exactly one is saved, and an earlier version can be restored', async ({
  server,
}) => {
  const { ann, editor } = await blank(server)
  const replies = await Promise.all([1, 2].map((n) => ann.patch(`${editor.base}/tests`, { revision: 1, ...typed(n) })))
  expect(replies.map(({ status }) => status).toSorted()).toEqual([200, 409])
  expect((await editor.save('POST', '/versions/1/restore', {})).tests).toEqual([])
  expect((await editor.read('/versions')).items.map(({ change }) => change)).toEqual(['restored', 'tests', 'created'])
})

test('the set-up shows a change that keeps every name and size', async ({ server }) => {
  const { editor } = await blank(server)
  const write = async (text) => {
    await editor.save('PATCH', '/tests', { put: [{ name: '1', answer: text }] })
    const checker = { protocol: 'icpc', main: 'a.py', files: [{ name: 'a.py', source: text }] }
    return editor.save('PATCH', '/grading', { checker })
  }
  const [before, after] = [await write('4'), await write('5')]
  expect(after.tests).not.toEqual(before.tests)
  expect(after.grading).not.toEqual(before.grading)
})

test('editing an imported problem keeps what was not touched', async ({ server }) => {
  const ann = await server.signUp('ann', 'setter')
  const editor = editorOf(ann, await uploadProblem(ann, SCORED_DOUBLING))
  expect((await editor.save('PATCH', '/grading', (await editor.read()).grading)).version).toBe(1)
  await editor.save('PATCH', '/tests', typed(9))
  await editor.save('PATCH', '/tests', { remove: ['9'] })
  const { primary } = server.app.platform.db
  expect(await loadTask(primary, editor.id, 3)).toEqual(await loadTask(primary, editor.id, 1))
  await storeSubmission(server, ann, editor)
  expect((await ann.delete(editor.base)).body.code).toBe('problem_has_submissions')
})

test('groups that were made in the editor are exported and come back', async ({ server }) => {
  const { ann, editor } = await blank(server)
  await editor.save('PATCH', '/tests', { ...typed(1, 2, 3), order: ['3', '2'] })
  const small = { name: 'small', points: 30, rule: 'all', requires: [], tests: ['1'] }
  const large = { name: 'large', points: 70, rule: 'each', requires: ['small'], tests: ['3', '2'] }
  expect((await editor.try('PUT', '/groups', { groups: [small] })).body.errors[0].code).toBe('test_ungrouped')
  expect((await editor.save('PUT', '/groups', { groups: [small, large] })).groups).toEqual([small, large])
  const zip = await fetch(`${server.url}/api/v1${editor.base}/package`, { headers: ann.headers })
  const { problems } = expectStatus(await ann.post('/problems/import', formOf({ 'a.zip': await zip.blob() })), 201)
  expect((await editorOf(ann, problems[0]).read()).groups).toMatchObject([{ points: 30 }, { points: 70, rule: 'each' }])
})

test('the list is searched in any kana and width, and filtered by tag, difficulty and status', async ({ server }) => {
  const { ann, editor } = await blank(server)
  await storeSubmission(server, ann, await uploadProblem(ann))
  await editor.save('PATCH', '', { title: 'バブルソート', tags: ['DP', 'ｄｐ'], difficulty: 8 })
  const slugs = async (query) => (await ann.get(`/problems?${query}`)).body.items.map(({ slug }) => slug)
  for (const query of ['q=そーと ﾊﾞﾌﾞﾙ', 'tag=dp', 'difficulty=hard', 'status=untried'])
    expect(await slugs(query)).toEqual(['twice'])
  expect(await slugs('status=attempted')).toEqual(['doubling'])
  expect((await ann.get('/problem-tags')).body.items).toEqual([{ name: 'DP', problem_count: 1 }])
  expect((await editor.try('PATCH', '', { slug: 'doubling' })).body.code).toBe('slug_taken')
})

test('verifying judges each solution, and names the version', async ({ server, skip }) => {
  needs(skip, 'gcc')
  const { editor } = await blank(server)
  await editor.save('PATCH', '/tests', typed(1))
  await editor.save('POST', '/solutions', { path: 'right.js', source: RIGHT, expected: 'AC' })
  await editor.save('POST', '/solutions', { path: 'wrong.js', source: WRONG, expected: 'AC' })
  expectStatus(await editor.try('POST', '/verification'), 202)
  await expect.poll(async () => (await editor.read('/verification')).status).toBe('done')
  await editor.save('PATCH', '/grading', { time_limit_ms: 3000 })
  const failed_test = { name: '1', reason: { code: 'mismatch', found: { text: '5' } } }
  const solutions = [
    { outcome: 'match', failed_test: null },
    { outcome: 'mismatch', reason: 'Test 1 is WA.', failed_test },
  ]
  expect(await editor.read('/verification')).toMatchObject({ version: 2, is_outdated: true, solutions })
})

test('a zip replaces tests by name, a download goes back to its own test, and a missing answer is named', async ({
  server,
}) => {
  const ann = await server.signUp('ann', 'setter')
  const editor = editorOf(ann, await uploadProblem(ann))
  expect((await ann.get(`${editor.base}/test/input?name=sample/1`)).headers.get('content-disposition')).toContain(
    'sample-1.in',
  )
  const zip = await zipFiles({ 't/1.in': '5\n', 't/1.ans': '10\n', 't/sample-1.in': '6\n', 't/sample-1.ans': '12\n' })
  expect((await editor.save('POST', '/tests', formOf({ 't.zip': readFileSync(zip) }))).tests).toHaveLength(3)
  expect((await editor.read('/test?name=secret/1')).input).toBe('5\n')
  expect((await editor.read('')).samples).toMatchObject([{ input: '6\n' }])
  expect((await editor.try('POST', '/tests', formOf({ '8.in': '8' }))).body.detail).toContain('8.out')
})

test('a statement shows an image once it is uploaded, and a checker needs its header', async ({ server }) => {
  const { editor } = await blank(server)
  await editor.save('PUT', '/statements/ja', { title: '二倍', text: { format: 'markdown', source: '![図](a.svg)' } })
  expect((await editor.read('')).statements[0].html).toContain('missing-image')
  const { files } = await editor.save('POST', '/files', formOf({ 'a.svg': '<svg/>' }))
  expect((await editor.read('')).statements[0].html).toContain(files[0].url)
  const checker = { protocol: 'testlib', main: 'a.cpp', files: [{ name: 'a.cpp', source: '#include "testlib.h"' }] }
  expect((await editor.try('PATCH', '/grading', { checker })).body.errors[0].code).toBe('testlib_missing')
})
