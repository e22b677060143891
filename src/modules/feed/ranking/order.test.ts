import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SIGNALS, SOURCES } from '../../../contracts/feed/timeline.ts'
import { DAY_MS, HOUR_MS } from '../../../platform/clock.ts'
import { packEntries, unpackEntries } from '../timeline/session-codec.ts'
import { blend, diversify, lightPass } from './order.ts'
import { fadedAffinity, qualityOf, standardRanker } from './ranker.ts'

const PLAIN = { author_id: 'a', source: 'following', ageMs: HOUR_MS, affinity: 0, dismissals: 0, isSeen: false }
const scoreOf = (candidate, features) =>
  standardRanker.score([{ ...PLAIN, ...candidate }], [{ likes: 0, comments: 0, quality: 1, ...features }])[0]

test('affinity, engagement, freshness, source, quality and dismissals each move the score their own way', () => {
  for (const higher of [[{ affinity: 1 }], [{ ageMs: 0 }], [{}, { likes: 1 }], [{}, { comments: 1 }]])
    expect(scoreOf(...higher)).toBeGreaterThan(scoreOf())
  for (const lower of [[{ source: 'network' }], [{ dismissals: 1 }], [{}, { quality: qualityOf(0, 5) }]])
    expect(scoreOf(...lower)).toBeLessThan(scoreOf())
  expect(scoreOf({ ageMs: 9000 * DAY_MS })).toBeGreaterThan(scoreOf({ ageMs: 9001 * DAY_MS }))
  expect(fadedAffinity(8, 60 * DAY_MS)).toBe(2)
})

test('with more candidates than room, a loud author gives way first', () => {
  const loud = Array.from({ length: 30 }, (_, at) => ({ ...PLAIN, id: `l${at}`, ageMs: at }))
  const quiet = Array.from({ length: 5 }, (_, at) => ({ ...PLAIN, id: `q${at}`, author_id: `q${at}`, ageMs: DAY_MS }))
  const kept = lightPass(standardRanker, [...loud, ...quiet], 20).map(({ candidate }) => candidate)
  expect(kept).toEqual([...loud.slice(0, 15), ...quiet.toReversed()])
})

test('ordering loses and repeats nothing, sinks seen posts, and lets no author run while another waits', () => {
  const post = fc.record({ author_id: fc.constantFrom('a', 'b', 'c'), ageMs: fc.nat(DAY_MS), isSeen: fc.boolean() })
  const property = fc.property(fc.array(post, { maxLength: 40, size: 'max' }), (posts) => {
    const candidates = posts.map((each, at) => ({ ...PLAIN, ...each, id: String(at) }))
    const ordered = blend(diversify(lightPass(standardRanker, candidates, 500)), [], 100).map((each) => each.candidate)
    expect(ordered.toSorted((a, b) => a.id - b.id)).toEqual(candidates)
    expect(ordered.map((each) => Number(each.isSeen)).join('')).toMatch(/^0*1*$/)
    const authors = ordered.flatMap((each) => (each.isSeen ? [] : each.author_id)).join('')
    expect(authors).not.toMatch(/(.)\1\1(?!\1|$)/)
  })
  fc.assert(property, { seed: 1 })
})

test('a session reads back as it was packed, also through UTF-8', () => {
  const id = fc.stringMatching(/^[0-9a-z]{20}$/)
  const entry = fc.record({
    id: fc.oneof(id, fc.constant('z'.repeat(20))),
    author_id: fc.oneof(id, fc.constant('0'.repeat(20))),
    source: fc.constantFrom(...SOURCES),
    signals: fc.subarray([...SIGNALS]),
  })
  const property = fc.property(fc.array(entry), (entries) => {
    const read = unpackEntries(Buffer.from(packEntries(entries)).toString())
    expect(Array.from({ length: read.length }, (_, at) => read.at(at))).toEqual(entries)
  })
  fc.assert(property, { seed: 1 })
})
