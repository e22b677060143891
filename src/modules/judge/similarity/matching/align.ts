import type { Match, Span } from '../../../../contracts/judge/similarity.ts'
import { readWindows, type Source, WINDOW } from './fingerprints.ts'
import type { Token } from './tokens.ts'

/** Equal tokens on both sides, from these places. */
interface Stretch {
  first: number
  second: number
  length: number
}

const MAX_MATCHES = 100
/** Bounds the work on a source that repeats itself. */
const MAX_PLACES_OF_PRINT = 20
/** What is left of a stretch beside a longer one is still shown from this length. */
const SHORTEST_REMAINDER = WINDOW / 2

function findStretches(ours: number[], theirs: number[], ignored: Set<number>): Stretch[] {
  const places = new Map<number, number[]>()
  for (const [at, print] of theirs.entries()) {
    const known = places.get(print) ?? []
    if (!ignored.has(print) && known.length < MAX_PLACES_OF_PRINT) places.set(print, [...known, at])
  }
  const stretches: Stretch[] = []
  const reachOfDiagonal = new Map<number, number>()
  for (const [first, print] of ours.entries()) {
    for (const second of places.get(print) ?? []) {
      if (first < (reachOfDiagonal.get(second - first) ?? 0)) continue
      let count = 1
      const goesOn = (next: number | undefined): boolean =>
        next !== undefined && next === theirs[second + count] && !ignored.has(next)
      while (goesOn(ours[first + count])) count++
      reachOfDiagonal.set(second - first, first + count)
      stretches.push({ first, second, length: count + WINDOW - 1 })
    }
  }
  return stretches
}

/** The longest first, each token once. */
function tile(stretches: Stretch[]): Stretch[] {
  const [ours, theirs] = [new Set<number>(), new Set<number>()]
  const tiles: Stretch[] = []
  for (const { first, second, length } of stretches.sort((a, b) => b.length - a.length).slice(0, 20 * MAX_MATCHES)) {
    for (let start = 0, at = 0; at <= length; at++) {
      if (at < length && !ours.has(first + at) && !theirs.has(second + at)) continue
      if (at - start >= SHORTEST_REMAINDER) {
        tiles.push({ first: first + start, second: second + start, length: at - start })
        for (let taken = start; taken < at; taken++) {
          ours.add(first + taken)
          theirs.add(second + taken)
        }
      }
      start = at + 1
    }
  }
  return tiles.slice(0, MAX_MATCHES)
}

function spanOf(tokens: Token[], start: number, length: number): Span {
  return { from: tokens[start]?.from ?? 0, to: tokens[start + length - 1]?.to ?? 0 }
}

/** The passages that two sources share, wherever they were moved. */
export function align(first: Source, second: Source, ignored: number[]): Match[] {
  const [ours, theirs] = [readWindows(first), readWindows(second)]
  const given = new Set(ignored)
  const isGiven = (at: number): boolean =>
    ours.windows.slice(Math.max(0, at - WINDOW + 1), at + 1).some((print) => given.has(print))
  // A stretch that begins at the end of a template can leave a remainder that lies wholly within it.
  const isOwn = ({ first, length }: Stretch): boolean =>
    length >= WINDOW || Array.from({ length }, (_, at) => first + at).some((at) => !isGiven(at))
  return tile(findStretches(ours.windows, theirs.windows, given))
    .filter(isOwn)
    .sort((a, b) => a.first - b.first)
    .map(({ first, second, length }) => ({
      first: spanOf(ours.tokens, first, length),
      second: spanOf(theirs.tokens, second, length),
      token_count: length,
    }))
}
