import { worthOfTests } from '../../grading/scoring.ts'
import type { Checker, JuryProgram, Task } from '../../grading/task.ts'
import { isHeader, readJurySource } from '../jury-source.ts'
import { invalid, shorten, unsupported } from '../refusals.ts'
import { findFile, type PackageFile, type PackageFolder } from '../tree.ts'
import type { Config, Source } from './config.ts'

const LINES: Checker = { kind: 'exact', ignoreTrailingSpace: true, presentationError: false }
const PROTOCOLS = new Map<string, Pick<JuryProgram, 'protocol' | 'points' | 'scoreFile'>>([
  ['testlib', { protocol: 'testlib', points: 'fraction' }],
  ['kattis', { protocol: 'icpc', scoreFile: 'on_reject' }],
  ['hustoj', { protocol: 'hustoj' }],
  ['qduoj', { protocol: 'qduoj' }],
  ['lemon', { protocol: 'lemon' }],
  ['syzoj', { protocol: 'syzoj' }],
])
const LANGUAGES = new Map(Object.entries({ c: 'c', cc: 'cpp', cpp: 'cpp', cxx: 'cpp', py: 'python', py3: 'python' }))

export async function readChecking(
  data: PackageFolder,
  config: Config,
): Promise<{ checker: Checker } & Pick<Task, 'checkerProgram' | 'interactor'>> {
  const find = (name: string): PackageFile => {
    const file = findFile(data, name)
    if (!file) throw invalid(config.path, `it names ${shorten(name)}, which is missing`)
    return file
  }
  const read = (source: Source | null | undefined, role: string, type: string): Promise<JuryProgram> => {
    const protocol = PROTOCOLS.get(type)
    if (!protocol) throw unsupported(config.path, `checkers of the type ${shorten(type)}`)
    if (!source?.file) throw invalid(config.path, `it names no ${role}`)
    if (!source.file.includes('.'))
      throw unsupported(config.path, `Hydro's built-in ${role}s, such as ${shorten(source.file)},`)
    const written =
      source.lang && source.lang !== 'auto' ? source.lang : source.file.slice(source.file.lastIndexOf('.') + 1)
    const language = written === 'py.py2' ? undefined : LANGUAGES.get(written.split('.')[0] ?? '')
    const companions = [...[...data.files.values()].filter(isHeader), ...(config.judge_extra_files ?? []).map(find)]
    return readJurySource(find(source.file), companions, { ...protocol, language })
  }

  if (config.type === 'interactive') {
    return {
      checker: { kind: 'interactor', args: [] },
      interactor: await read(config.interactor, 'interactor', 'testlib'),
    }
  }
  const type = config.checker_type || 'default'
  if (type === 'default') return { checker: LINES }
  return { checker: { kind: 'program', args: [] }, checkerProgram: await read(config.checker, 'checker', type) }
}

/** A Lemon checker is told what each test is worth, and many write that number without reading it. */
export function withWorthAsArgument(task: Task): Task {
  if (task.checkerProgram?.protocol !== 'lemon' || !task.scoring) return task
  const worth = worthOfTests(task.scoring)
  const groups = task.groups.map((group) => ({
    ...group,
    tests: group.tests.map((test) => {
      const points = worth.get(test.name)
      return points ? { ...test, checker: { kind: 'program', args: [String(points)] } satisfies Checker } : test
    }),
  }))
  return { ...task, groups }
}
