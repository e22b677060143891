import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import {
  DOUBLING,
  inFolder,
  openProblem,
  withContents,
  writeFiles,
  writePackage,
  zipFiles,
  zipFolder,
} from '../../../../test/harness/packages.ts'
import { tempDir } from '../../../../test/harness/temp-dir.ts'
import { declaring, inDirectory, namedIn, patched, replacing, withEntryCount } from '../../../../test/harness/zips.ts'
import { Refusal } from '../../../contracts/errors.ts'
import { openPackage, PACKAGE_LIMITS } from './index.ts'

const SHIFT_JIS_TABLE = Buffer.from([0x95, 0x5c]) // 表, whose second byte is a backslash
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')
const contents = async (path, options?) => withContents(await openProblem(await path, options))
const refusal = (code, message) => ({ code, message: expect.stringMatching(message) })

describe('a zip reads like its folder', () => {
  const litter = { '__MACOSX/doubling/data/secret/._1.in': 'x', 'doubling/data/secret/._3.in': 'x', 'notes.in': 'x' }
  test.each([
    ['with no top folder', () => zipFolder(writePackage(), { name: 'doubling.zip' })],
    ['inside two top folders', () => zipFolder(writePackage(), { top: 'export/doubling' })],
    ['with litter and a stray file', () => zipFiles({ ...inFolder('doubling', DOUBLING), ...litter })],
    [
      'with backslashes',
      () => patched(zipFiles(inFolder('doubling', DOUBLING)), replacing('/data/secret/', '\\data\\secret\\')),
    ],
  ])('%s', async (_, zip) => {
    expect(await contents(zip())).toEqual(await contents(writePackage()))
  })

  test("an upload's own name gives the slug", async () => {
    expect((await contents(zipFiles(DOUBLING, 'upload-1'), { name: 'C:\\work\\Twice.zip' })).slug).toBe('twice')
  })

  test('with names in Shift_JIS', async () => {
    const zip = zipFiles({ ...DOUBLING, 'data/secret/@@.in': '1', 'data/secret/@@.ans': '2' })
    const { task } = await contents(patched(zip, namedIn('@@', SHIFT_JIS_TABLE)))
    expect(task.groups[1].tests.at(-1).name).toBe('secret/表')
  })

  test('with several problems', async () => {
    const opened = await openPackage(await zipFiles({ ...inFolder('set/a', DOUBLING), ...inFolder('set/b', DOUBLING) }))
    await opened.close()
    expect(opened.problems.map(({ slug }) => slug)).toEqual(['a', 'b'])
  })
})

describe.each([
  ['folder', (files) => writePackage(files)],
  ['zip', (files) => zipFolder(writePackage(files))],
])('links in a %s', (_, pack) => {
  test('are followed to files, folders and other links inside', async () => {
    const { task } = await contents(
      pack({
        'data/secret/2.in': { link: '../sample/1.in' },
        'data/secret/2.ans': { link: 'again/1.ans' },
        'data/secret/again': { link: '../sample' },
      }),
    )
    expect(task.groups.flatMap(({ tests }) => tests).slice(2)).toEqual([
      { name: 'secret/2', input: '2\n', answer: '4\n' },
      { name: 'secret/again/1', input: '2\n', answer: '4\n' },
    ])
    expect(task.groups.at(-1).isSample).toBe(false)
  })

  test('are refused when they leave, by an absolute or a relative path', async () => {
    const outside = writeFiles(tempDir(), { canary: 'secret' })
    for (const link of [join(outside, 'canary'), '../../..']) {
      await expect(contents(pack({ 'data/secret/2.in': { link } }))).rejects.toMatchObject(
        refusal('package_invalid', /^data\/secret\/2.in: the link leaves/),
      )
    }
  })

  test.each(['missing.in', '2.in', '..'])('are refused when they lead to %s', async (link) => {
    await expect(contents(pack({ 'data/secret/2.in': { link } }))).rejects.toMatchObject(
      refusal('package_invalid', /^data\/secret\/2.in: the link/),
    )
  })
})

