import { isIcpc, readIcpc } from './icpc/read-icpc.ts'
import { PACKAGE_LIMITS } from './limits.ts'
import type { PackagedProblem } from './packaged-problem.ts'
import { invalid, unsupported } from './refusals.ts'
import type { Scratch } from './scratch.ts'
import type { PackageFolder } from './tree.ts'

interface Format {
  name: string
  detect(folder: PackageFolder): boolean
  /** `name` is the folder's, or the package's for the top one. A format without this is refused by its name. */
  read?(folder: PackageFolder, name: string, scratch: Scratch): Promise<PackagedProblem[]>
}

/** The first that matches a folder decides. */
const FORMATS: Format[] = [
  { name: 'Hydro packages', detect: ({ folders }) => folders.has('testdata') && !folders.has('data') },
  { name: 'ICPC packages', detect: isIcpc, read: readIcpc },
  { name: 'Polygon packages', detect: ({ files }) => files.has('problem.xml') },
]

/** Tried only when nothing above is found anywhere, because one stray file looks like these. */
const LOOSE_FORMATS: Format[] = [
  { name: 'FPS and other XML files', detect: (folder) => hasFile(folder, /\.(xml|fps)$/i) },
  {
    name: 'plain test files outside data/sample/ and data/secret/',
    detect: (folder) => hasFile(folder, /\.in$|^input.*\.txt$/i),
  },
]

/** Reads the problem at the top, or those in the folders below it. */
export async function readProblems(
  root: PackageFolder,
  packageName: string,
  scratch: Scratch,
): Promise<PackagedProblem[]> {
  const found = [FORMATS, LOOSE_FORMATS].map((formats) => find(root, formats)).find(({ length }) => length > 0)
  if (!found) throw invalid(packageName, 'no problem was found; tests belong in data/secret/, as NAME.in and NAME.ans')
  if (found.length > PACKAGE_LIMITS.problems) {
    throw invalid(packageName, `it holds more than ${PACKAGE_LIMITS.problems} problems`)
  }
  const problems: PackagedProblem[] = []
  for (const { folder, format } of found) {
    if (!format.read) throw unsupported(folder.path || packageName, format.name)
    for (const problem of await format.read(folder, folder.name || packageName.replace(/\.(zip|kpp)$/i, ''), scratch)) {
      if (problems.some(({ slug }) => slug === problem.slug)) {
        throw invalid(folder.path, `another problem in the package is also called ${problem.slug}; rename a folder`)
      }
      problems.push(problem)
    }
  }
  return problems
}

function find(folder: PackageFolder, formats: Format[]): { folder: PackageFolder; format: Format }[] {
  const format = formats.find(({ detect }) => detect(folder))
  return format ? [{ folder, format }] : [...folder.folders.values()].flatMap((child) => find(child, formats))
}

function hasFile(folder: PackageFolder, pattern: RegExp): boolean {
  return [...folder.files.keys()].some((name) => pattern.test(name))
}
