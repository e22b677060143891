import type { Verdict } from '../../../../contracts/verdicts.ts'
import { PACKAGE_LIMITS } from '../limits.ts'
import type { PackagedSolution } from '../packaged-problem.ts'
import { listSome } from '../refusals.ts'
import { filesUnder, type PackageFile, pathWithin, readTextFile } from '../tree.ts'
import { type Reading, withConstants } from './reading.ts'

/** The format's four folders, DOMjudge's, and spellings found in published packages. */
const EXPECTED = new Map<string, Verdict>([
  ['accepted', 'AC'],
  ['correct', 'AC'],
  ['wrong_answer', 'WA'],
  ['no_output', 'WA'],
  ['time_limit_exceeded', 'TLE'],
  ['time_limit', 'TLE'],
  ['timelimit', 'TLE'],
  ['run_time_error', 'RE'],
  ['runtime_error', 'RE'],
  ['run_error', 'RE'],
  ['memory_limit_exceeded', 'MLE'],
  ['output_limit_exceeded', 'OLE'],
  ['output_limit', 'OLE'],
  ['compiler_error', 'CE'],
])
const NOT_A_PROGRAM = /^[^.]*$|\.(md|txt|ya?ml|class|o|exe|out|pyc|bak)$|~$/i

/** Solutions in any language are listed. Whoever runs them knows which languages work. */
export async function readSolutions(reading: Reading): Promise<PackagedSolution[]> {
  const submissions = reading.folder.folders.get('submissions')
  const solutions: PackagedSolution[] = []
  const ignored = [...(submissions?.files.values() ?? [])].map(({ path }) => path)
  for (const folder of submissions?.folders.values() ?? []) {
    const expected = EXPECTED.get(folder.name.toLowerCase().replaceAll('-', '_'))
    if (!expected) {
      ignored.push(`${folder.path}/`)
      continue
    }
    for (const entry of [...folder.files.values(), ...folder.folders.values()]) {
      const files = 'files' in entry ? filesUnder(entry) : [entry]
      const [file, ...others] = files.filter(({ name }) => !NOT_A_PROGRAM.test(name))
      if (!file || others.length > 0 || file.content.sizeBytes > PACKAGE_LIMITS.solutionBytes) ignored.push(entry.path)
      else solutions.push({ path: pathWithin(reading.folder, file), file: await sourceFile(reading, file), expected })
    }
  }
  if (ignored.length > 0) reading.notes.push(`Ignored among the solutions: ${listSome(ignored)}.`)
  return solutions
}

async function sourceFile(reading: Reading, file: PackageFile): Promise<string> {
  if (!reading.settings.yaml.constants) return file.content.localPath()
  const source = await readTextFile(file, PACKAGE_LIMITS.solutionBytes)
  return reading.scratch.write(file.name, withConstants(reading, file.path, source))
}