describe('files as people save them', () => {
  const saves = {
    CRLF: (text) => text.replaceAll('\n', '\r\n'),
    'CR CR LF': (text) => text.replaceAll('\n', '\r\r\n'),
    CR: (text) => text.replaceAll('\n', '\r'),
    'a BOM': (text) => `\ufeff${text}`,
    'UTF-16 and CRLF': (text) => utf16(text.replaceAll('\n', '\r\n')),
    'big-endian UTF-16': (text) => utf16(text).swap16(),
  }
  test.each(Object.entries(saves))('with %s they read like clean ones, and are not changed', async (_, save) => {
    const texts = Object.entries(DOUBLING).filter(([path]) => !path.startsWith('submissions'))
    const saved = Object.fromEntries(texts.map(([path, text]) => [path, save(text)]))
    const folder = writePackage(saved)
    expect(await contents(folder)).toEqual(await contents(writePackage()))
    expect(readFileSync(join(folder, 'data/secret/1.in'))).toEqual(Buffer.from(saved['data/secret/1.in']))
  })

  test('settings and statements may be in Shift_JIS or Windows-1252', async () => {
    const problem = await contents(
      writePackage({
        'problem.yaml': Buffer.concat([Buffer.from('name: '), SHIFT_JIS_TABLE]),
        'statement/problem.en.md': Buffer.from('G\xf6del\x92s', 'latin1'),
        'statement/problem.ja.md': Buffer.from([0x82, 0xb1, 0x82, 0xcc, ...SHIFT_JIS_TABLE]),
      }),
    )
    expect([problem.title, ...problem.statements.map(({ file }) => file)]).toEqual(['表', 'Gödel’s', 'この表'])
  })

  test('a CRLF is mended wherever the chunks of a large file end', async () => {
    const { task } = await contents(writePackage({ 'data/sample/1.in': '1\r\n'.repeat(100_000) }))
    expect(task.groups[0].tests[0].input === '1\n'.repeat(100_000)).toBe(true)
  })

  test.each(['0d0a000d0a', 'fffe00d80d0a', '310d320a0d'])('the test data %s is left alone', async (hex) => {
    const { task } = await openProblem(writePackage({ 'data/sample/1.in': Buffer.from(hex, 'hex') }))
    expect(readFileSync(task.groups[0].tests[0].input, 'hex')).toBe(hex)
  })
})

describe('refusals', () => {
  const withExtra = (name) => zipFiles({ ...DOUBLING, [name]: 'x' })
  const large = () => zipFiles({ ...DOUBLING, 'data/sample/1.in': '1'.repeat(100_000) })
  const links = (count, target) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [`l${n}`, { link: target }]))
  const fanOut = Object.assign({}, ...[1, 2, 3, 4, 5, 6].map((n) => inFolder(`d${n}`, links(10, `../d${n + 1}`))))

  test.each([
    ['../ in a name', () => patched(withExtra('@@/x'), replacing('@@', '..')), /^\.\.\/x: the path leaves/],
    ['..\\ in a name', () => patched(withExtra('@@@x'), replacing('@@@', '..\\')), /the path leaves/],
    ['an absolute name', () => patched(withExtra('@@x'), replacing('@@x', '/xx')), /the path leaves/],
    ['one name twice', () => patched(withExtra('problem.yam@'), replacing('yam@', 'yaml')), /^problem.yaml: .*twice/],
    ['deep folders', () => withExtra(`${'a/'.repeat(17)}x`), /nested more than 16/],
    [
      'too many files',
      () => patched(zipFiles(DOUBLING), withEntryCount(PACKAGE_LIMITS.entries + 1)),
      /more than 20000 files/,
    ],
    ['links that multiply', () => zipFiles({ ...DOUBLING, ...fanOut, 'd7/x': 'x' }), /more than 20000 files/],
    ['a huge expansion', () => patched(large(), declaring(2 ** 30)), /expands to more than 512 MiB/],
    ['an understated size', () => patched(large(), declaring(200)), /^data\/sample\/1.in: the zip is damaged/],
    [
      'a changed byte',
      () => patched(zipFiles(DOUBLING), replacing('-14\n', '-15\n')),
      /^data\/secret\/1.ans: .*checksum/,
    ],
    ['a cut end', () => patched(zipFiles(DOUBLING), (bytes) => bytes.subarray(0, 500)), /the zip is damaged/],
    ['no problem', () => zipFiles({ 'README.md': 'x' }), /no problem was found/],
    ['other content', () => patched(zipFiles({}), () => 'text'), /must be a folder, a zip or/],
  ])('a zip with %s is invalid', async (_, zip, message) => {
    await expect(contents(zip())).rejects.toMatchObject(refusal('package_invalid', message))
  })

  test.each([
    [
      'password',
      () =>
        patched(
          large(),
          inDirectory((header) => header.writeUInt16LE(1, 8) && header.writeUInt16LE(8, 10)),
        ),
    ],
  ])('%s is named as not supported', async (name, pack) => {
    await expect(contents(pack())).rejects.toMatchObject(refusal('package_unsupported', name))
  })
})

