import { posix } from 'node:path'
import type { NamedFiles, Task } from '../../grading/task.ts'
import { MIB } from '../limits.ts'
import type { PackagedProblem } from '../packaged-problem.ts'
import { invalid, shorten, unsupported } from '../refusals.ts'
import { checkMemoryLimit, checkTimeLimit, outputLimitFor } from '../run-limits.ts'
import type { Scratch } from '../scratch.ts'
import { slugOf } from '../slug.ts'
import { finishStatements, titleOf } from '../statement-drafts.ts'
import { tagsOf } from '../tags.ts'
import { groupTests } from '../test-pairs.ts'
import type { PackageFolder } from '../tree.ts'
import { readXml, select, xmlRootOf } from '../xml.ts'
import { readChecking, readSolutions } from './programs.ts'
import type { Reading } from './reading.ts'
import { draftStatements, hasOwnExamples } from './statements.ts'
import { chooseTestset, listTests, scoringOf, settingOf } from './tests.ts'

const DESCRIPTOR_BYTES = MIB

/** An FPS file may be called problem.xml too. */
export async function isPolygon({ files }: PackageFolder): Promise<boolean> {
  const file = files.get('problem.xml')
  return file !== undefined && (await xmlRootOf(await file.content.localPath())) !== 'fps'
}

export async function readPolygon(folder: PackageFolder, name: string, scratch: Scratch): Promise<PackagedProblem[]> {
  const path = posix.join(folder.path, 'problem.xml')
  const descriptor = folder.files.get('problem.xml')
  const problem = descriptor && (await readXml(descriptor, DESCRIPTOR_BYTES))
  if (problem?.name !== 'problem') throw invalid(path, "its root must be Polygon's <problem> or <fps>")
  const notes: string[] = []
  const reading: Reading = { folder, path, problem, scratch, notes }
  refuseUnsupported(reading)

  const testset = chooseTestset(reading)
  const tests = listTests(reading, testset)
  const { checker, ...programs } = await readChecking(reading)
  const samples = tests.filter(({ isSample }) => isSample)
  const showsExamples = programs.interactor !== undefined || (await hasOwnExamples(reading, samples))
  const pairs = tests.map(({ name, input, answer, isSample }) => ({
    name,
    input,
    answer,
    isSample: isSample && !showsExamples,
  }))
  const namedFiles = namedFilesOf(reading)
  if (namedFiles && programs.interactor) throw unsupported(path, 'interactive problems with named files')
  const scoring = scoringOf(reading, testset, tests)
  const task: Task = {
    limits: {
      timeLimitMs: checkTimeLimit(path, Number(settingOf(testset, 'time-limit'))),
      memoryLimitKb: checkMemoryLimit(path, Number(settingOf(testset, 'memory-limit')) / 1024),
      ...outputLimitFor(tests.map(({ answer }) => answer)),
    },
    groups: await groupTests(pairs, checker, scratch),
    ...programs,
    ...(namedFiles && { namedFiles }),
    ...(scoring && { scoring }),
  }

  const { statements, assets } = await finishStatements(await draftStatements(reading, showsExamples), scratch, notes)
  const names = select(problem, 'names/name').map(({ attributes }) => attributes)
  const shortName = problem.attributes['short-name'] || name
  const title =
    titleOf((names.find(({ language }) => language === 'english') ?? names[0])?.value) ??
    titleOf(shortName) ??
    'Problem'
  const solutions = await readSolutions(reading)
  const credit = { author: null, source: null, license: null }
  const tags = tagsOf(
    select(problem, 'tags/tag').map(({ attributes }) => attributes.value),
    notes,
  )
  return [{ slug: slugOf(shortName, title), title, task, statements, assets, solutions, credit, tags, notes }]
}

function refuseUnsupported({ problem, path }: Reading): void {
  const runs = select(problem, 'judging')[0]?.attributes['run-count'] ?? '1'
  if (runs !== '1') throw unsupported(path, 'problems that run a submission twice')
  if (select(problem, 'assets/scorer').length > 0) throw unsupported(path, 'custom scorers')
  if (select(problem, 'files/resources/file/assets/asset').some(({ attributes }) => attributes.name === 'solution')) {
    throw unsupported(path, 'graders and other files included with submissions')
  }
}

function namedFilesOf({ problem, path }: Reading): NamedFiles | undefined {
  const nameOf = (attribute: string, stream: string): string | null => {
    const name = select(problem, 'judging')[0]?.attributes[attribute]
    if (!name || name === stream) return null
    if (!/^\w[\w.-]{0,63}$/.test(name))
      throw invalid(path, `${attribute} must be a plain file name, not "${shorten(name)}"`)
    return name
  }
  const files = { input: nameOf('input-file', 'stdin'), output: nameOf('output-file', 'stdout') }
  if (files.input && files.input === files.output) throw invalid(path, 'input-file and output-file are the same')
  return files.input || files.output ? files : undefined
}
