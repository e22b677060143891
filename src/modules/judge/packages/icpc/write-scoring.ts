import { isDeepStrictEqual } from 'node:util'
import type { ScoreGroup } from '../../grading/task.ts'
import { type DataGroup, TOTAL } from './data-group.ts'
import { legacyScoring } from './legacy-scoring.ts'
import type { TestYaml } from './schemas.ts'
import { laterScoring } from './scoring.ts'

export interface WrittenScoring {
  isLegacy: boolean
  /** By the folder's name under data/. */
  settings: Map<string, TestYaml>
}

/** Undefined unless the settings read back as exactly these scores. */
export function writeScoring(root: ScoreGroup, testNames: string[], hasValidator: boolean): WrittenScoring | undefined {
  const isLegacy = Boolean(root.zeroOnFailure)
  const settings = new Map<string, TestYaml>()
  for (const group of scoreGroups(root)) {
    const folder = group.name === TOTAL ? '' : group.name
    if (isLegacy) settings.set(folder, legacySettings(group))
    else if (/^secret(\/|$)/.test(folder)) settings.set(folder, laterSettings(group, hasValidator))
  }
  const tree = folderOf('', testNames, settings)
  try {
    const readBack = isLegacy ? legacyScoring(tree, hasValidator) : laterScoring(tree, '2025-09')
    return isDeepStrictEqual(readBack, root) ? { isLegacy, settings } : undefined
  } catch {
    // The reader's refusal says the same: the format cannot hold these scores.
    return undefined
  }
}

function scoreGroups(group: ScoreGroup): ScoreGroup[] {
  return [group, ...group.members.flatMap((member) => ('members' in member ? scoreGroups(member) : []))]
}

function legacySettings(group: ScoreGroup): TestYaml {
  const test = group.members.find((member) => 'test' in member)
  const ignoresSample = group.members.some((member) => 'members' in member && member.isIgnored)
  return {
    on_reject: group.onFailure === 'stop' ? 'break' : 'continue',
    ...(test && { accept_score: test.acceptScore, reject_score: test.rejectScore ?? 0 }),
    range: [group.minScore ?? -Infinity, group.maxScore ?? Infinity],
    grader_flags: [
      group.aggregate,
      group.verdict ?? 'first_error',
      ...(group.acceptIfAnyAccepted ? ['accept_if_any_accepted'] : []),
      ...(ignoresSample ? ['ignore_sample'] : []),
    ],
  }
}

function laterSettings({ aggregate, members, maxScore, requires }: ScoreGroup, hasValidator: boolean): TestYaml {
  const isPassFail = !hasValidator && maxScore !== null && members.every((member) => 'test' in member)
  return {
    max_score: maxScore ?? Infinity,
    score_aggregation: aggregate === 'sum' ? 'sum' : isPassFail ? 'pass-fail' : 'min',
    ...(requires && { require_pass: requires }),
  }
}

function folderOf(name: string, testNames: string[], settings: Map<string, TestYaml>): DataGroup {
  const prefix = name && `${name}/`
  const children = new Map<string, string[]>()
  for (const test of testNames) {
    const child = prefix + test.slice(prefix.length).split('/')[0]
    if (!children.get(child)?.push(test)) children.set(child, [test])
  }
  const members = [...children].map(([child, tests]) => (tests[0] === child ? child : folderOf(child, tests, settings)))
  return { name, path: name, yaml: settings.get(name), members }
}
