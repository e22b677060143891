import { expect, test } from 'vitest'
import { HYDRO, POLYGON, polygonXml, readFiles } from '../../../../test/harness/formats.ts'
import { DOUBLING } from '../../../../test/harness/packages.ts'
import { writeIcpc } from './icpc/write-icpc.ts'

const withKeywords = (keywords) => readFiles({ ...DOUBLING, 'problem.yaml': `keywords: ${keywords}\n` })

test.each([
  ['graph dp', ['graph', 'dp']],
  ['binary search, 貪欲法、dp', ['binary search', '貪欲法', 'dp']],
  ['[binary  search, dp, dp, ~]', ['binary search', 'dp']],
  ['{a: b}', []],
])('ICPC keywords written as %s are the tags', async (keywords, tags) => {
  expect((await withKeywords(keywords)).tags).toEqual(tags)
})

test('tags past a limit are left out with a note', async () => {
  const short = Array.from({ length: 21 }, (_, index) => `t${index}`)
  const { tags, notes } = await withKeywords(['x'.repeat(41), ...short].join(' '))
  expect(tags).toEqual(short.slice(0, 20))
  expect(notes).toContain(`Tags left out: ${'x'.repeat(41)}, t20.`)
})

test('Polygon gives its tags', async () => {
  const xml = polygonXml().replace(
    '</problem>',
    '<tags><tag value="math"/><tag value="two pointers"/></tags></problem>',
  )
  expect((await readFiles({ ...POLYGON, 'problem.xml': xml })).tags).toEqual(['math', 'two pointers'])
})

test.each([
  ['7', 7],
  ['0', undefined],
  ['null', undefined],
])('Hydro gives its tags, and difficulty %s as %s', async (written, difficulty) => {
  const problem = await readFiles({ ...HYDRO, 'problem.yaml': `tag: [模拟, 2020]\ndifficulty: ${written}\n` })
  expect([problem.tags, problem.difficulty]).toEqual([['模拟', '2020'], difficulty])
})

test('tags are written back as keywords', async () => {
  const problem = await withKeywords('[binary search, "007"]')
  const { text } = writeIcpc({ ...problem, titles: {}, statements: [] }).files.get('problem.yaml') as { text: string }
  expect((await readFiles({ ...DOUBLING, 'problem.yaml': text })).tags).toEqual(['binary search', '007'])
})
