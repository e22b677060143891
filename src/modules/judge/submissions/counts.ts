import type { Verdict } from '../../../contracts/verdicts.ts'

/** What a submission with this verdict adds to its problem's counters. JE is in neither. */
export function countsOf(verdict: Verdict | null): [submissions: number, accepted: number] {
  return [Number(verdict !== null && verdict !== 'JE'), Number(verdict === 'AC')]
}
