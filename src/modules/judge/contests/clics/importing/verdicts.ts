import type { Verdict } from '../../../../../contracts/verdicts.ts'
import type { FeedObject } from './feed-objects.ts'

type JudgementType = Pick<FeedObject<'judgement-types'>, 'id' | 'name' | 'solved' | 'penalty'>

/** The standard's known judgement types, under the verdict that is nearest. Its `RE` means "rejected". */
const KNOWN: Record<Verdict, string[]> = {
  AC: ['AC', 'APE'],
  WA: ['WA', 'RE', 'EO', 'IO', 'NO'],
  TLE: ['TLE', 'WTL', 'ILE', 'TCO', 'TWA', 'TPE', 'TEO', 'TIO', 'TNO'],
  MLE: ['MLE'],
  OLE: ['OLE'],
  RE: ['RTE', 'SV', 'IF', 'RCO', 'RWA', 'RPE', 'REO', 'RIO', 'RNO'],
  CE: ['CE', 'CTL', 'SE', 'CS'],
  PE: ['PE'],
  JE: ['JE'],
}
const NEAREST = new Map(Object.entries(KNOWN).flatMap(([verdict, ids]) => ids.map((id) => [id, verdict as Verdict])))
const STAND_INS: Verdict[] = ['WA', 'CE', 'PE', 'OLE', 'MLE', 'RE', 'TLE']

export interface VerdictPlan {
  /** By judgement type. */
  verdicts: Map<string, Verdict>
  free: Verdict[]
}

function nearest({ id, name, solved }: JudgementType): Verdict {
  const known = id === 'RE' && /run/i.test(name ?? '') ? 'RE' : NEAREST.get(id.toUpperCase())
  if (solved) return 'AC'
  return known === 'AC' && solved === false ? 'WA' : (known ?? 'WA')
}

/**
 * Gives each judgement type a verdict that costs what the type did, so that the standings stay the same. Where the
 * nearest one is taken by a type of the other cost, another stands in.
 */
export function planVerdicts(declared: JudgementType[]): VerdictPlan {
  const isExact = (type: JudgementType): boolean => KNOWN[nearest(type)][0] === type.id
  const undeclared = [...NEAREST.keys()].filter((id) => !declared.some((type) => type.id === id))
  const types: JudgementType[] = [
    ...declared.toSorted((a, b) => Number(isExact(b)) - Number(isExact(a))),
    ...undeclared.map((id) => ({ id })),
  ]
  const costs = new Map<Verdict, boolean>()
  const verdicts = new Map<string, Verdict>()
  for (const type of types) {
    let verdict = nearest(type)
    if (verdict !== 'AC' && verdict !== 'JE') {
      const cost = type.penalty ?? costs.get(verdict) ?? verdict !== 'CE'
      const choices = [verdict, ...(cost ? STAND_INS : ['CE' as const, ...STAND_INS.slice(2)])]
      verdict = choices.find((choice) => (costs.get(choice) ?? cost) === cost) ?? verdict
      if (!costs.has(verdict)) costs.set(verdict, cost)
    }
    verdicts.set(type.id, verdict)
  }
  return { verdicts, free: [...costs].flatMap(([verdict, cost]) => (cost ? [] : [verdict])) }
}
