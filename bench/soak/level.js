import { median } from '../harness/rounds.js'

export const MAX_GROWTH = 0.1
export const SLACK_MB = 5

/**
 * The lowest heap is the nearest to what a collection leaves. Resident memory follows the collector's sawtooth and
 * seldom falls back, so it takes the median.
 */
export const MEASURES = { residentMb: median, heapMb: (values) => Math.min(...values) }

/** Compares the last quarter of the samples with the second. In the first, caches fill and code is compiled. */
export function levelOf(samples, name) {
  const size = Math.max(1, Math.floor(samples.length / 4))
  const [early, late] = [samples.slice(size, 2 * size), samples.slice(-size)].map((quarter) =>
    MEASURES[name](quarter.map((sample) => sample[name])),
  )
  const allowed = Math.max(MAX_GROWTH * early, SLACK_MB)
  return { early, late, allowed, isLevel: late - early <= allowed }
}
