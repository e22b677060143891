import { createHash } from 'node:crypto'
import { posix } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { stringify } from 'yaml'
import { Refusal } from '../../../../contracts/errors.ts'
import type { Expectation } from '../../../../contracts/verdicts.ts'
import type { Checker, Task, TestCase } from '../../grading/task.ts'
import type { PackagedProblem, PackagedSolution, PackagedStatement } from '../packaged-problem.ts'
import { STATEMENT_EXTENSIONS } from '../statement-files.ts'
import type { TestYaml } from './schemas.ts'
import { describeFolder } from './solution-folders.ts'
import { writeScoring } from './write-scoring.ts'

/** A text, or a file by the name that it was given under. */
export type Written = { text: string } | { file: string }

export interface ProblemToWrite extends Pick<PackagedProblem, 'title' | 'task' | 'assets' | 'credit'> {
  titles: Record<string, string>
  tags?: string[]
  statements: { language: string; format: PackagedStatement['format']; content: Written }[]
  solutions: PackagedSolution[]
}

interface PlacedTest extends TestCase {
  flags: string[]
}

const FOLDERS: Partial<Record<Expectation, string>> = {
  AC: 'accepted',
  WA: 'wrong_answer',
  TLE: 'time_limit_exceeded',
  RE: 'run_time_error',
  MLE: 'run_time_error',
  partial: 'partially_accepted',
  rejected: 'rejected',
}

/** The files of a package that is judged as this problem is, by path. What the format cannot say is refused by name. */
export function writeIcpc(problem: ProblemToWrite): Map<string, Written> {
  const { task } = problem
  const validator = task.interactor ?? task.checkerProgram
  if (task.namedFiles?.input || task.namedFiles?.output) throw beyondFormat('named input and output files')
  if (validator && validator.protocol !== 'icpc') throw beyondFormat(`${validator.protocol} checkers and interactors`)
  const tests = placeTests(task)
  const names = tests.map(({ name }) => name)
  const scoring = task.scoring && writeScoring(task.scoring, names, Boolean(validator))
  if (task.scoring && !scoring) throw beyondFormat('scores by the rules of another format')

  const areFlagsShared = new Set(tests.map(({ flags }) => JSON.stringify(flags))).size === 1
  // Kattis's own tools read nothing later than the draft, and only the draft has both legacy scores and a time limit.
  const isDraft = scoring ? scoring.isLegacy : areFlagsShared && !problem.solutions.some(hasLaterRule)
  const files = new Map<string, Written>([['problem.yaml', { text: stringify(problemYaml(problem, isDraft)) }]])
  const settings = new Map(scoring?.settings)
  const withFlags = (flags: string[]): TestYaml => ({ [`output_validator_${isDraft ? 'flags' : 'args'}`]: flags })
  for (const { name, input, answer, flags } of tests) {
    files.set(`data/${name}.in`, { file: input }).set(`data/${name}.ans`, { file: answer })
    if (flags.length === 0) continue
    const [top = ''] = name.split('/')
    if (areFlagsShared) settings.set(top, { ...settings.get(top), ...withFlags(flags) })
    else files.set(`data/${name}.yaml`, testYaml(withFlags(flags)))
  }
  for (const [folder, yaml] of settings) {
    files.set(posix.join('data', folder, isDraft ? 'testdata.yaml' : 'test_group.yaml'), testYaml(yaml))
  }

  for (const { name, file } of validator?.files ?? []) files.set(`output_validator/${name}`, { file })
  for (const { name, file } of problem.assets) files.set(`statement/${name}`, { file })
  for (const { language, format, content } of problem.statements) {
    files.set(`statement/problem.${language}.${STATEMENT_EXTENSIONS[format]}`, content)
  }
  for (const { path, file, expected } of problem.solutions) {
    const sorted = `submissions/${FOLDERS[expected] ?? 'other'}/${posix.basename(path)}`
    files.set(path.startsWith('submissions/') ? path : sorted, { file })
  }
  return files
}