test('nothing stays in the temporary folder after closing or a refusal', async () => {
  const [good, bad] = [await zipFiles(DOUBLING), await zipFiles({ ...DOUBLING, 'data/secret/2.ans': null })]
  const temporary = tempDir()
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, temporary)
  onTestFinished(() => vi.unstubAllEnvs())

  const opened = await openPackage(good)
  expect(opened.problems[0].task.groups[0].tests[0].input).toContain(temporary)
  await opened.close()
  await expect(openPackage(bad)).rejects.toThrow('missing')
  expect(readdirSync(temporary)).toEqual([])
})

describe('any input gives a problem or a clear refusal', () => {
  async function expectProblemOrRefusal(path) {
    const opened = await openPackage(path).catch((error) => {
      if (!(error instanceof Refusal)) throw error
      expect(error.code).toMatch(/^package_/)
      expect(error.message).toMatch(/^.+: .+$/)
    })
    for (const { slug, task } of opened?.problems ?? []) {
      expect(slug).toMatch(/^[a-z\d-]{1,64}$/)
      expect(Object.values(task.limits).every((limit) => Number.isInteger(limit) && limit > 0)).toBe(true)
      expect(task.groups.flatMap(({ tests }) => tests).every(({ answer }) => existsSync(answer))).toBe(true)
    }
    await opened?.close()
  }

  test('a zip with changed bytes', async () => {
    const path = await zipFiles({ ...DOUBLING, 'data/sample/1.in': '12 '.repeat(100), link: { link: 'data' } })
    const original = readFileSync(path)
    const changes = fc.array(fc.tuple(fc.noBias(fc.nat(original.length - 1)), fc.nat(255)), {
      minLength: 1,
      maxLength: 4,
    })
    const property = fc.asyncProperty(changes, async (list) => {
      const bytes = Buffer.from(original)
      for (const [at, value] of list) bytes[at] = value
      writeFileSync(path, bytes)
      await expectProblemOrRefusal(path)
    })
    await fc.assert(property, { seed: 1, numRuns: 80 })
  })

  test('any settings', async () => {
    const key = fc.constantFrom(
      ...'name type limits time_limit memory credits source constants args en __proto__ validator_flags output_validator_args'.split(
        ' ',
      ),
    )
    const leaf = fc.oneof(fc.string(), fc.double(), fc.constantFrom(null, 'pass-fail', 'case_sensitive', 5))
    const map = (value) => fc.dictionary(key, value, { maxKeys: 2 })
    const json = map(fc.oneof(leaf, fc.array(leaf), map(leaf))).map((value) => JSON.stringify(value))
    const text = fc.oneof(
      json,
      json,
      fc.string({ unit: 'binary' }),
      fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    )
    const file = fc.constantFrom(
      'problem.yaml',
      'problem.yaml',
      'data/testdata.yaml',
      'domjudge-problem.ini',
      '.timelimit',
    )
    const property = fc.asyncProperty(file, text, (name, content) =>
      expectProblemOrRefusal(writePackage({ [name]: content })),
    )
    await fc.assert(property, { seed: 1, numRuns: 80 })
  })
})
