import { z } from 'zod'
import type { Limits } from '../../grading/task.ts'
import { MIB } from '../limits.ts'
import type { PackagedSolution, Timing } from '../packaged-problem.ts'
import { invalid, listSome, shorten, unsupported } from '../refusals.ts'
import { checkSettings, parseYaml, readSettingsText } from '../settings-file.ts'
import type { PackageFolder } from '../tree.ts'
import { DomjudgeIni, ProblemYaml, Seconds, UNUSED_PROBLEM_KEYS } from './schemas.ts'

export interface Settings {
  version: 'legacy' | 'draft' | '2025-09'
  isScored: boolean
  isInteractive: boolean
  yamlPath: string
  yaml: ProblemYaml
  iniPath: string
  ini: DomjudgeIni
  /** From DOMjudge's `.timelimit`. */
  timeLimitSeconds: number | undefined
}

const DEFAULT_TIME_LIMIT_SECONDS = 2
const DEFAULT_MEMORY_MIB = 1024
const DEFAULT_OUTPUT_MIB = 8
const MAX_DEFAULT_OUTPUT_MIB = 256

const VERSIONS = new Map<string, Settings['version']>([
  ['legacy', 'legacy'],
  ['legacy-icpc', 'legacy'],
  ['draft', 'draft'],
  ['2023-07-draft', 'draft'],
  ['2023-07', 'draft'],
  ['2025-09-draft', '2025-09'],
  ['2025-09', '2025-09'],
])
const UNSUPPORTED_FOLDERS = new Map([
  ['static_validator', 'static validators'],
  ['graders', 'custom graders'],
  ['include', 'files included with submissions'],
])

/** Refuses every kind of problem that would be judged wrongly. */
export async function readSettings(folder: PackageFolder, notes: string[]): Promise<Settings> {
  const yamlFile = folder.files.get('problem.yaml') ?? folder.files.get('problem.yml')
  const iniFile = folder.files.get('domjudge-problem.ini')
  const limitFile = folder.files.get('.timelimit')
  const yamlPath = yamlFile?.path ?? 'problem.yaml'
  const yamlText = yamlFile ? await readSettingsText(yamlFile) : ''

  // Before the other keys: an unknown version may give them other shapes.
  const stated = parseYaml(yamlPath, yamlText, z.object({ problem_format_version: z.string().nullish() }))
  const version = VERSIONS.get(stated.problem_format_version ?? 'legacy')
  if (!version) {
    throw unsupported(yamlPath, `packages of format version ${shorten(stated.problem_format_version ?? '')}`)
  }
  const yaml = parseYaml(yamlPath, yamlText, ProblemYaml)
  const settings: Settings = {
    version,
    isScored: Boolean(yaml.type?.includes('scoring')),
    isInteractive: Boolean(yaml.type?.includes('interactive') || yaml.validation?.includes('interactive')),
    yamlPath,
    yaml,
    iniPath: iniFile?.path ?? '',
    ini: iniFile ? parseIni(iniFile.path, await readSettingsText(iniFile)) : {},
    timeLimitSeconds: limitFile && checkSettings(limitFile.path, await readSettingsText(limitFile), Seconds),
  }
  refuseUnsupported(folder, settings)

  if (!yamlFile) notes.push('There is no problem.yaml, so the defaults apply.')
  const ignored = [
    ...Object.keys(yaml).filter((key) => !Object.hasOwn(ProblemYaml.shape, key) && !UNUSED_PROBLEM_KEYS.includes(key)),
    ...Object.keys(yaml.limits ?? {})
      .filter((key) => !/^(memory$|output$|time_(limit$|multiplier|safety|resolution)|validation_)/.test(key))
      .map((key) => `limits.${key}`),
  ]
  if (ignored.length > 0) notes.push(`Ignored in ${yamlPath}: ${listSome(ignored)}.`)
  if (yaml.embargo_until) notes.push(`The package asks not to be published before ${shorten(yaml.embargo_until)}.`)
  return settings
}

/** Undefined unless the time limit is to follow from the solutions. */
export function timingOf(settings: Settings, solutions: PackagedSolution[], notes: string[]): Timing | undefined {
  if (storedTimeLimits(settings).length > 0) return undefined
  if (!solutions.some(({ rules }) => rules?.some((rule) => rule.boundsTimeLimit))) {
    const remedy = 'Set limits.time_limit in problem.yaml, or add an accepted solution.'
    notes.push(`The package stores no time limit, so ${DEFAULT_TIME_LIMIT_SECONDS} s is used. ${remedy}`)
    return undefined
  }
  const { time_multipliers, time_multiplier, time_resolution } = settings.yaml.limits ?? {}
  return {
    multiplier: time_multipliers?.ac_to_time_limit ?? time_multiplier ?? (settings.version === 'legacy' ? 5 : 2),
    resolutionMs: Math.round((time_resolution ?? 1) * 1000),
  }
}

