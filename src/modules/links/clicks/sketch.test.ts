import { hash } from 'node:crypto'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { addHash, countDistinct, EXACT_UP_TO, emptySketch, encodeSketch, mergeSketch } from './sketch.ts'

function sketchOf(from, to) {
  const sketch = emptySketch()
  for (let n = from; n < to; n++) addHash(sketch, hash('sha256', String(n), 'buffer').readUInt32BE())
  return sketch
}

test('a few visitors are counted exactly, however often they come', () => {
  const sketch = sketchOf(0, EXACT_UP_TO)
  mergeSketch(sketch, encodeSketch(sketchOf(0, EXACT_UP_TO)))
  expect(countDistinct(sketch)).toBe(EXACT_UP_TO)
})

test.for([EXACT_UP_TO + 1, 2000, 10_000, 20_000, 200_000])('%d visitors are within three standard errors', (count) => {
  expect(Math.abs(countDistinct(sketchOf(0, count)) / count - 1)).toBeLessThan(3 * 0.016)
})

test('two sketches merge to the sketch of their union', () => {
  const size = fc.nat(2 * EXACT_UP_TO)
  const property = fc.property(size, size, size, (onlyFirst, shared, onlySecond) => {
    const end = onlyFirst + shared + onlySecond
    const merged = sketchOf(0, onlyFirst + shared)
    mergeSketch(merged, encodeSketch(sketchOf(onlyFirst, end)))
    expect(countDistinct(merged)).toBe(countDistinct(sketchOf(0, end)))
  })
  fc.assert(property, { seed: 1, numRuns: 40 })
})
