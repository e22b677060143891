// What the importers refuse and forgive, through the two doors that people use.
import { expect } from 'vitest'
import { runCli } from '../../../../test/harness/cli.ts'
import { fpsFile, fpsItem } from '../../../../test/harness/formats.ts'
import { zipForm } from '../../../../test/harness/judge.ts'
import { DOUBLING, inFolder, zipFiles } from '../../../../test/harness/packages.ts'
import { test } from '../../../../test/harness/server.ts'
import { declaring, namedIn, patched, replacing, withEntryCount } from '../../../../test/harness/zips.ts'
import { PACKAGE_LIMITS } from './limits.ts'

/** A good problem comes first, so that a refusal shows whether anything was half imported. */
const afterGoodOne = (changes) =>
  zipFiles({ ...inFolder('a', DOUBLING), ...inFolder('b', { ...DOUBLING, ...changes }) })

const REFUSED = [
  [() => patched(afterGoodOne({ '@@/@@/x': '' }), replacing('@@', '..')), 'b/../../x: the path leaves'],
  [() => afterGoodOne({ 'data/secret/2.in': { link: '../../../../x' } }), 'b/data/secret/2.in: the link leaves'],
  [() => patched(afterGoodOne({ big: '1'.repeat(1000) }), declaring(2 ** 30)), 'expands to more than 512 MiB'],
  [() => patched(afterGoodOne({}), withEntryCount(PACKAGE_LIMITS.entries + 1)), 'more than 20000 files'],
  [
    () => zipFiles({ 'a.xml': fpsFile(), 'b.xml': fpsFile().replace(/PUBLIC.*>/, '[<!ENTITY a "a">]>') }),
    'b.xml: line 2: XML that declares entities',
  ],
  [() => afterGoodOne({ 'data/secret/2.ans': null }), 'b/data/secret/2.ans: the answer file for 2.in is missing'],
]

test('the command and the upload name the cause of a refusal, and add nothing', async ({ server }) => {
  const admin = await server.signUp('ann', 'admin')
  for (const [make, cause] of REFUSED) {
    const path = await make()
    expect((await admin.post('/problems/import', zipForm(path))).body).toMatchObject({
      code: 'package_invalid',
      detail: expect.stringContaining(cause),
    })
    expect(await runCli(['judge', 'import', path], { env: server.env })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    })
  }
  expect((await admin.get('/problems')).body.items).toEqual([])
})

test('an upload of more problems than it may hold points to the command', async ({ server }) => {
  const admin = await server.signUp('ann', 'admin')
  const path = await zipFiles({ 'all.xml': fpsFile(fpsItem().repeat(PACKAGE_LIMITS.uploadedProblems + 1)) })
  expect((await admin.post('/problems/import', zipForm(path))).body.detail).toMatch(/100 problems.*judge import/)
  expect((await admin.get('/problems')).body.items).toEqual([])
})

test.for([
  ['Shift_JIS', '8e8e8cb1', '試験'],
  ['GBK', 'b2e2cad4', '测试'],
])(
  'a zip with %s names, CRLF, a BOM and __MACOSX is the same problem as a clean one',
  async ([, hex, name], { server }) => {
    const admin = await server.signUp('ann', 'admin')
    const files = (stem) => ({ ...DOUBLING, [`data/sample/${stem}.in`]: '3\n', [`data/sample/${stem}.ans`]: '6\n' })
    const saved = Object.entries(files('@@@@')).map(([path, text]) => [
      path,
      path.startsWith('submissions/') ? text : `\ufeff${text.replaceAll('\n', '\r\n')}`,
    ])
    const litter = { '__MACOSX/data/secret/._1.in': 'x' }
    const messy = await patched(
      zipFiles({ ...Object.fromEntries(saved), ...litter }),
      namedIn('@@@@', Buffer.from(hex, 'hex')),
    )
    const clean = await zipFiles(files(name))
    const upload = async (path) => (await admin.post('/problems/import', zipForm(path))).body.problems[0]
    const { id } = await upload(clean)
    expect(await upload(messy)).toMatchObject({ id, is_new: false })
  },
)
