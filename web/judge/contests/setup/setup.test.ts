import { expect, test } from 'vitest'
import { formatLength, splitCountdown } from './durations.ts'
import { paced } from './paced.ts'
import { relabelled, withAdded } from './problem-list.ts'
import { endingAt, startingAt, toSchedule, toTimes } from './schedule.ts'
import { tabAt } from './tabs.ts'

test('a countdown shows zero only when the time has come', () => {
  expect([1, 0, -5, 90_061_000].map(splitCountdown)).toEqual([
    { days: 0, clock: '0:00:01' },
    { days: 0, clock: '0:00:00' },
    { days: 0, clock: '0:00:00' },
    { days: 1, clock: '1:01:01' },
  ])
  expect(formatLength(150 * 60_000, 'en')).toBe('2 hr 30 min')
})

test('an early start keeps the lengths, and an early end keeps a freeze that it still reaches', () => {
  const at = (hour) => `2030-05-01T${hour}:00:00.000Z`
  const times = { starts_at: at(12), freezes_at: at(16), ends_at: at(18) }
  expect(startingAt(times, Date.parse(at(10)))).toEqual({ starts_at: at(10), freezes_at: at(14), ends_at: at(16) })
  expect(endingAt(times, Date.parse(at(17)))).toEqual({ ...times, ends_at: at(17) })
  expect(endingAt(times, Date.parse(at(16)))).toEqual({ ...times, ends_at: at(16), freezes_at: null })
})

test('the form of times moves only what was changed, and never a freeze that has begun', () => {
  const times = {
    starts_at: '2030-05-01T09:00:20.000Z',
    ends_at: '2030-05-01T14:00:30.000Z',
    freezes_at: '2030-05-01T13:00:40.000Z',
  }
  const schedule = toSchedule(times)
  expect(toTimes(schedule, times)).toEqual(times)
  const longer = { ...schedule, minutes: 10 }
  const ends_at = '2030-05-01T14:10:20.000Z'
  expect(toTimes(longer, times)).toEqual({ ...times, ends_at, freezes_at: '2030-05-01T13:10:20.000Z' })
  expect(toTimes(longer, { ...times, is_frozen: true })).toEqual({ ...times, ends_at })
  expect(toTimes({ ...schedule, freeze: '' }, times).freezes_at).toBe(null)
  expect(toTimes({ ...schedule, start: '' })).toBeUndefined()
})

test('labels follow the order unless someone chose them', () => {
  const list = ['x', 'y', 'y'].reduce((all, id) => withAdded(all, { id, title: id }, 1), [])
  const labelsOf = (before) => relabelled(before, before.toReversed()).map(({ key, label }) => key + label)
  expect(labelsOf(list)).toEqual(['yA', 'xB'])
  expect(labelsOf([list[0], { ...list[1], label: 'A2' }])).toEqual(['yA2', 'xA'])
})

test('a burst of requests makes one more round, after a failure too', async () => {
  const [rounds, rests] = [[], []]
  const ask = paced(
    async (key) => rounds.push(key) && Promise.reject(new Error('offline')),
    () => new Promise((resolve) => rests.push(resolve)),
  )
  const first = ask('board')
  for (const key of ['board', 'board', 'runs']) ask(key)
  expect(rounds).toEqual(['board', 'runs'])
  for (const index of [0, 2]) {
    await expect.poll(() => rests[index]).toBeDefined()
    rests[index]()
  }
  await first
  expect(rounds).toEqual(['board', 'runs', 'board'])
})

test('a page below a tab belongs to that tab', () => {
  const paths = ['/contests/x', '/app/contests/x/runs', '/contests/x/jury/runs/7']
  expect(paths.map(tabAt)).toEqual(['overview', 'runs', 'juryRuns'])
})