function storedTimeLimits({ yaml, ini, timeLimitSeconds }: Settings): number[] {
  return [yaml.limits?.time_limit, timeLimitSeconds, ini.timelimit].filter((limit) => typeof limit === 'number')
}

export function limitsOf(settings: Settings, largestAnswerBytes: number, notes: string[]): Limits {
  const { yaml } = settings
  const stored = storedTimeLimits(settings)
  const seconds = stored[0] ?? DEFAULT_TIME_LIMIT_SECONDS
  if (new Set(stored).size > 1) {
    notes.push(`The package stores different time limits (${stored.join(' s, ')} s); ${seconds} s is used.`)
  }

  const memoryMib = yaml.limits?.memory ?? DEFAULT_MEMORY_MIB
  if (!yaml.limits?.memory) notes.push(`The package stores no memory limit, so ${memoryMib} MiB is used.`)

  const roomyMib = Math.min(Math.ceil((2 * largestAnswerBytes) / MIB), MAX_DEFAULT_OUTPUT_MIB)
  const outputMib = yaml.limits?.output ?? Math.max(DEFAULT_OUTPUT_MIB, roomyMib)
  if (largestAnswerBytes > outputMib * MIB) notes.push(`An answer is larger than the output limit of ${outputMib} MiB.`)
  else if (!yaml.limits?.output && outputMib > DEFAULT_OUTPUT_MIB) {
    notes.push(`The output limit is ${outputMib} MiB, to leave room for the largest answer.`)
  }
  return {
    timeLimitMs: Math.round(seconds * 1000),
    memoryLimitKb: Math.round(memoryMib * 1024),
    outputLimitKb: Math.round(outputMib * 1024),
  }
}

function refuseUnsupported(folder: PackageFolder, { yamlPath, yaml, iniPath, ini, isScored }: Settings): void {
  for (const word of [...(yaml.type ?? []), ...(yaml.validation ?? [])]) {
    if (word === 'multi-pass' || word === 'submit-answer') throw unsupported(yamlPath, `${word} problems`)
    if (!['pass-fail', 'scoring', 'interactive', 'default', 'custom', 'score'].includes(word)) {
      throw invalid(yamlPath, `"${shorten(word)}" is not a type of problem or of validation`)
    }
  }
  if (isScored && yaml.type?.includes('pass-fail')) throw invalid(yamlPath, 'the type is both pass-fail and scoring')
  if (!isScored && yaml.validation?.includes('score')) {
    throw invalid(yamlPath, 'a validator that gives scores needs "type: scoring"')
  }
  if (isScored && (yaml.scoring ?? yaml.grading)?.objective === 'min') {
    throw unsupported(yamlPath, 'problems where the lowest score is best (objective: min)')
  }
  if (yaml.languages?.some((language) => language !== 'all')) throw unsupported(yamlPath, 'limits on languages')
  if (!/^(false|no|off)$/i.test(yaml.allow_file_writing ?? 'false')) {
    throw unsupported(yamlPath, 'submissions that write files')
  }
  if (ini.special_run) throw unsupported(iniPath, 'custom run scripts (special_run)')
  if (ini.special_compare)
    throw unsupported(iniPath, 'compare scripts that DOMjudge keeps outside the package (special_compare)')

  for (const [name, feature] of UNSUPPORTED_FOLDERS) {
    const found = folder.folders.get(name) ?? folder.files.get(name)
    if (found) throw unsupported(found.path, feature)
  }
}

function parseIni(path: string, text: string): DomjudgeIni {
  const values = new Map<string, string>()
  for (const [index, line] of text.split('\n').entries()) {
    if (/^\s*([;#[]|$)/.test(line)) continue
    const [, key, rest = ''] = /^\s*([\w-]+)\s*=(.*)$/s.exec(line) ?? []
    if (!key) throw invalid(path, `line ${index + 1}: expected "key = value"`)
    const value = /^\s*(["'])(.*)\1/.exec(rest)?.[2] ?? rest.split(';')[0]?.trim()
    if (value) values.set(key.toLowerCase(), value)
  }
  return checkSettings(path, Object.fromEntries(values), DomjudgeIni)
}
