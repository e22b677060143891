import { z } from 'zod'
import type { ScoreGroup, Task } from '../../grading/task.ts'
import type { SolutionRule } from '../packaged-problem.ts'
import { invalid, shorten } from '../refusals.ts'
import { checkSettings, parseYaml, readSettingsText } from '../settings-file.ts'
import type { PackageFile } from '../tree.ts'
import { globMatcher } from './glob.ts'
import { type Reading, withConstants } from './reading.ts'
import { Points } from './schemas.ts'
import { VERDICTS_OF } from './solution-folders.ts'

const MAX_TEST_PATTERNS = 100

const verdicts = z
  .array(z.enum(['AC', 'WA', 'TLE', 'RTE'], 'expected AC, WA, TLE or RTE'), 'expected a list of verdicts')
  .transform((names) => names.flatMap((name) => VERDICTS_OF[name]))

const Demands = z.object({
  permitted: verdicts.optional(),
  required: verdicts.optional(),
  score: z.union([Points, z.tuple([Points, Points])], 'expected a score, or the least and the most').optional(),
  message: z.string().optional(),
  use_for_time_limit: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['true', 'false', 'lower', 'upper']))
    .optional(),
})
export type Demands = z.output<typeof Demands>

const Entry = Demands.extend({
  language: z.string().optional(),
  entrypoint: z.unknown().optional(),
  authors: z.unknown().optional(),
  model_solution: z.unknown().optional(),
}).loose()

/** What submissions.yaml says of the solutions that one glob matches. */
export interface SolutionEntry {
  glob: string
  matches(pathInSubmissions: string): boolean
  language: string | undefined
  demands: Demands
  /** Those for some of the tests. */
  partRules: SolutionRule[]
}

export async function readSubmissionsYaml(
  reading: Reading,
  file: PackageFile,
  task: Pick<Task, 'groups' | 'scoring'>,
): Promise<SolutionEntry[]> {
  const text = withConstants(reading, file.path, await readSettingsText(file))
  const testNames = task.groups.flatMap(({ tests }) => tests.map(({ name }) => name))
  const scoredGroups = (glob: string): string[] => {
    const names = task.scoring ? outermostGroups(task.scoring, globMatcher(file.path, glob)) : []
    if (names.length === 0) throw invalid(file.path, `${shorten(glob)} is given a score, but is no scored group`)
    return names
  }
  const selections = new Map<string, string[]>()
  const select = (glob: string): string[] => {
    const names = selections.get(glob) ?? testNames.filter(globMatcher(file.path, glob))
    if (names.length === 0) throw invalid(file.path, `${shorten(glob)} is not a setting, and matches no test`)
    if (selections.set(glob, names).size > MAX_TEST_PATTERNS) {
      throw invalid(file.path, `it has more than ${MAX_TEST_PATTERNS} patterns for tests`)
    }
    return names
  }
  return Object.entries(parseYaml(file.path, text, z.record(z.string(), Entry.nullable()))).map(([glob, entry]) => {
    const parts = Object.entries(entry ?? {}).filter(([key]) => !Object.hasOwn(Entry.shape, key))
    const partRules = parts.flatMap(([label, value]) => {
      // Such as `author`, which drafts had.
      if (typeof value !== 'object' || value === null || Array.isArray(value)) return []
      const demands = checkSettings(`${file.path}: ${label}`, value, Demands)
      const groups = demands.score === undefined ? undefined : scoredGroups(label)
      return [{ ...ruleOf(demands), tests: { label: shorten(label), names: select(label), groups } }]
    })
    return { glob, matches: globMatcher(file.path, glob), language: entry?.language, demands: entry ?? {}, partRules }
  })
}

function outermostGroups({ members }: ScoreGroup, matches: (name: string) => boolean): string[] {
  return members.flatMap((member) => {
    if (!('members' in member)) return []
    return matches(member.name) ? member.name : outermostGroups(member, matches)
  })
}

/** `base` is a folder's own rule, of which the demands replace the parts that they name. */
export function ruleOf(demands: Demands, base: SolutionRule = {}): SolutionRule {
  const { AC, WA, TLE, RTE } = VERDICTS_OF
  const { use_for_time_limit: use, score, message } = demands
  const permitted = demands.permitted ?? base.permitted ?? (use === 'lower' ? [...AC, ...WA, ...RTE] : undefined)
  const required = demands.required ?? base.required ?? (use === 'upper' ? TLE : undefined)
  return {
    ...(permitted && { permitted }),
    ...(required && { required }),
    ...(score !== undefined && { score: typeof score === 'number' ? [score, score] : score }),
    ...(message && { message }),
    ...(permitted && !permitted.includes('TLE') && use !== 'false' && { boundsTimeLimit: true }),
  }
}

export function demandsAnything({ permitted, required, score, message, use_for_time_limit }: Demands): boolean {
  return [permitted, required, score, message, use_for_time_limit].some((value) => value !== undefined)
}
