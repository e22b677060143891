import { z } from 'zod'
import type { Task } from '../../grading/task.ts'
import { PACKAGE_LIMITS } from '../limits.ts'
import { localContent } from '../list-folder.ts'
import type { PackagedProblem, PackagedSolution } from '../packaged-problem.ts'
import { outputLimitFor } from '../run-limits.ts'
import type { Scratch } from '../scratch.ts'
import { parseYaml, readSettingsText } from '../settings-file.ts'
import { slugOf } from '../slug.ts'
import {
  filesByName,
  finishStatements,
  guessLanguage,
  headingsIn,
  type StatementDraft,
  titleOf,
} from '../statement-drafts.ts'
import { readStatementFiles } from '../statement-files.ts'
import { tagsOf } from '../tags.ts'
import { groupTests } from '../test-pairs.ts'
import { filesUnder, type PackageFolder, pathWithin } from '../tree.ts'
import { readChecking, withWorthAsArgument } from './checking.ts'
import { memoryLimitOf, readConfig, timeLimitOf } from './config.ts'
import { readSubtasks } from './subtasks.ts'

const ProblemYaml = z.object({
  title: z.string().nullish(),
  pid: z.string().nullish(),
  content: z.string().nullish(),
  tag: z
    .union([z.string().transform((line) => line.split(/[,，]/)), z.array(z.string().nullable())])
    .nullish()
    .catch(null),
  // Hydro writes 0 where none is set.
  difficulty: z.coerce.number().int().min(1).max(10).optional().catch(undefined),
})

/** An exported problem. ICPC's problem.yaml has the same name, but not testdata/. */
export function isHydro({ files, folders }: PackageFolder): boolean {
  return folders.has('testdata') && !folders.has('data') && files.has('problem.yaml')
}

/** The content of testdata/ alone, or that folder with no problem.yaml beside it. */
export function isHydroData({ files, folders }: PackageFolder): boolean {
  const data = folders.get('testdata')?.files ?? files
  return (
    (data.has('config.yaml') || data.has('config.yml')) && [...data.keys()].some((name) => /\.(in|txt)\d*$/i.test(name))
  )
}

export async function readHydro(folder: PackageFolder, name: string, scratch: Scratch): Promise<PackagedProblem[]> {
  const notes: string[] = []
  const yamlFile = folder.files.get('problem.yaml')
  const yaml = yamlFile ? parseYaml(yamlFile.path, await readSettingsText(yamlFile), ProblemYaml) : {}
  const task = await readTask(folder.folders.get('testdata') ?? folder, scratch, notes)

  const additional = [...filesByName(folder.folders.get('additional_file'))]
  const images = new Map(additional.filter(([, file]) => file.content.sizeBytes <= PACKAGE_LIMITS.assetBytes))
  const drafts = await readStatementFiles([folder], notes, { images })
  if (drafts.length === 0 && yaml.content) {
    const language = guessLanguage(yaml.content)
    drafts.push({ language, title: null, path: 'problem.yaml', format: 'markdown', source: yaml.content, images })
  }
  const title = titleOf(yaml.title) ?? titleOf(name) ?? 'Problem'
  // A statement often opens with a top heading such as "Description", which is not the problem's name.
  const { statements, assets } = await finishStatements(
    drafts.map((draft) => ({ ...inPlainMarkdown(draft), title })),
    scratch,
    notes,
  )
  const solutions = await readSolutions(folder)
  const credit = { author: null, source: null, license: null }
  const labels = { tags: tagsOf(yaml.tag ?? [], notes), difficulty: yaml.difficulty }
  return [
    { slug: slugOf(yaml.pid || name, title), title, task, statements, assets, solutions, credit, ...labels, notes },
  ]
}

async function readTask(data: PackageFolder, scratch: Scratch, notes: string[]): Promise<Task> {
  const config = await readConfig(data, notes)
  const { checker, ...programs } = await readChecking(data, config)
  const empty = { name: 'empty', path: '', content: localContent(await scratch.write('', ''), 0) }
  const { pairs, scoring } = readSubtasks({ data, config, empty, notes, hasProgram: checker.kind !== 'exact' })
  const limits = {
    timeLimitMs: timeLimitOf(config.path, config.time || '1s'),
    memoryLimitKb: memoryLimitOf(config.path, config.memory || '256m'),
    ...outputLimitFor(pairs.map(({ answer }) => answer)),
  }
  // The page shows the task's limits, so those that every test overrides alike are the task's.
  for (const key of ['timeLimitMs', 'memoryLimitKb'] as const) {
    const [only, ...others] = new Set(pairs.map((pair) => pair.limits?.[key] ?? limits[key]))
    if (only && others.length === 0) limits[key] = only
  }
  if (!config.time && pairs.some((pair) => !pair.limits?.timeLimitMs))
    notes.push("No time limit is stored, so Hydro's 1 s is used.")
  const hasFiles = config.filename && !programs.interactor
  return withWorthAsArgument({
    limits,
    groups: await groupTests(pairs, checker, scratch),
    ...programs,
    ...(hasFiles && { namedFiles: { input: `${config.filename}.in`, output: `${config.filename}.out` } }),
    scoring,
  })
}

/** Hydro's own marks: `file://` for a file of the problem, and code blocks named `input1` and `output1` for samples. */
function inPlainMarkdown(draft: StatementDraft): StatementDraft {
  if (draft.format === 'pdf') return draft
  const address = /^\s*@\[pdf\]\(file:\/\/([^\s)?]+)[^\s)]*\)\s*$/.exec(draft.source)?.[1]
  const file = address && draft.images.get(address)
  if (file) return { language: draft.language, title: draft.title, path: draft.path, format: 'pdf', file }
  const headings = headingsIn(draft.language)
  const source = draft.source
    .replace(/@\[pdf\]\(/g, '[PDF](')
    .replace(/(?<=[("'])file:\/\/([^\s)"'?]+)(?:\?[^\s)"']*)?(?: =\d*%?x\d*%?)?/g, '$1')
    .replace(
      /^```(input|output)(\d+) *$/gm,
      (_, part: 'input' | 'output', number) => `\n**${headings[part]} ${number}**\n\n\`\`\``,
    )
  return { ...draft, source }
}

async function readSolutions(folder: PackageFolder): Promise<PackagedSolution[]> {
  const std = folder.folders.get('std')
  const solutions: PackagedSolution[] = []
  for (const file of std ? filesUnder(std) : []) {
    if (file.content.sizeBytes > PACKAGE_LIMITS.solutionBytes) continue
    solutions.push({ path: pathWithin(folder, file), file: await file.content.localPath(), expected: 'AC' })
  }
  return solutions
}
