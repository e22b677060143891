import { createHash } from 'node:crypto'
import { posix } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { stringify } from 'yaml'
import type { Expectation } from '../../../../contracts/verdicts.ts'
import type { JuryProgram, Task } from '../../grading/task.ts'
import type { PackagedProblem, PackagedSolution, PackagedStatement } from '../packaged-problem.ts'
import { IMAGE_NAME } from '../statement-drafts.ts'
import { STATEMENT_EXTENSIONS } from '../statement-files.ts'
import { SUPPLEMENT_NAME, SUPPLEMENT_VERSION, type Supplement } from '../supplement/schema.ts'
import { describeJudging } from '../supplement/write-judging.ts'
import { differencesOf, outputLimitOf, validatorOf, warningFiles } from './differences.ts'
import { areGroupsPlain, isWritable, type PlacedTest, placeTests } from './place-tests.ts'
import type { TestYaml } from './schemas.ts'
import { describeFolder } from './solution-folders.ts'
import { type WrittenScoring, writeScoring } from './write-scoring.ts'

/** A text, or a file by the name that it was given under. */
export type Written = { text: string } | { file: string }

export interface ProblemToWrite extends Pick<PackagedProblem, 'title' | 'task' | 'assets' | 'credit' | 'difficulty'> {
  /** The same task with its tests renamed so that folders can hold its groups. */
  taskInFolders?: Task
  titles: Record<string, string>
  tags?: string[]
  statements: { language: string; format: PackagedStatement['format']; content: Written }[]
  solutions: PackagedSolution[]
}

export interface WrittenPackage {
  /** By path. */
  files: Map<string, Written>
  /** What only Tokiba reads and judging depends on. With any, the package fails in other systems. */
  differences: string[]
}

/** Adds a file at the wanted path, or at a spare one if that cannot be, and says which. */
type Add = (wanted: string, content: Written) => string

const FOLDERS: Partial<Record<Expectation, string>> = {
  AC: 'accepted',
  WA: 'wrong_answer',
  TLE: 'time_limit_exceeded',
  RE: 'run_time_error',
  MLE: 'run_time_error',
  partial: 'partially_accepted',
  rejected: 'rejected',
}

/** The nearest ICPC package, with a supplement that makes it import back equal. */
export function writeIcpc(problem: ProblemToWrite): WrittenPackage {
  const { task, taskInFolders = task, title, titles } = problem
  const validator = validatorOf(task)
  const tests = placeTests(taskInFolders)
  const names = tests.map(({ name }) => name)
  const scoring = taskInFolders.scoring && writeScoring(taskInFolders.scoring, names, Boolean(validator))
  const differences = differencesOf(task, Boolean(scoring))
  const isFaithful = differences.length === 0

  const areFlagsShared = new Set(tests.map(({ flags }) => JSON.stringify(flags))).size === 1
  // Kattis's own tools read nothing later than the draft, and only the draft has both legacy scores and a time limit.
  const isDraft = scoring ? scoring.isLegacy : areFlagsShared && !problem.solutions.some(hasLaterRule)
  const files = dataFiles(tests, scoring, { isDraft, areFlagsShared })
  const yaml = {
    ...problemYaml(problem, isDraft, Boolean(scoring)),
    needs_tokiba: isFaithful ? undefined : differences,
  }
  files.set('problem.yaml', { text: stringify(yaml) })
  if (!isFaithful) for (const [path, text] of Object.entries(warningFiles(differences))) files.set(path, { text })

  const add: Add = (wanted, content) => {
    const spare = `tokiba/files/${files.size}${/\.\w{1,10}$/.exec(wanted)?.[0] ?? ''}`
    const path = isWritable(wanted) && !files.has(wanted) ? wanted : spare
    files.set(path, content)
    return path
  }
  function addProgram(program: JuryProgram | undefined, role: string): JuryProgram | undefined {
    const folder = isFaithful && program === validator ? 'output_validator' : `tokiba/${role}`
    return (
      program && {
        ...program,
        files: program.files.map(({ name, file }) => ({ name, file: add(`${folder}/${name}`, { file }) })),
      }
    )
  }
  const programs = {
    checkerProgram: addProgram(task.checkerProgram, 'checker'),
    interactor: addProgram(task.interactor, 'interactor'),
  }
  const isPlain =
    isFaithful && taskInFolders === task && areGroupsPlain(task, tests) && areProgramsPlain(task, validator)
  const { outputLimitKb } = task.limits
  const supplement = {
    version: SUPPLEMENT_VERSION,
    title: title === (titles.en ?? Object.values(titles)[0] ?? title) ? undefined : title,
    difficulty: problem.difficulty,
    outputLimitKb: outputLimitKb === outputLimitOf(task.limits) ? undefined : outputLimitKb,
    ...addContent(problem, add),
    ...(!isPlain && describeJudging(task, tests, programs)),
  }
  files.set(SUPPLEMENT_NAME, { text: `${JSON.stringify(supplement, null, 2)}\n` })
  return { files, differences }
}

/** Whether output_validator/ and problem.yaml alone give the task's programs and its other settings back. */
function areProgramsPlain(
  { checkerProgram, interactor, onFailure }: Task,
  validator: JuryProgram | undefined,
): boolean {
  if (onFailure || [checkerProgram, interactor].some((program) => program && program !== validator)) return false
  if (!validator) return true
  const { files, main, scoreFile, points } = validator
  return files.length === 1 && /^(?!readme|license)\w+\.(c|cc|cpp|py)$/i.test(main) && !scoreFile && !points
}

function dataFiles(
  tests: PlacedTest[],
  scoring: WrittenScoring | undefined,
  { isDraft, areFlagsShared }: { isDraft: boolean; areFlagsShared: boolean },
): Map<string, Written> {
  const files = new Map<string, Written>()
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
  return files
}

function addContent(problem: ProblemToWrite, add: Add): Pick<Supplement, 'statements' | 'assets' | 'solutions'> {
  return {
    statements: problem.statements.map(({ language, format, content }) => ({
      language,
      title: problem.titles[language] ?? null,
      format,
      file: add(`statement/problem.${language}.${STATEMENT_EXTENSIONS[format]}`, content),
    })),
    assets: problem.assets.map(({ name, file }) => ({
      name,
      file: add(`${IMAGE_NAME.test(name) ? 'statement' : 'attachments'}/${name}`, { file }),
    })),
    solutions: problem.solutions.map((solution) => {
      const { path, file, expected } = solution
      const sorted = `submissions/${FOLDERS[expected] ?? 'other'}/${posix.basename(path)}`
      return { ...solution, file: add(path.startsWith('submissions/') ? path : sorted, { file }) }
    }),
  }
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

/** Keys that are undefined are not written. */
function problemYaml(
  { title, titles, task, credit, tags }: ProblemToWrite,
  isDraft: boolean,
  isScored: boolean,
): object {
  const jury = (task.interactor ?? task.checkerProgram)?.limits
  const per = (amount: number | undefined, unit: number): number | undefined => amount && amount / unit
  return {
    problem_format_version: isDraft ? '2023-07-draft' : '2025-09',
    type: [isScored ? 'scoring' : 'pass-fail', ...(task.interactor ? ['interactive'] : [])],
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
      output: outputLimitOf(task.limits) / 1024,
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