function hasLaterRule({ path, rules }: PackagedSolution): boolean {
  const later = describeFolder(path.split('/')[1] ?? '')?.strictRule
  return later !== undefined && isDeepStrictEqual(rules?.[0], later)
}

/** The format requires one. It is a digest, as version 8 allows, so that each export of a problem has the same. */
function uuidOf(title: string, task: Task): string {
  const digest = createHash('sha256')
    .update(JSON.stringify([title, task]))
    .digest('hex')
  return digest.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5')
}

function beyondFormat(feature: string): Refusal {
  return new Refusal('package_unsupported', `This problem has ${feature}, which an ICPC package cannot hold`)
}

/** The names are kept if the format would read them in the same order. Otherwise the tests are numbered. */
function placeTests({ groups, interactor }: Task): PlacedTest[] {
  const tests = groups.flatMap((group) =>
    group.tests.map((test) => {
      if (test.limits) throw beyondFormat('limits for single tests')
      const isSample = interactor ? test.name.startsWith('sample/') : group.isSample
      return { ...test, top: isSample ? 'sample' : 'secret', flags: flagsOf(test.checker ?? group.checker) }
    }),
  )
  const key = (at: number): string => tests[at]?.name.replaceAll('/', '\0') ?? ''
  if (tests.every(({ name, top }, at) => name.startsWith(`${top}/`) && key(at - 1) < key(at))) return tests
  const width = String(tests.length).length
  return tests.map((test, at) => ({ ...test, name: `${test.top}/${String(at + 1).padStart(width, '0')}` }))
}

function flagsOf(checker: Checker): string[] {
  if ('args' in checker) return checker.args
  if (checker.kind === 'exact' || checker.presentationError) throw beyondFormat('exact comparison or the verdict PE')
  const { caseSensitive, spaceSensitive, absoluteTolerance, relativeTolerance } = checker
  return [
    ...(caseSensitive ? ['case_sensitive'] : []),
    ...(spaceSensitive ? ['space_change_sensitive'] : []),
    ...(absoluteTolerance === null ? [] : ['float_absolute_tolerance', String(absoluteTolerance)]),
    ...(relativeTolerance === null ? [] : ['float_relative_tolerance', String(relativeTolerance)]),
  ]
}

/** Keys that are undefined are not written. */
function problemYaml({ title, titles, task, credit, tags }: ProblemToWrite, isDraft: boolean): object {
  const jury = (task.interactor ?? task.checkerProgram)?.limits
  const per = (amount: number | undefined, unit: number): number | undefined => amount && amount / unit
  return {
    problem_format_version: isDraft ? '2023-07-draft' : '2025-09',
    type: [task.scoring ? 'scoring' : 'pass-fail', ...(task.interactor ? ['interactive'] : [])],
    name: Object.keys(titles).length > 0 ? titles : title,
    uuid: uuidOf(title, task),
    credits: credit.author ?? undefined,
    source: credit.source ?? undefined,
    license: credit.license ?? undefined,
    keywords: tags?.length ? tags : undefined,
    limits: {
      time_limit: task.limits.timeLimitMs / 1000,
      time_resolution: task.limits.timeLimitMs % 1000 === 0 ? undefined : task.limits.timeLimitMs / 1000,
      memory: task.limits.memoryLimitKb / 1024,
      output: task.limits.outputLimitKb / 1024,
      validation_time: per(jury?.timeLimitMs, 1000),
      validation_memory: per(jury?.memoryLimitKb, 1024),
      validation_output: per(jury?.outputLimitKb, 1024),
    },
  }
}

function testYaml({ range, grader_flags, output_validator_flags, max_score, ...plain }: TestYaml): Written {
  const written = {
    ...plain,
    max_score: max_score === Infinity ? 'unbounded' : max_score,
    range: range?.join(' ').replaceAll('Infinity', 'inf'),
    grader_flags: grader_flags?.join(' '),
    output_validator_flags: output_validator_flags?.join(' '),
  }
  return { text: stringify(written) }
}
