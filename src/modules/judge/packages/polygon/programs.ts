import type { Checker, JuryProgram, Task } from '../../grading/task.ts'
import { isHeader, readJurySource } from '../jury-source.ts'
import { PACKAGE_LIMITS } from '../limits.ts'
import type { PackagedSolution } from '../packaged-problem.ts'
import { invalid, listSome, shorten, unsupported } from '../refusals.ts'
import { findFile, pathWithin } from '../tree.ts'
import { select, type XmlElement } from '../xml.ts'
import { fileAt, type Reading } from './reading.ts'

const TAGS = new Map<string, Pick<PackagedSolution, 'expected' | 'rules'>>([
  ['main', { expected: 'AC' }],
  ['accepted', { expected: 'AC' }],
  ['rejected', { expected: 'rejected' }],
  ['wrong-answer', { expected: 'WA' }],
  ['presentation-error', { expected: 'PE' }],
  ['time-limit-exceeded', { expected: 'TLE' }],
  ['memory-limit-exceeded', { expected: 'MLE' }],
  ['time-limit-exceeded-or-accepted', { expected: 'any', rules: [{ permitted: ['AC', 'TLE'] }] }],
  [
    'time-limit-exceeded-or-memory-limit-exceeded',
    { expected: 'rejected', rules: [{ permitted: ['AC', 'TLE', 'MLE'], required: ['TLE', 'MLE'] }] },
  ],
])

/** By the start of a source's `type`, such as `cpp.g++17`. */
const LANGUAGES = [
  [/^cpp\./, 'cpp'],
  [/^c\./, 'c'],
  [/^python\.(3|pypy3)/, 'python'],
  [/^python\./, 'python2'],
] as const

export async function readChecking(
  reading: Reading,
): Promise<{ checker: Checker } & Pick<Task, 'checkerProgram' | 'interactor'>> {
  const { problem, path } = reading
  const [checker] = select(problem, 'assets/checker')
  const [interactor] = select(problem, 'assets/interactor')
  const type = checker?.attributes.type ?? 'testlib'
  if (type !== 'testlib') throw unsupported(path, `checkers of the type ${shorten(type)}`)
  if (!checker && !interactor) throw invalid(path, 'it has no <checker>')
  return {
    checker: { kind: checker ? 'program' : 'interactor', args: [] },
    ...(checker && { checkerProgram: await readProgram(reading, checker) }),
    ...(interactor && { interactor: await readProgram(reading, interactor) }),
  }
}

export async function readSolutions({ problem, folder, notes }: Reading): Promise<PackagedSolution[]> {
  const solutions = new Map<string, PackagedSolution>()
  const ignored = []
  for (const solution of select(problem, 'assets/solutions/solution')) {
    const [source] = select(solution, 'source')
    const file = findFile(folder, source?.attributes.path ?? '')
    const expectation = TAGS.get(solution.attributes.tag ?? '')
    if (!file || !expectation || file.content.sizeBytes > PACKAGE_LIMITS.solutionBytes) {
      ignored.push(source?.attributes.path ?? '')
      continue
    }
    const path = pathWithin(folder, file)
    const language = languageOf(source)
    solutions.set(path, { path, file: await file.content.localPath(), ...expectation, ...(language && { language }) })
  }
  if (ignored.length > 0) notes.push(`Ignored among the solutions: ${listSome(ignored)}.`)
  return [...solutions.values()]
}

function readProgram(reading: Reading, asset: XmlElement): Promise<JuryProgram> {
  const [source] = select(asset, 'source')
  const headers = [...(reading.folder.folders.get('files')?.files.values() ?? [])].filter(isHeader)
  const [judging] = select(reading.problem, 'judging')
  const points = judging?.attributes['treat-points-from-checker-as-percent'] === 'true' ? 'percent' : 'absolute'
  const language = languageOf(source)
  return readJurySource(fileAt(reading, source), language === 'python' ? [] : headers, {
    protocol: 'testlib',
    points,
    language,
  })
}

function languageOf(source: XmlElement | undefined): string | undefined {
  return LANGUAGES.find(([pattern]) => pattern.test(source?.attributes.type ?? ''))?.[1]
}
