import type { ContestEvent } from '../../../src/contracts/judge/contests/contests.ts'

export const CONTESTS_KEY = ['judge', 'contests']

/** Covers all the queries of one contest. */
export function wholeContestKey(id: string): string[] {
  return ['judge', 'contest', id]
}

/** Queries under a key are read again when a live event of its kind arrives. */
export function contestKey(id: string, kind: ContestEvent['kind']): string[] {
  return [...wholeContestKey(id), kind]
}
