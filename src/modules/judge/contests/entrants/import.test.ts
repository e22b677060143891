import { expect } from 'vitest'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { storeContest } from '../../../../../test/harness/contests.ts'
import { test } from '../../../../../test/harness/server.ts'
import { IMPORTED_AT_ONCE } from './import-files.ts'
import { readClicsFiles } from './read-files.ts'

const textOf = (content) =>
  typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content)
const read = (name, content) => readClicsFiles([{ name, bytes: Buffer.from(textOf(content)) }])

test('CLICS files import with their ids, whole or not at all, and again to update', async ({ server }) => {
  const organiser = await server.signUp('olga', 'setter')
  const base = `/contests/${(await storeContest(server, organiser)).id}`
  function upload(files, query = '') {
    const form = new FormData()
    for (const [name, content] of Object.entries(files)) form.append('file', new Blob([textOf(content)]), name)
    return organiser.post(`${base}/entrants/import${query}`, form)
  }
  const entrants = async (query = '') => (await organiser.get(`${base}/entrants${query}`)).body.items
  const teams = [
    { id: '007', name: 't7', display_name: 'Owls', icpc_id: 991, organization_id: 'u', group_ids: ['n'] },
    { id: 'sys', name: 'Testers', group_ids: ['x'], location: { description: 'B4' } },
  ]
  const files = {
    'teams.json': teams,
    'groups.json': [
      { id: 'n', name: 'North' },
      { id: 'x', name: 'System', hidden: true },
    ],
    'organizations.json': [{ id: 'u', name: 'Guild', formal_name: 'The Guild', country: 'JPN' }],
  }

  const broken = await upload({ ...files, 'teams.json': [...teams, { id: '9', name: 'Larks', group_ids: ['s'] }] })
  expect(broken.body.detail).toContain('teams.json, entry 3: there is no group with the id s')
  const preview = expectStatus(await upload(files, '?dry_run=true'), 200)
  expect(preview).toMatchObject({ teams: { added: 2 }, groups: { added: 2 }, organisations: { added: 1 } })
  expect([await entrants(), (await organiser.get(`${base}/groups`)).body.items]).toEqual([[], []])

  expect((await upload(files)).body).toEqual(preview)
  const [owls, testers] = await entrants()
  expect(owls).toMatchObject({
    external_id: '007',
    name: 'Owls',
    icpc_id: '991',
    organisation: 'Guild',
    groups: [{ name: 'North' }],
    is_hidden: false,
  })
  expect(testers).toMatchObject({ is_hidden: true, seat: 'B4' })
  expect((await upload(files)).body.teams).toEqual({ added: 0, changed: 0, unchanged: 2 })

  expectStatus(await organiser.patch(`${base}/entrants/${owls.id}`, { seat: 'A1' }), 200)
  expect((await upload({ 'teams.json': [{ ...teams[0], group_ids: [] }] })).body.teams.changed).toBe(1)
  expect((await upload({ 'organizations.json': [{ id: 'u', name: 'Academy' }] })).body.organisations.changed).toBe(1)
  expect(await entrants('?q=academy')).toMatchObject([{ id: owls.id, seat: 'A1', groups: [] }])
})

test('teams.tsv is read as the ICPC writes it and as a spreadsheet saves it', () => {
  const tsv =
    'File_Version\t2\n1\t55\t4\tHoos, "the" best\tUniversity of Virginia\tU Virginia\tUSA\tINST-U-12\n02\t\t\tふくろう\t森の大学\n'
  const expected = read('teams.tsv', tsv)
  expect(expected.teams).toMatchObject([
    { id: '1', icpc_id: '55', group_ids: ['4'], name: 'Hoos, "the" best', organisation_id: '12' },
    { id: '02', icpc_id: null, group_ids: [], name: 'ふくろう', organisation_id: expected.organisations[1].id },
  ])
  expect(expected.organisations).toMatchObject([{ name: 'U Virginia', country: 'USA' }, { name: '森の大学' }])
  expect(read('teams.tsv', Buffer.from(`\ufeff${tsv.replaceAll('\n', '\r\n')}`, 'utf16le'))).toEqual(expected)
  expect(read('groups.tsv', 'Our sites\ngroups\t1\n1,204\tNorth\n').groups).toMatchObject([{ id: '1204' }])
  expect(read('groups.tsv', '1\tNorth, East, West\n').groups).toMatchObject([{ id: '1', name: 'North, East, West' }])
})

test.for([
  ['teams.json', '[\n{"id": "1",\n "name": "Ow', 'teams.json, line 3: the JSON is not valid'],
  ['teams.json', [{ id: '1' }], 'teams.json, entry 1: name is missing'],
  ['teams.json', [null], 'entry 1: it must be an object'],
  ['teams.json', [{ id: 'a b', name: 'x' }], '"a b" is no id'],
  ['teams.json', [], 'it holds no teams'],
  ['teams.json', Array(1001).fill({}), 'more than 1000 entries'],
  ['groups.tsv', 'groups\t1\n1\tNorth\n\n1\tSouth\n', 'groups.tsv, row 4: the id 1 is also that of groups.tsv, row 2'],
  ['groups.tsv', 'groups\t1\n1\t"North\n2\tSouth"\n', 'groups.tsv, row 2: a quotation mark is not closed'],
  ['groups.tsv', `groups\t1\n${'id\n'.repeat(3001)}1\tNorth`, 'more than 1000 entries'],
  ['groups.tsv', 'groups\t1\n\n\n1\t"North', 'Row 4 has a quotation mark'],
  ['people.json', [], 'people.json: name it teams.json'],
])('a fault names its place: %s, case %#', ([name, content, message]) => {
  expect(() => read(name, content)).toThrow(message)
})

test('an import of many slices makes nothing if its last entry is at fault, and otherwise all', async ({ server }) => {
  const organiser = await server.signUp('olga', 'setter')
  const base = `/contests/${(await storeContest(server, organiser)).id}`
  const ids = Array.from({ length: 2 * IMPORTED_AT_ONCE + 1 }, (_, index) => String(index))
  function upload(lastGroup) {
    const teams = ids.map((id) => ({ id, name: `Team ${id}`, organization_id: id, group_ids: ['n'] }))
    teams.at(-1).group_ids = [lastGroup]
    const groups = [
      { id: 'n', name: 'North' },
      { id: 'x', name: 'System', hidden: true },
    ]
    const organizations = ids.map((id) => ({ id, name: `Guild ${id}` }))
    const form = new FormData()
    for (const [name, content] of Object.entries({ teams, groups, organizations })) {
      form.append('file', new Blob([textOf(content)]), `${name}.json`)
    }
    return organiser.post(`${base}/entrants/import`, form)
  }
  const count = async (path) => expectStatus(await organiser.get(`${base}/${path}`), 200).total_count

  expect((await upload('s')).body.detail).toContain(`entry ${ids.length}`)
  expect([await count('entrants'), (await organiser.get(`${base}/groups`)).body.items]).toEqual([0, []])
  expect(await count('scoreboard')).toBe(0)
  expect((await upload('x')).body).toMatchObject({ teams: { added: ids.length }, organisations: { added: ids.length } })
  expect([await count('entrants'), await count('scoreboard')]).toEqual([ids.length, ids.length - 1])
  expect((await upload('x')).body.teams).toEqual({ added: 0, changed: 0, unchanged: ids.length })
})
