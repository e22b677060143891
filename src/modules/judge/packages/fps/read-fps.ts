import type { Checker, JuryProgram } from '../../grading/task.ts'
import { languageOfFile } from '../../languages/catalogue.ts'
import { readJurySource } from '../jury-source.ts'
import { PACKAGE_LIMITS } from '../limits.ts'
import type { PackagedProblem, PackagedSolution } from '../packaged-problem.ts'
import { invalid, listSome, shorten, unsupported } from '../refusals.ts'
import { checkMemoryLimit, checkTimeLimit, outputLimitFor } from '../run-limits.ts'
import type { Scratch } from '../scratch.ts'
import { slugOf } from '../slug.ts'
import { finishStatements, titleOf } from '../statement-drafts.ts'
import { groupTests, type TestPair } from '../test-pairs.ts'
import type { PackageFile, PackageFolder } from '../tree.ts'
import { xmlRootOf } from '../xml.ts'
import { fieldsOf, type Item, readItems } from './items.ts'
import { draftStatement, textOf } from './statement.ts'

/** HUSTOJ's comparison. */
const LINES: Checker = { kind: 'exact', ignoreTrailingSpace: true, presentationError: true }

/** The first unit is the default. */
const TIME = { name: 'time_limit', fallback: 1, units: { s: 1000, ms: 1 } }
const MEMORY = { name: 'memory_limit', fallback: 128, units: { mb: 1024, kb: 1 } }

