import { TOKENS } from '../checking.ts'
import type { PackagedProblem } from '../packaged-problem.ts'
import { invalid, listSome, unsupported } from '../refusals.ts'
import { outputLimitFor } from '../run-limits.ts'
import type { Scratch } from '../scratch.ts'
import { slugOf } from '../slug.ts'
import { finishStatements, IMAGE_NAME, titleOf } from '../statement-drafts.ts'
import { isStatementFile, readStatementFiles } from '../statement-files.ts'
import { groupTests, isRoleFolder, pairTests, roleOf } from '../test-pairs.ts'
import { filesUnder, type PackageFile, type PackageFolder, pathWithin } from '../tree.ts'

const TIME_LIMIT_MS = 2000
const MEMORY_LIMIT_KB = 1024 * 1024

/** A folder with such a name is a part of a problem. With any other, it is a problem of its own. */
const PART = /^(samples?|examples?|secret|hidden|data|tests?|test[-_]?(cases|data)|(subtask|group)[-_ ]?\d+)$/i
/** A whole folder name, or a whole test name but for its numbers: `counter-example` is a secret test. */
export const SAMPLE = /(^|\/)(\d+[-_ ]?)?(sample|example)s?[-_ ]?\d*(\/|$)/i
const JURY_PROGRAM =
  /^(check(er)?|chk|spj|tpj|interactor|grader|(output[-_]?)?validator)([-_]\w+)?(\.(c|cc|cpp|cxx|h|py|pas|java|kt|go|rs|js|exe))?$/i
const SETTINGS = /^((config|data|init)\.(ya?ml|ini|json)|problem\.conf)$/

/** With any of these anywhere near, comparing tokens could be wrong. */
export function refuseSignsOfJury(files: PackageFile[]): void {
  const program = files.find((file) => JURY_PROGRAM.test(file.name))
  if (program)
    throw unsupported(program.path, 'checkers, interactors and graders among plain tests, which name no protocol,')
  const config = files.find((file) => SETTINGS.test(file.name))
  if (config) throw unsupported(config.path, "settings among plain tests, other than Hydro's testdata/config.yaml,")
}

export function isPlain(folder: PackageFolder): boolean {
  const parts = [...folder.folders.values()].filter(({ name }) => PART.test(name) || isRoleFolder(name))
  return [...folder.files.values(), ...parts.flatMap(filesUnder)].some(
    (file) => roleOf(pathWithin(folder, file))?.isInput,
  )
}

export async function readPlain(folder: PackageFolder, name: string, scratch: Scratch): Promise<PackagedProblem[]> {
  const files = filesUnder(folder)
  const pairs = pairTests(folder, files).map((pair) => ({ ...pair, isSample: SAMPLE.test(pair.name) }))
  if (pairs.length === 0) throw invalid(name, 'there are no tests, as NAME.in and NAME.out')

  const notes = [
    'Plain tests store no settings, so the limits are 2 s and 1024 MiB, and output is compared token by token.',
  ]
  const { statements, assets } = await finishStatements(await readStatementFiles([folder], notes), scratch, notes)
  const used = new Set(pairs.flatMap(({ input, answer }) => [input, answer]))
  const unused = files.filter((file) => !used.has(file) && !isStatementFile(file) && !IMAGE_NAME.test(file.name))
  if (unused.length > 0) notes.push(`Ignored: ${listSome(unused.map(({ path }) => path))}.`)

  const title = statements.find((statement) => statement.title)?.title ?? titleOf(name) ?? 'Problem'
  const task = {
    limits: {
      timeLimitMs: TIME_LIMIT_MS,
      memoryLimitKb: MEMORY_LIMIT_KB,
      ...outputLimitFor(pairs.map(({ answer }) => answer)),
    },
    groups: await groupTests(pairs, TOKENS, scratch),
  }
  const credit = { author: null, source: null, license: null }
  return [{ slug: slugOf(name, title), title, task, statements, assets, solutions: [], credit, tags: [], notes }]
}
