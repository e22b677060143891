import type { Task } from '../../grading/task.ts'
import { PACKAGE_LIMITS } from '../limits.ts'
import type { PackagedSolution, SkippedSolution, SolutionRule } from '../packaged-problem.ts'
import { invalid, listSome } from '../refusals.ts'
import { filesUnder, type PackageFile, type PackageFolder, pathWithin } from '../tree.ts'
import { isPython2, sourceFile } from './programs.ts'
import type { Reading } from './reading.ts'
import { describeFolder } from './solution-folders.ts'
import { demandsAnything, readSubmissionsYaml, ruleOf, type SolutionEntry } from './submissions-yaml.ts'

const NOT_A_PROGRAM = /^[^.]*$|\.(md|txt|ya?ml|class|o|exe|out|pyc|bak)$|~$/i
const MAX_SOLUTIONS = 1000
/** The format's language codes that differ from the judge's ids. */
const LANGUAGE_IDS = new Map([
  ['python3', 'python'],
  ['python3numpy', 'python'],
  ['cgmp', 'c'],
  ['cppgmp', 'cpp'],
])

interface Solutions {
  solutions: PackagedSolution[]
  skippedSolutions: SkippedSolution[]
}

/** Solutions in any language are listed. Whoever runs them knows which languages work. */
export async function readSolutions(reading: Reading, task: Pick<Task, 'groups' | 'scoring'>): Promise<Solutions> {
  const found: Solutions = { solutions: [], skippedSolutions: [] }
  const submissions = reading.folder.folders.get('submissions')
  if (!submissions) return found
  const yamlFile = submissions.files.get('submissions.yaml')
  const entries = yamlFile ? await readSubmissionsYaml(reading, yamlFile, task) : []
  const ignored = [...submissions.files.values()].filter((file) => file !== yamlFile).map(({ path }) => path)
  const programs = [...submissions.folders.values()].flatMap((folder) =>
    [...folder.files.values(), ...folder.folders.values()].map((program) => ({ folder, program })),
  )
  if (programs.length > MAX_SOLUTIONS) throw invalid(submissions.path, `it holds more than ${MAX_SOLUTIONS} solutions`)

  for (const { folder, program } of programs) {
    const files = ('files' in program ? filesUnder(program) : [program]).filter(({ name }) => !NOT_A_PROGRAM.test(name))
    const [file] = files
    if (!file) {
      ignored.push(program.path)
      continue
    }
    const matching = entries.filter(({ matches }) => matches(pathWithin(submissions, file)))
    const known = describeFolder(folder.name)
    const expected = known?.expected ?? 'any'
    const rules = rulesOf(reading, folder, matching)
    const reason = known || rules.length > 0 ? whyUnusable(files) : 'Its folder names no verdict.'
    if (reason) {
      ignored.push(program.path)
      found.skippedSolutions.push({ path: pathWithin(reading.folder, program), expected, reason })
      continue
    }
    const language = await statedLanguage(file, matching)
    found.solutions.push({
      path: pathWithin(reading.folder, file),
      file: await sourceFile(reading, file),
      expected,
      ...(rules.length > 0 && { rules }),
      ...(language && { language }),
    })
  }
  if (ignored.length > 0) reading.notes.push(`Ignored among the solutions: ${listSome(ignored)}.`)
  return found
}

/** An entry named exactly as the folder changes the folder's rule. Any other adds one. */
function rulesOf({ settings }: Reading, folder: PackageFolder, entries: SolutionEntry[]): SolutionRule[] {
  const { rule, strictRule = rule } = describeFolder(folder.name) ?? {}
  const demanding = entries.filter(({ demands }) => demandsAnything(demands))
  const own = demanding.find(({ glob }) => glob === folder.name)
  const usual = settings.version === '2025-09' ? strictRule : rule
  return [
    ...(own ? [ruleOf(own.demands, strictRule)] : usual ? [usual] : []),
    ...demanding.filter((entry) => entry !== own).map(({ demands }) => ruleOf(demands)),
    ...entries.flatMap(({ partRules }) => partRules),
  ]
}

function whyUnusable(files: PackageFile[]): string | undefined {
  if (files.length > 1) return `It has ${files.length} files, and a submission is one file.`
  const isLarge = files.some(({ content }) => content.sizeBytes > PACKAGE_LIMITS.solutionBytes)
  return isLarge ? `It is larger than ${PACKAGE_LIMITS.solutionBytes / 1024} KiB.` : undefined
}

async function statedLanguage(file: PackageFile, entries: SolutionEntry[]): Promise<string | undefined> {
  const code = entries.findLast(({ language }) => language)?.language
  if (code) return LANGUAGE_IDS.get(code) ?? code
  return (await isPython2(file)) ? 'python2' : undefined
}
