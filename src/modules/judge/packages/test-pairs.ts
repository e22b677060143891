import { posix } from 'node:path'
import type { Checker, TestCase, TestGroup } from '../grading/task.ts'
import { invalid } from './refusals.ts'
import type { Scratch } from './scratch.ts'
import { testFilePreparer } from './test-data.ts'
import { type PackageFile, type PackageFolder, pathWithin } from './tree.ts'

export interface TestPair extends TestCase<PackageFile> {
  isSample?: boolean
}

interface Role {
  isInput: boolean
  /** What an input and its answer have in common. */
  stem: string
}

const ROLE_EXTENSION = /^(.+)\.(?:(in|input)|out|ou|ans|output|ok)(\d*)(?:\.txt)?$/i
const ROLE_PREFIX = /^(?:(in|input)|out|output|ans|answer)[-_.]?(\d[\w-]*|)\.txt$/i
const ROLE_FOLDER = /^(?:(in|inputs?)|out|outputs?|ans|answers?)$/i
const NUMERIC = new Intl.Collator('en', { numeric: true })

export function isRoleFolder(name: string): boolean {
  return ROLE_FOLDER.test(name)
}

/** `1.in`, `a.in1`, `input1.txt` and `in/1.txt` are inputs, and likewise for answers. */
export function roleOf(path: string): Role | undefined {
  const folders = path.split('/')
  const name = folders.pop() ?? ''
  const byFolder = folders.map((folder) => ROLE_FOLDER.exec(folder)).findLast(Boolean)
  const role = (isInput: unknown, base: string): Role => ({
    isInput: Boolean(isInput),
    stem: [...folders.filter((folder) => !isRoleFolder(folder)), base].join('/'),
  })
  const [, base, inputExtension, number] = ROLE_EXTENSION.exec(name) ?? []
  if (base) return role(inputExtension, base.replace(/^(in|out)put[-_]?(?=\d)/i, '') + number)
  const byPrefix = ROLE_PREFIX.exec(name)
  if (byPrefix) return role(byPrefix[1], byPrefix[2] || 'test')
  return byFolder && /^[^.]+$|\.txt$/i.test(name) ? role(byFolder[1], name.replace(/\.txt$/i, '')) : undefined
}

/** In numeric order, each named by its stem. An input with no answer, or the reverse, is refused. */
export function pairTests(folder: PackageFolder, files: PackageFile[]): TestPair[] {
  const inputs = new Map<string, PackageFile>()
  const answers = new Map<string, PackageFile>()
  for (const file of files) {
    const role = roleOf(pathWithin(folder, file))
    // A compiler's default output is no answer.
    if (!role || (file.name === 'a.out' && !files.some(({ name }) => name === 'a.in'))) continue
    const found = role.isInput ? inputs : answers
    const rival = found.get(role.stem)
    if (rival) throw invalid(file.path, `${rival.name} is for the same test; remove one of them`)
    found.set(role.stem, file)
  }
  const pairs = [...inputs].map(([name, input]) => {
    const answer = answers.get(name)
    if (!answer) throw invalid(input.path, `its answer file, such as ${answerNameOf(input)}, is missing`)
    return { name, input, answer }
  })
  const orphan = [...answers].find(([stem]) => !inputs.has(stem))
  if (orphan) throw invalid(orphan[1].path, 'its input file is missing')
  return pairs.sort((a, b) => NUMERIC.compare(a.name, b.name))
}

/** Samples first, then the rest, with their files as a program should see them. */
export async function groupTests(pairs: TestPair[], checker: Checker, scratch: Scratch): Promise<TestGroup[]> {
  const prepare = testFilePreparer(scratch)
  const sample: TestGroup = { name: 'sample', isSample: true, checker, tests: [] }
  const secret: TestGroup = { name: 'secret', isSample: false, checker, tests: [] }
  for (const { isSample, input, answer, ...test } of pairs) {
    const { tests } = isSample ? sample : secret
    tests.push({ ...test, input: await prepare(input), answer: await prepare(answer) })
  }
  return [sample, secret].filter(({ tests }) => tests.length > 0)
}

function answerNameOf({ path, name }: PackageFile): string {
  const renamed = name.replace(/\.in(?=\d*(\.txt)?$)|^in(?=(put)?[-_.\d])/i, (word) => word.replace(/in/i, 'out'))
  return renamed === name && isRoleFolder(posix.basename(posix.dirname(path))) ? `out/${name}` : renamed
}
