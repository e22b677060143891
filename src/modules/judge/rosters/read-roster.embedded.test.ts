import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tempDir } from '../../../../test/harness/temp-dir.ts'
import { sheetRow, workbook } from '../../../../test/harness/workbooks.ts'
import { declaring } from '../../../../test/harness/zips.ts'
import { showNumber } from '../../../platform/tabular/number-formats.ts'
import { readRoster } from './read-roster.ts'

async function read(content) {
  const path = join(tempDir(), 'roster')
  writeFileSync(path, await content)
  return readRoster(path, 10)
}

const refusalOf = (content) =>
  read(content).then(
    () => undefined,
    (error) => error.options.errors[0],
  )

const JAPANESE = '学籍番号,氏名\r\n00123,山田\r\n'
const SHIFT_JIS = Buffer.from('8a7790d094d48d862c8e8196bc0d0a30303132332c8e5293630d0a', 'hex')

test.for([
  ['UTF-8', JAPANESE],
  ['UTF-8 with a mark', `\ufeff${JAPANESE}`],
  ['UTF-16 with tabs', Buffer.from(`\ufeff${JAPANESE.replaceAll(',', '\t')}`, 'utf16le')],
  ['Shift_JIS', SHIFT_JIS],
  [
    'a title, semicolons, a formula and a total',
    'Class list\n\nNo.;Student ID;Name (required)\n1;="00123";山田\n2;;\nTotal;1;\n',
  ],
  ['full-width digits', 'ＩＤ,氏名（カナ）,氏名\n００１２３,ヤマダ,山田'],
])('CSV keeps leading zeros and names: %s', async ([, content]) => {
  expect(await read(content)).toMatchObject({ rows: [{ username: '00123', name: '山田' }], faults: [] })
})

test('a workbook is read as it shows: number formats, merged cells, no readings and no hidden sheet', async () => {
  const roster = [
    sheetRow(1, '2027 年度'),
    sheetRow(3, '学籍番号', '姓', '名', 'チーム', '備考'),
    sheetRow(4, ['s="1"', 123], ['t="s"', 0], '太郎', 'R&amp;D'),
    sheetRow(6, ['s="2"', 45], 'Lovelace', 'Ada'),
    sheetRow(7, ['', '2.0270001E7'], ['t="str"', 'Solo']),
  ]
  const file = workbook(
    [
      { name: 'Old', state: 'hidden', xml: sheetRow(1, 'id', 'name', 'team', 'room', 'seat') },
      { name: 'Cover', xml: sheetRow(1, 'Name', 'Spring Cup') },
      { name: '名簿', xml: `${roster.join('')}<mergeCells><mergeCell ref="D4:D6"/></mergeCells>` },
    ],
    { strings: ['<r><t>山</t></r><r><t>田</t></r><rPh><t>ヤマダ</t></rPh>'], formats: ['00000', '"S"000'] },
  )
  expect(await read(file)).toMatchObject({
    sheet: '名簿',
    ignoredColumns: ['備考'],
    rows: [
      { number: 4, username: '00123', name: '山田 太郎', team: 'R&D' },
      { number: 6, username: 'S045', name: 'Ada Lovelace', team: 'R&D' },
      { number: 7, username: '20270001', name: 'Solo', team: '' },
    ],
  })
})

test.for([
  ['1234567', '000', '1234567'],
  ['1234', '000\\-0000', '000-1234'],
  ['7', '0_);[Red]\\(0\\)', '7'],
  ['1234', '#,##0.00', '1234'],
  ['0.30000000000000004', 'General', '0.3'],
  ['46024', 'm"月"d"日"', '2026-01-02'],
  ['46024', 'yyyymmdd;@', '20260102'],
])('the number %s in the format %s is %s', ([stored, format, shown]) => {
  expect(showNumber(stored, format)).toBe(shown)
})

