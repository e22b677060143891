import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { folderOf, fpsFile, fpsItem, PNG, readFiles, refusal, testsOf } from '../../../../../test/harness/formats.ts'
import { withContents, zipFiles } from '../../../../../test/harness/packages.ts'
import { renderStatement } from '../../statements/index.ts'
import { openPackage } from '../index.ts'

const read = (xml) => readFiles({ 'all.xml': xml })
const changed = (from, to) => fpsFile().replace(from, to)

async function readAll(path) {
  const opened = await openPackage(path)
  onTestFinished(() => opened.close())
  return opened.problems.map(withContents)
}

test('an item gives limits, tests, a statement, solutions and credit', async () => {
  const more = '<source>Cup</source><solution language="C++">int main() {}</solution><spj/><template>x</template>'
  const problem = await read(fpsFile(fpsItem(more)))
  expect(testsOf(problem)).toEqual([
    ['sample/1', '2', '4', true],
    ['secret/1', '-7\n', '-14\n', false],
  ])
  expect(problem).toMatchObject({
    slug: 'doubling',
    task: { limits: { timeLimitMs: 3000, memoryLimitKb: 262_144 } },
    statements: [{ language: 'en', format: 'html' }],
    solutions: [{ path: 'solutions/1.cpp', file: 'int main() {}', expected: 'AC' }],
    credit: { source: 'Cup' },
    notes: ['Ignored: <template>.'],
  })
  expect(problem.statements[0].file).toBe(
    '<section><p>Print $2n$.</p></section>\n<h2>Input</h2><section>One integer.</section>\n',
  )
})

test('many problems are read alike from a bare file under any name and from a zip', async () => {
  const xml = fpsFile(['A', 'A', '求和', '求和'].map((title) => fpsItem('', title)).join(''))
  const problems = await readAll(join(folderOf({ upload: xml }), 'upload'))
  expect(problems.map(({ slug }) => slug)).toEqual(['a', 'a-2', expect.any(String), expect.any(String)])
  expect(problems[2].statements[0].language).toBe('zh')
  expect(await readAll(await zipFiles({ 'set/problem.xml': xml, 'set/other.xml': '<other/>' }))).toEqual(problems)
})

test.each([
  ['unit="s">3', 'unit="MS">1500', { timeLimitMs: 1500 }],
  [' unit="s">3', '> 0.5 ', { timeLimitMs: 500 }],
  ['unit="mb">256', 'unit="kb">65536', { memoryLimitKb: 65_536 }],
  [/<time_limit.*/, '', { timeLimitMs: 1000, memoryLimitKb: 131_072 }],
])('the limit %s as %s', async (from, to, limits) => {
  expect((await read(changed(from, to))).task.limits).toMatchObject(limits)
})

test('a collection of more than a hundred problems is read whole', async () => {
  const problems = await readAll(folderOf({ 'all.xml': fpsFile(fpsItem().repeat(129)) }))
  expect([problems.length, problems.at(-1).slug]).toEqual([129, 'doubling-129'])
})

test("another site's problem is read only if its tests came along", async () => {
  const xml = fpsFile(fpsItem('<remote_oj>bas</remote_oj>'))
  expect((await read(xml)).notes).toEqual(['Ignored: <remote_oj>.'])
  await expect(read(xml.replace(/<test_input>.*<\/test_output>/s, ''))).rejects.toMatchObject(
    refusal('unsupported', 'another site'),
  )
})

test.each([
  ['int main() {}', 'hustoj'],
  ['// testlib\n  ouf.init(argv[2], _output);', 'testlib'],
  ['// testlib\n  ouf.init(argv[3], _output);', 'hustoj'],
])('the special judge %j is called in the order of %s', async (source, protocol) => {
  const { task } = await read(fpsFile(fpsItem(`<spj language="C++">${source}</spj>`)))
  expect(task.checkerProgram).toMatchObject({ protocol, language: 'cpp', files: [{ name: 'spj.cpp', file: source }] })
})

