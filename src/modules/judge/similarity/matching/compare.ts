import { INTERACTIVE_SCRIPT, TEMPLATES } from '../../../../contracts/judge/starter-code.ts'
import { type Fingerprinted, fingerprint, type Source } from './fingerprints.ts'

/** `first` and `second` are places in the list that was compared, and `first` is the lower. */
export interface ScoredPair {
  first: number
  second: number
  score: number
}

export interface Comparison {
  /** The most similar first. */
  pairs: ScoredPair[]
  isCut: boolean
  /** The prints of the templates, and those that most authors have. */
  ignored: number[]
}

const MAX_PAIRS = 500
const LEAST_SCORE = 0.2
/** So that a crowd with one answer leaves room for the other pairs. */
const MAX_EARLIER_PARTNERS = 10
/** So few may all have copied, even where they are the majority. */
const LARGEST_RING = 10
/** Less shared weight than this is little evidence, however alike two short programs are. */
const ENOUGH_WEIGHT = 12

const STARTER_CODE: Source[] = [
  ...Object.entries(TEMPLATES).map(([language, source]) => ({ language, source })),
  { language: 'javascript', source: INTERACTIVE_SCRIPT },
]

interface Holding {
  holders: number[]
  weight: number
}

/** A print weighs 1 while two sources at most have it, and falls towards 0 as all of its family do. */
function weighPrints(sources: Fingerprinted[], ignored: Set<number>): Map<number, Holding> {
  const familySizes = new Map<string, number>()
  for (const { family } of sources) familySizes.set(family, (familySizes.get(family) ?? 0) + 1)
  const holdings = new Map<number, Holding & { peers: number }>()
  for (const [place, { family, prints }] of sources.entries()) {
    for (const print of prints) {
      const holding = holdings.get(print)
      if (holding) holding.holders.push(place)
      else if (!ignored.has(print))
        holdings.set(print, { holders: [place], weight: 1, peers: familySizes.get(family) ?? 1 })
    }
  }
  for (const [print, holding] of holdings) {
    const count = holding.holders.length
    if (count > Math.max(LARGEST_RING, holding.peers / 2)) {
      ignored.add(print)
      holdings.delete(print)
    } else if (count > 2) {
      holding.weight = Math.max(0, 1 - Math.log(count - 1) / Math.log(holding.peers))
    }
  }
  return holdings
}

const bestFirst = (a: ScoredPair, b: ScoredPair): number =>
  b.score - a.score || a.second - b.second || a.first - b.first

/** The editor's starter code is always among the templates. */
export function compare(sources: Fingerprinted[], templates: Source[]): Comparison {
  const ignored = new Set([...STARTER_CODE, ...templates].flatMap((template) => [...fingerprint(template).prints]))
  const holdings = weighPrints(sources, ignored)
  const totals: number[] = []
  const pairs: ScoredPair[] = []
  let isCut = false
  for (const [second, { family, prints }] of sources.entries()) {
    const shared = new Float64Array(second)
    let total = 0
    for (const print of prints) {
      const holding = holdings.get(print)
      if (!holding) continue
      total += holding.weight
      for (const first of holding.holders) {
        if (first >= second) break
        shared[first] = (shared[first] ?? 0) + holding.weight
      }
    }
    totals.push(total)
    const partners: ScoredPair[] = []
    shared.forEach((weight, first) => {
      if (weight === 0 || sources[first]?.family !== family) return
      const score = (weight / Math.sqrt(total * (totals[first] ?? total))) * Math.min(1, weight / ENOUGH_WEIGHT)
      if (score >= LEAST_SCORE) partners.push({ first, second, score })
    })
    isCut ||= partners.length > MAX_EARLIER_PARTNERS
    pairs.push(...partners.sort(bestFirst).slice(0, MAX_EARLIER_PARTNERS))
  }
  isCut ||= pairs.length > MAX_PAIRS
  return { pairs: pairs.sort(bestFirst).slice(0, MAX_PAIRS), isCut, ignored: [...ignored] }
}