test("a workbook's parts are found by their links, and its dates may count from 1904", async () => {
  const inline = '<c r="C2" t="inlineStr"><v>Red</v><is><t>Red</t></is></c></row>'
  const xml = sheetRow(1, 'name', 'room', 'team') + sheetRow(2, ['t="s"', 0], ['s="1"', 1]).replace('</row>', inline)
  const blank = { name: 'Blank form', xml: sheetRow(1, 'name', 'room', 'team') }
  const parts = { strings: ['<t>Ada</t>'], formats: ['yyyy-mm-dd'], folder: 'book', date1904: true }
  expect((await read(workbook([blank, { name: 'A', xml }], parts))).rows).toMatchObject([
    { name: 'Ada', room: '1904-01-02', team: 'Red' },
  ])
})

test("a formula's error and an id that CLICS forbids are faults, and a password keeps its zeros", async () => {
  const { rows, faults } = await read('id,name,team,password\na1,#N/A,,\na2,Ben,#REF!,\na3,Cy,#N/A,="00012345"')
  expect(faults.map(({ row, code }) => `${row} ${code}`)).toEqual(['2 formula_error', '3 formula_error'])
  expect(rows[2]).toMatchObject({ team: '', password: '00012345' })
  expect((await read('[{"username": "a1", "team_id": "a/b"}]')).faults).toMatchObject([{ row: 1, code: 'bad_id' }])
})

test('a zip bomb, a damaged workbook and a file that is no roster are refused with their cause', async () => {
  const bomb = await workbook([{ name: 'A', xml: ' '.repeat(25 * 1024 ** 2) }])
  const small = await workbook([{ name: 'A', xml: sheetRow(1, 'name') + sheetRow(2, 'Ada') }])
  const classes = ['A', 'B'].map((name) => ({ name, xml: sheetRow(1, 'name') + sheetRow(2, name) }))
  const cases = [
    [workbook(classes), 'roster_several_sheets'],
    [`name\nAda\n${',\n'.repeat(100)}"never reached`, 'roster_too_long'],
    [bomb, 'xlsx_too_large'],
    [declaring(1000)(Buffer.from(bomb)), 'xlsx_unreadable'],
    [small.subarray(0, small.length - 40), 'xlsx_unreadable'],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'roster_old_excel'],
    ['', 'roster_empty'],
    ['name,room\n', 'roster_empty'],
    ['Ada,101\nBen,102', 'roster_no_headings'],
    ['name,room,Name\nAda,1,Ben', 'roster_repeated_heading'],
    ['name,room\nLovelace, Ada,101', 'roster_broken_row'],
    ['name,room\n"Ada,101', 'roster_broken_row'],
    [`name\n${'x\n'.repeat(11)}`, 'roster_too_long'],
    ['[{"username": "a1", "password": "open sesame"', 'accounts_file_unreadable'],
  ]
  for (const [content, code] of cases) expect((await refusalOf(content))?.code).toBe(code)
  const yaml = await refusalOf('- username: a1\n  password: "open sesame\n- username: [')
  expect(yaml.message).toMatch(/^The YAML is not valid at line \d$/)
})

test('duplicates and teammates who disagree are named by both rows', async () => {
  const { faults } = await read('id,team,room,seat\na1,Red,1,1\nA1,,1,2\nb1,Blue,1,1\nc1,red,2,\n,Green,,')
  expect(faults.map(({ row, code, number }) => [row, code, number])).toEqual([
    [3, 'same_username', 2],
    [4, 'same_seat', 2],
    [5, 'team_differs', 2],
    [6, 'no_username', undefined],
  ])
  expect((await read('name\n山田 太郎\n山田　太郎')).faults).toMatchObject([{ row: 3, code: 'same_name', number: 2 }])
})

test.for([
  ['JSON', '[{"id": "team-007", "username": "team-007", "password": "00012345", "type": "team", "team_id": 7}]'],
  [
    'YAML',
    '# Made for the final\n---\n- username: team-007\n  password: 00012345\n  type: team\n  team_id: 7\n  name: null',
  ],
  ['TSV', 'accounts\t1\r\nteam\t\tteam-007\t00012345\r\n'],
])('CLICS accounts keep their ids: %s', async ([, content]) => {
  expect((await read(content)).rows).toMatchObject([
    { username: 'team-007', name: '', password: '00012345', clics: { id: 'team-007', type: 'team', teamId: '7' } },
  ])
})
