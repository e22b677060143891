import { expect, test } from 'vitest'
import { DAY_MS } from '../../../platform/clock.ts'
import { assessCapacity, RESTART_GRACE_MS } from './capacity.ts'

const ALL = ['c', 'cpp', 'python', 'java', 'javascript', 'typescript', 'go', 'rust', 'kotlin', 'pascal']

const abilities = (ids, version = '1') => ({
  sandbox: { backend: 'landlock', checks: [] },
  languages: [...new Set([...ids, ...ALL])].map((id) => ({
    id,
    name: id,
    version,
    available: ids.includes(id),
    reason: null,
  })),
  slots: 2,
})
const offering = (judge) => ({
  id: 'other',
  queues: ['judge'],
  offers: { judge },
  isLive: true,
  silentForMs: 0,
  startedAt: 0,
})
const live = (...ids) => offering(abilities(ids))
const gone = (silentForMs, ...ids) => ({ ...live(...ids), isLive: false, silentForMs })
const idsOf = ({ working, waiting }) => [working, waiting].map((languages) => languages.map(({ id }) => id))

test.for([
  ['nobody ever judged', [], [], ALL],
  ['only a web process runs', [{ ...live('c'), queues: ['default'] }], [], ALL],
  ['the first worker is examining its machine', [offering(undefined)], [], ALL],
  ['an offer cannot be read', [offering({ languages: 7 })], [], ALL],
  ['the only worker so far could do nothing, and left', [gone(0)], [], ALL],
  ['the only worker can do nothing', [live()], [], []],
  ['workers differ', [live('python', 'zig'), live('c', 'python')], ['c', 'python', 'zig'], []],
  ['a worker has just left', [live('c'), gone(RESTART_GRACE_MS, 'c', 'python')], ['c'], ['python']],
  ['a worker left long ago', [live('c'), gone(RESTART_GRACE_MS + 1, 'python')], ['c'], []],
  [
    'all left long ago',
    [gone(DAY_MS, 'c'), gone(DAY_MS + 1000, 'python'), gone(2 * DAY_MS, 'cpp')],
    [],
    ['c', 'python'],
  ],
  ['the next worker is examining its machine', [offering(undefined), gone(DAY_MS, 'c')], [], ['c']],
])('languages work or wait when %s', ([, roster, working, waiting]) => {
  expect(idsOf(assessCapacity(roster))).toEqual([working, waiting])
})

test('a process counts its own languages, though the list has it as silent or not at all', () => {
  const own = { id: 'own', abilities: abilities(['c']) }
  for (const roster of [[], [{ ...gone(DAY_MS, 'python'), id: 'own' }]]) {
    expect(idsOf(assessCapacity(roster, own))).toEqual([['c'], []])
  }
})

test('a language names each version that a worker has, once', () => {
  const roster = ['13', '12', '13'].map((version) => offering(abilities(['c'], version)))
  expect(assessCapacity(roster).working).toEqual([{ id: 'c', name: 'c', version: '12; 13' }])
})
