import type { Expectation, Verdict } from '../../../../contracts/verdicts.ts'
import type { SolutionRule } from '../packaged-problem.ts'

/** The format has four verdicts. Each stands for these of the judge's. */
export const VERDICTS_OF = {
  AC: ['AC'],
  WA: ['WA', 'PE'],
  TLE: ['TLE'],
  RTE: ['RE', 'MLE', 'OLE'],
} satisfies Record<string, Verdict[]>
const { AC, WA, TLE, RTE } = VERDICTS_OF

export interface SolutionFolder {
  expected: Expectation
  /** Without one, `expected` is all that is checked. */
  rule?: SolutionRule
  /** In place of `rule` since 2025-09, which speaks of every test and not only of those that judging reaches. */
  strictRule?: SolutionRule
}

const accepted: SolutionFolder = { expected: 'AC', rule: { permitted: AC, boundsTimeLimit: true } }
const wrong: SolutionFolder = { expected: 'WA', rule: { overall: WA } }
const slow: SolutionFolder = { expected: 'TLE', rule: { overall: [...TLE, ...WA], required: TLE } }
const crashing: SolutionFolder = { expected: 'RE', rule: { required: RTE } }
const borderline: SolutionFolder = { expected: 'any', rule: { overall: [...AC, ...TLE] } }

/** The format's folders, DOMjudge's, and spellings found in published packages. */
const FOLDERS: [RegExp, SolutionFolder][] = [
  [/^(accepted|correct|ac)$/, accepted],
  [/^partial(ly_accepted)?$/, { expected: 'partial' }],
  [/^wrong_answer$/, { ...wrong, strictRule: { permitted: [...AC, ...WA], required: WA, boundsTimeLimit: true } }],
  [/^time_limit_exceeded$/, { ...slow, strictRule: { permitted: [...AC, ...TLE], required: TLE } }],
  [
    /^run_time_error$/,
    { ...crashing, strictRule: { permitted: [...AC, ...RTE], required: RTE, boundsTimeLimit: true } },
  ],
  [/^rejected$/, { expected: 'rejected', rule: { required: [...WA, ...TLE, ...RTE] } }],
  [/^brute_force$/, { expected: 'rejected', rule: { permitted: [...AC, ...TLE, ...RTE], required: [...TLE, ...RTE] } }],
  [/^(wrong|wa|no_output|presentation_error)$/, wrong],
  [/^(time_?limit|too_slow|tle)$/, slow],
  [/^(run_?time_(error|exception)|run_error|rte)$/, crashing],
  [/^(memory_limit(_exceeded)?|mle)$/, { expected: 'MLE' }],
  [/^output_limit(_exceeded)?$/, { expected: 'OLE' }],
  [/^compil(er?|ation)_error$/, { expected: 'CE' }],
  [/^(slow(_|$)|time_limit_exceeded_)|_slow$/, borderline],
]

export function describeFolder(name: string): SolutionFolder | undefined {
  const spelling = name.toLowerCase().replaceAll('-', '_')
  return FOLDERS.find(([pattern]) => pattern.test(spelling))?.[1]
}
