import { answerCalls } from '../../../../platform/threads/answer-calls.ts'
import { align } from './align.ts'
import { compare } from './compare.ts'
import { type Fingerprinted, fingerprint, type Source } from './fingerprints.ts'

const calls = {
  /** Keeps one print in `stride`, and the same ones of every source. */
  fingerprintAll: (sources: Source[], stride: number): Fingerprinted[] =>
    sources.map(fingerprint).map(({ family, prints }) => ({
      family,
      prints: prints.filter((print) => print % stride === 0),
    })),
  compare,
  align,
}

export type MatchingCalls = typeof calls

await answerCalls(calls)
