import type { Position } from './replica-positions.ts'

const KEPT_SAMPLES = 240

interface Sample extends Position {
  /** When it was asked for, by this process's monotonic clock. It covers every commit before then. */
  atMs: number
}

/** The primary's latest positions, which turn an age into a place in the log without comparing two machines' clocks. */
export interface Trail {
  add(position: Position, askedAtMs: number): void
  newest(): Position | undefined
  /** The least that is known to cover every commit before `timeMs`. Undefined if nothing was learnt since then. */
  covering(timeMs: number): Position | undefined
  /** When a replica at `position` was first seen to lack something. `knownMs` is the previous answer. */
  behindSince(position: Position, knownMs: number | undefined): number | undefined
}

export function createTrail(): Trail {
  let samples: Sample[] = []
  return {
    add({ history, offset }, atMs) {
      if (samples.at(-1)?.history !== history) samples = []
      if (samples.push({ history, offset, atMs }) > KEPT_SAMPLES) samples.shift()
    },
    newest: () => samples.at(-1),
    covering: (timeMs) => samples[samples.findLastIndex(({ atMs }) => atMs < timeMs) + 1],
    behindSince(position, knownMs) {
      const missed = samples.find(({ history, offset }) => history !== position.history || offset > position.offset)
      // It may have fallen behind before the oldest sample that is kept.
      return missed && missed === samples[0] ? Math.min(missed.atMs, knownMs ?? missed.atMs) : missed?.atMs
    },
  }
}