const UNSUPPORTED = new Map([
  ['tpj', 'testlib checkers without their testlib.h, which FPS cannot hold,'],
  ['interactor', 'interactors in FPS'],
  ['prepend', 'problems that add code to each submission'],
  ['append', 'problems that add code to each submission'],
])
/** Some have all of testlib pasted in. Unless it was adapted to HUSTOJ, it takes the output before the answer. */
const TESTLIB_ORDER = /^[ \t]*ouf\.init\(argv\[2\]/m
const READ =
  /^(title|(time|memory)_limit|description|input|output|hint|source|(sample|test)_(in|out)put|solution|spj|img\/\w+)$/
const EXTENSIONS = new Map(
  Object.entries({
    'c++': 'cpp',
    clang: 'c',
    'clang++': 'cpp',
    python: 'py',
    pascal: 'pas',
    javascript: 'js',
    rust: 'rs',
    kotlin: 'kt',
  }),
)

export async function isFps(folder: PackageFolder): Promise<boolean> {
  return (await fpsFiles(folder)).length > 0
}

export async function readFps(folder: PackageFolder, _name: string, scratch: Scratch): Promise<PackagedProblem[]> {
  const problems = new Map<string, PackagedProblem>()
  for (const file of await fpsFiles(folder)) {
    const items = await readItems(file, scratch)
    if (items.length === 0) throw invalid(file.path, 'it holds no <item>')
    if (problems.size + items.length > PACKAGE_LIMITS.problems) {
      throw invalid(file.path, `the package holds more than ${PACKAGE_LIMITS.problems} problems`)
    }
    for (const item of items) {
      const problem = await readItem(item, scratch)
      // Titles repeat in real collections, and an item has no other name.
      for (let copy = 2; problems.has(problem.slug); copy++) {
        problem.slug = slugOf(`${problem.title} ${copy}`, '')
      }
      problems.set(problem.slug, problem)
    }
  }
  return [...problems.values()]
}

async function fpsFiles(folder: PackageFolder): Promise<PackageFile[]> {
  const found = []
  for (const file of folder.files.values()) {
    if (/\.(xml|fps)$/i.test(file.name) && (await xmlRootOf(await file.content.localPath())) === 'fps') found.push(file)
  }
  return found
}

async function readItem(item: Item, scratch: Scratch): Promise<PackagedProblem> {
  const title = titleOf(await firstText(item, 'title'))
  if (!title) throw invalid(item.path, 'it has no <title>')
  const notes: string[] = []
  const ignored = new Set<string>()
  for (const field of item.fields) {
    if (READ.test(field.name) || !(await textOf(field)).trim()) continue
    const isRemote = field.name === 'remote_oj' && fieldsOf(item, 'test_input').length === 0
    const feature = isRemote ? 'problems that another site judges' : UNSUPPORTED.get(field.name)
    if (feature) throw unsupported(`${field.path} of ${title}`, feature)
    ignored.add(`<${field.name}>`)
  }
  if (ignored.size > 0) notes.push(`Ignored: ${listSome([...ignored])}.`)

  const secret = pairsOf(item, 'test')
  // An exporter writes the sample's elements even when there is no sample.
  const samples = pairsOf(item, 'sample').filter(({ answer }) => answer.content.sizeBytes > 0)
  const pairs = [...samples, ...secret]
  if (pairs.length === 0) throw invalid(item.path, `${title} has no tests, as <test_input> and <test_output>`)
  if (secret.length === 0) notes.push('There are no secret tests, so only samples are judged.')
  const limits = {
    timeLimitMs: checkTimeLimit(item.path, await limitOf(item, TIME, notes)),
    memoryLimitKb: checkMemoryLimit(item.path, await limitOf(item, MEMORY, notes)),
    ...outputLimitFor(pairs.map(({ answer }) => answer)),
  }
  const checkerProgram = await specialJudgeOf(item)
  const groups = await groupTests(pairs, checkerProgram ? { kind: 'program', args: [] } : LINES, scratch)
  return {
    slug: slugOf(title, title),
    title,
    task: { limits, groups, ...(checkerProgram && { checkerProgram }) },
    ...(await finishStatements(await draftStatement(item, title, scratch), scratch, notes)),
    solutions: await solutionsOf(item, scratch),
    credit: {
      author: null,
      source: titleOf((await firstText(item, 'source')).replace(/<[^<>]*>/g, '')),
      license: null,
    },
    tags: [],
    notes,
  }
}

async function specialJudgeOf(item: Item): Promise<JuryProgram | undefined> {
  const [field] = fieldsOf(item, 'spj')
  const source = await textOf(field, PACKAGE_LIMITS.solutionBytes)
  if (!field || !source.trim()) return undefined
  const written = field.attributes.language?.trim().toLowerCase() || 'c'
  if (written === 'text') throw unsupported(field.path, 'problems whose submission is the answer as text')
  const name = `spj.${EXTENSIONS.get(written) ?? written}`
  const protocol = TESTLIB_ORDER.test(source) ? 'testlib' : 'hustoj'
  return readJurySource({ ...field, name }, [], { protocol, language: languageOfFile(name) })
}

async function firstText(item: Item, name: string): Promise<string> {
  return (await textOf(fieldsOf(item, name)[0], PACKAGE_LIMITS.settingsBytes)).trim()
}

async function limitOf(
  item: Item,
  { name, fallback, units }: { name: string; fallback: number; units: Record<string, number> },
  notes: string[],
): Promise<number> {
  const known = Object.keys(units)
  const written = await firstText(item, name)
  const unit = (written && fieldsOf(item, name)[0]?.attributes.unit?.trim().toLowerCase()) || (known[0] ?? '')
  if (!written) notes.push(`There is no <${name}>, so ${fallback} ${unit.replace('mb', 'MiB')} is used.`)
  if (!known.includes(unit)) throw invalid(item.path, `the unit of <${name}> must be ${known.join(' or ')}`)
  if (!/^[\d.]*$/.test(written)) throw invalid(item.path, `<${name}> must be a number, not "${shorten(written, 40)}"`)
  return Number(written || fallback) * (units[unit] ?? 1)
}

/** By their `name` where they have one, and else by their order. */
function pairsOf(item: Item, kind: 'sample' | 'test'): TestPair[] {
  const byKey = (name: string): Map<string, PackageFile> => {
    const fields = fieldsOf(item, name)
    const keyed = new Map(fields.map((field, index) => [field.attributes.name || `number ${index + 1}`, field]))
    if (keyed.size < fields.length) throw invalid(item.path, `two <${name}> have the same name`)
    return keyed
  }
  const inputs = byKey(`${kind}_input`)
  const answers = byKey(`${kind}_output`)
  const isSample = kind === 'sample'
  const pairs = [...inputs].map(([key, input], index) => {
    const answer = answers.get(key)
    if (!answer) throw invalid(item.path, `the <${kind}_output> for <${kind}_input> ${shorten(key)} is missing`)
    return { name: `${isSample ? 'sample' : 'secret'}/${index + 1}`, input, answer, isSample }
  })
  const orphan = [...answers.keys()].find((key) => !inputs.has(key))
  if (orphan) throw invalid(item.path, `the <${kind}_input> for <${kind}_output> ${shorten(orphan)} is missing`)
  return pairs
}

async function solutionsOf(item: Item, scratch: Scratch): Promise<PackagedSolution[]> {
  const solutions: PackagedSolution[] = []
  for (const field of fieldsOf(item, 'solution')) {
    const source = await textOf(field, PACKAGE_LIMITS.solutionBytes)
    const language = field.attributes.language?.toLowerCase() ?? ''
    const path = `solutions/${solutions.length + 1}.${EXTENSIONS.get(language) ?? (/^[a-z]{1,10}$/.test(language) ? language : 'txt')}`
    if (source.trim()) solutions.push({ path, file: await scratch.write(path, source), expected: 'AC' })
  }
  return solutions
}