test('named tests pair by name, whatever their order', async () => {
  const named = (tag, name) => `<${tag} name="${name}">${name}</${tag}>`
  const more =
    named('test_input', 'a') + named('test_input', 'b') + named('test_output', 'b') + named('test_output', 'a')
  expect(testsOf(await read(fpsFile(fpsItem(more)))).slice(2)).toEqual([
    ['secret/2', 'a', 'a', false],
    ['secret/3', 'b', 'b', false],
  ])
})

test('text survives the borders of chunks and of CDATA sections', async () => {
  const long = '数]]&<\n'.repeat(40_000)
  const { task } = await read(changed('<![CDATA[-7\n]]>', () => `<![CDATA[${long}]]>&lt;&#65;<![CDATA[\r\n]]>`))
  expect(task.groups[1].tests[0].input === `${long}<A\n`).toBe(true)
})

test.each([
  ['a byte order mark and CRLF', (xml) => Buffer.from(`\ufeff${xml.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', (xml) => Buffer.from(`\ufeff${xml}`, 'utf16le')],
  ['GBK', (xml) => Buffer.from(xml.replace('UTF-8', 'gb2312').replace('求和', '\xc7\xf3\xba\xcd'), 'latin1')],
])('a file saved with %s reads the same', async (_, save) => {
  const xml = fpsFile(fpsItem('', '求和')).replace('Print ', 'Print\n')
  expect(await read(save(xml))).toEqual(await read(xml))
})

test("listed and inline pictures become the problem's files, and no other is loaded", async () => {
  const base64 = PNG.toString('base64')
  const html = `<img src="http://example.com/a?b&amp;c"><img src='data:image/png;base64,${base64}'><img src=/lost.png>`
  const listed = `<img><src>http://example.com/a?b&amp;c</src><base64>${base64}</base64></img>`
  const { statements, assets, notes } = await read(fpsFile(fpsItem(listed)).replace(/<p>Print.*?<\/p>/, html))
  expect(assets).toEqual(['image-1.png', 'image-2.png'].map((name) => ({ name, file: PNG.toString() })))
  const assetUrl = (name) => assets.find((asset) => asset.name === name)?.name
  const shown = renderStatement({ format: 'html', source: statements[0].file, assetUrl })
  expect(shown.match(/src="[^"]*"/g)).toEqual(['src="image-1.png"', 'src="image-2.png"'])
  expect(notes).toEqual([expect.stringContaining('cannot be shown: /lost.png')])
})

test.each([
  ['declares entities', changed(/PUBLIC.*>/, '[<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]>')],
  ['declares entities', changed(/PUBLIC.*>/, '[<!ENTITY % a SYSTEM "other.dtd"> %a;]>')],
  ['declares entities', changed(/PUBLIC.*>/, `[${'<!ENTITY a "a">'.repeat(20_000)}`)],
  ['line 5: this is not valid XML', changed('One integer.', '&constructor;')],
  ['not valid XML', fpsFile().slice(0, -20)],
  ['not valid utf-8', Buffer.from(fpsFile(fpsItem('', '\xc7\xf3')), 'latin1')],
  ['nested more than', fpsFile('<a>'.repeat(100))],
  ['no <item>', fpsFile('')],
  ['more than 2000 problems', fpsFile('<item/>'.repeat(2001))],
  ['item 2: the <test_output> for <test_input> number 2 is missing', fpsFile(fpsItem() + fpsItem('<test_input/>'))],
  ['<input>: it holds an element', changed('One integer.', '<p>a</p>')],
  ['must be s or ms', changed('unit="s"', 'unit="min"')],
  ['from 0.001 to 300 s', changed('>3<', '>1000<')],
])('a file is invalid: %s (%#)', async (words, xml) => {
  await expect(read(xml)).rejects.toMatchObject(refusal('invalid', words))
})

test.each([
  ['spj language="Text"', 'answer as text'],
  ['spj language="Java"', 'languages other than'],
  ['tpj', 'testlib.h'],
  ['interactor', 'interactors'],
  ['append', 'add code'],
])('<%s> is refused by name', async (tag, words) => {
  await expect(read(fpsFile(fpsItem(`<${tag}>x</${tag.split(' ')[0]}>`)))).rejects.toMatchObject(
    refusal('unsupported', words),
  )
})
