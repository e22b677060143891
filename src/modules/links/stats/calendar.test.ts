import fc from 'fast-check'
import { expect, test } from 'vitest'
import { DAY_MS, HOUR_MS } from '../../../platform/clock.ts'
import { QUARTER_MS } from '../clicks/tables.ts'
import { timelineOf } from './calendar.ts'

const NOW = Date.parse('2025-06-15T20:10:00Z')
const timeline = (query, firstClickMs = NOW) =>
  timelineOf({ period: '30d', time_zone: 'UTC', ...query }, NOW, firstClickMs)
const hoursOf = ({ bounds }) => bounds.slice(1).map((end, index) => (end - bounds[index]) / HOUR_MS)

test.for([
  ['America/New_York', '2025-03-09', '2025-03-09T05:00Z', 23],
  ['America/New_York', '2025-11-02', '2025-11-02T04:00Z', 25],
  ['Asia/Kolkata', '2025-03-09', '2025-03-08T18:30Z', 24],
  ['Asia/Kathmandu', '2025-03-09', '2025-03-08T18:15Z', 24],
  ['America/St_Johns', '2025-03-09', '2025-03-09T03:30Z', 23],
  ['Australia/Lord_Howe', '2025-04-06', '2025-04-05T13:00Z', 24.5],
  // These two change at midnight: one day has none, and the other has two.
  ['America/Santiago', '2024-09-08', '2024-09-08T04:00Z', 23],
  ['America/Havana', '2024-11-03', '2024-11-03T04:00Z', 25],
])('in %s, %s begins at %s and has %d hours', ([time_zone, day, start, hours]) => {
  const found = timeline({ time_zone, from: day, to: day, interval: 'day' })
  expect([found.labels, found.bounds[0], hoursOf(found)]).toEqual([[day], Date.parse(start), [hours]])
})

test('an hour that comes twice is two points, and a day that never was is none', () => {
  const repeated = timeline({ time_zone: 'America/New_York', from: '2025-11-02', to: '2025-11-02' })
  expect(repeated.labels.slice(1, 3)).toEqual(['2025-11-02T01:00-04:00', '2025-11-02T01:00-05:00'])
  const skipped = timeline({ time_zone: 'Pacific/Apia', from: '2011-12-29', to: '2011-12-31', interval: 'day' })
  expect(skipped.labels).toEqual(['2011-12-29', '2011-12-31'])
})

test.for([
  [{ period: '24h' }, 24, '2025-06-15T02:00+05:30', '2025-06-16T01:00+05:30'],
  [{ period: '7d' }, 7, '2025-06-10', '2025-06-16'],
  [{ period: '7d', interval: 'hour' }, 146, '2025-06-10T00:00+05:30', '2025-06-16T01:00+05:30'],
  [{ period: '90d' }, 90, '2025-03-19', '2025-06-16'],
  [{ period: '12m' }, 12, '2024-07', '2025-06'],
  [{ period: 'all' }, 2, '2025-06-16T00:00+05:30', '2025-06-16T01:00+05:30'],
  [{ from: '2025-06-01' }, 16, '2025-06-01', '2025-06-16'],
])("%j ends with the reader's current hour, day or month", ([query, length, first, last]) => {
  const { labels } = timeline({ time_zone: 'Asia/Kolkata', ...query })
  expect([labels.length, labels[0], labels.at(-1)]).toEqual([length, first, last])
})

test('all time begins with the day of the first click, in points that suit its length', () => {
  expect(timeline({ period: 'all' }, NOW - 9 * DAY_MS).labels).toHaveLength(10)
  expect(timeline({ period: 'all' }, NOW - 730 * DAY_MS).labels).toHaveLength(25)
})

test('in any zone, each day is the quarter hours that its clocks give that date', () => {
  const zones = fc.constantFrom(...Intl.supportedValuesOf('timeZone'))
  const property = fc.property(zones, fc.integer({ min: 2012, max: 2030 }), (timeZone, year) => {
    const dateAt = new Intl.DateTimeFormat('sv', { timeZone }).format
    const { bounds, labels } = timeline({
      time_zone: timeZone,
      from: `${year}-01-01`,
      to: `${year}-12-31`,
      interval: 'day',
    })
    expect(bounds.filter((timeMs) => timeMs % QUARTER_MS !== 0)).toEqual([])
    expect(bounds.slice(0, -1).map((timeMs) => dateAt(timeMs))).toEqual(labels)
    expect(bounds.slice(1).map((timeMs) => dateAt(timeMs - 1))).toEqual(labels)
  })
  fc.assert(property, { seed: 1, numRuns: 60 })
})
