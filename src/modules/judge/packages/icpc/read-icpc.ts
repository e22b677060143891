import type { Task } from '../../grading/task.ts'
import type { PackagedProblem } from '../packaged-problem.ts'
import { invalid, shorten } from '../refusals.ts'
import type { Scratch } from '../scratch.ts'
import { slugOf } from '../slug.ts'
import { titleOf } from '../statement-drafts.ts'
import { readSupplement } from '../supplement/read-supplement.ts'
import { SUPPLEMENT_NAME } from '../supplement/schema.ts'
import { tagsOf } from '../tags.ts'
import type { PackageFolder } from '../tree.ts'
import { withAttachments } from './attachments.ts'
import type { Reading } from './reading.ts'
import { scoringOf } from './scoring.ts'
import { limitsOf, readSettings, timingOf } from './settings.ts'
import { readSolutions } from './solutions.ts'
import { readStatements } from './statements.ts'
import { readTests } from './tests.ts'
import { readValidator } from './validator.ts'

export function isIcpc({ files, folders }: PackageFolder): boolean {
  const groups = folders.get('data')?.folders
  return Boolean(
    groups?.has('secret') || groups?.has('sample') || files.has('problem.yaml') || files.has('domjudge-problem.ini'),
  )
}

/** One reader serves every version, because real packages mix their folder names and keys. */
export async function readIcpc(folder: PackageFolder, name: string, scratch: Scratch): Promise<PackagedProblem[]> {
  const notes: string[] = []
  const settings = await readSettings(folder, notes)
  const supplied = await readSupplement(folder, scratch, notes)
  const reading: Reading = { folder: supplied.rest, settings, scratch, notes }
  const { judging, largestAnswerBytes } = supplied.judging
    ? { judging: supplied.judging, largestAnswerBytes: 0 }
    : await readJudging(reading)
  const { solutions: others, skippedSolutions } = await readSolutions(reading, judging)
  const solutions = [...supplied.solutions, ...others]
  const timing = timingOf(settings, solutions, notes)
  const limits = limitsOf(settings, largestAnswerBytes, notes)
  limits.outputLimitKb = supplied.outputLimitKb ?? limits.outputLimitKb
  const { statements, assets: referred } = await readStatements(reading, supplied.drafts)
  const named = [...new Map([...supplied.assets, ...referred].map((asset) => [asset.name, asset])).values()]
  const assets = await withAttachments(named, folder, notes)

  const { yaml, ini } = settings
  const names = typeof yaml.name === 'string' ? [yaml.name] : [yaml.name?.en, ...Object.values(yaml.name ?? {})]
  const titles = [supplied.title, ...names, ini.name, ...statements.map(({ title }) => title), name]
  const title = titles.map(titleOf).find(Boolean) ?? 'Problem'
  const credit = {
    // An address in the credits is for the package's maintainers, not for a public page.
    author: joinNames(yaml.credits ?? yaml.author)?.replace(/ ?<[^<>]*>/g, '') ?? null,
    source: joinNames(yaml.source),
    license: joinNames(yaml.license),
  }
  const task: Task = { limits, ...judging }
  const slug = slugOf(name, title)
  const tags = tagsOf(yaml.keywords ?? [], notes)
  return [
    {
      slug,
      title,
      task,
      statements,
      assets,
      solutions,
      skippedSolutions,
      timing,
      credit,
      tags,
      difficulty: supplied.difficulty,
      notes,
    },
  ]
}

async function readJudging(reading: Reading): Promise<{ judging: Omit<Task, 'limits'>; largestAnswerBytes: number }> {
  const { settings } = reading
  if (settings.yaml.needs_tokiba)
    throw invalid(settings.yamlPath, `needs_tokiba asks for the ${SUPPLEMENT_NAME} that was exported with it`)
  const validator = await readValidator(reading)
  const { groups, largestAnswerBytes, tree } = await readTests(reading, Boolean(validator))
  const scoring = scoringOf(tree, settings, Boolean(validator))
  const program = validator && { [settings.isInteractive ? 'interactor' : 'checkerProgram']: validator }
  return { judging: { groups, ...program, ...(scoring && { scoring }) }, largestAnswerBytes }
}

function joinNames(names: string | string[] | null | undefined): string | null {
  return shorten([names ?? []].flat().join(', ').trim(), 1000) || null
}
