import fc from 'fast-check'
import { expect, test } from 'vitest'
import { decodeText } from '../../contracts/decode-text.ts'
import { readDate } from './dates.ts'
import { readCsv } from './read-csv.ts'
import { readJson } from './read-json.ts'
import { readCount } from './values.ts'
import { writeCsv } from './write-csv.ts'

function read(reader, ...args) {
  const rows = []
  return { columns: reader(...args, (row) => rows.push(row)), rows }
}

const rate = (cells) => cells.filter((cell) => ['id', 'text'].includes(cell)).length

test.for([
  ['2024-03-15T10:20:30.5+09:00', {}, '2024-03-15T01:20:30.500Z'],
  ['2024-03-15 10:20:30 +0000 UTC', {}, '2024-03-15T10:20:30.000Z'],
  ['Fri, 15 Mar 2024 10:20:30 GMT', {}, '2024-03-15T10:20:30.000Z'],
  ['March 5th, 2024 12:05 AM', {}, '2024-03-05T00:05:00.000Z'],
  ['2024年3月15日(金) 9時5分', { zone: 'Asia/Tokyo' }, '2024-03-15T00:05:00.000Z'],
  ['15.03.2024', {}, '2024-03-15T00:00:00.000Z'],
  ['3/15/2024', {}, '2024-03-15T00:00:00.000Z'],
  ['02/02/2024', {}, '2024-02-02T00:00:00.000Z'],
  ['01/02/2024', { order: 'dmy' }, '2024-02-01T00:00:00.000Z'],
  ['01/02/2024', { order: 'mdy' }, '2024-01-02T00:00:00.000Z'],
  ['45366.5', {}, '2024-03-15T12:00:00.000Z'],
  ['1710498030', { zone: 'Asia/Tokyo' }, '2024-03-15T10:20:30.000Z'],
  ['2024-03-31 03:30', { zone: 'Europe/Berlin' }, '2024-03-31T01:30:00.000Z'],
  ['01/02/2024', {}, 'ambiguous'],
  ['15/03/24', {}, 'ambiguous'],
  ['15/03/2024', { order: 'mdy' }, 'invalid'],
  ['2023-02-29', {}, 'invalid'],
  ['2024-03-15 24:30', {}, 'invalid'],
  ['2024-03-15 10:20 CST', {}, 'invalid'],
])('the date %s with %j is %s', ([cell, options, expected]) => {
  const date = readDate(cell, options)
  expect(typeof date === 'string' ? date : new Date(date.timeMs).toISOString()).toBe(expected)
})

test('a count is read in any grouping, and a fraction is refused', () => {
  for (const cell of ['1234', '1,234', '1.234', '1 234', '1234.0', '１２３４', '1.234E+03', '1,234E+03']) {
    expect(readCount(cell), cell).toBe(1234)
  }
  for (const cell of ['12.5', '-1', '1.2k', '1.234E+00', '1E+30', '#DIV/0!'])
    expect(readCount(cell), cell).toBeUndefined()
})

test('any text that is written as CSV is read back, and no cell begins as a formula', () => {
  const text = fc.string({ unit: fc.constantFrom(...`a1 '"=+-@,;|\t\né😀`) }).map((each) => each.trim())
  const property = fc.property(fc.array(text, { maxLength: 5 }), (texts) => {
    const file = writeCsv(['id', 'text'], [...texts.entries()])
    const { rows } = read(readCsv, decodeText(Buffer.from(file)), rate)
    expect(rows.map(({ cells }) => cells[1] ?? '')).toEqual(texts)
    expect(file).not.toMatch(/\r\n\d,"?[=+@-]/)
  })
  fc.assert(property, { seed: 5, numRuns: 200 })
})

test('rows keep the numbers that a spreadsheet shows', () => {
  expect(read(readCsv, 'My list\n\nid;text\n1;"a\nb"\n;\nid;text\n2;c\n', rate).rows).toEqual([
    { number: 4, cells: ['1', 'a\nb'] },
    { number: 7, cells: ['2', 'c'] },
  ])
})

test('pages of JSON, one to a line, make one table with nested fields as columns', () => {
  const text = '{"data":[{"id":1,"meta":{"limit":5}}]}\n{"data":[{"tags":["a"],"id":2}]}\n'
  const { columns, rows } = read(readJson, text, ['data'])
  expect(columns).toEqual(['id', 'meta.limit', 'tags'])
  expect(rows.map(({ cells }) => cells)).toEqual([
    ['1', '5'],
    ['2', '', '["a"]'],
  ])
})
