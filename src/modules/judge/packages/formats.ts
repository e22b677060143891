import { isFps, readFps } from './fps/read-fps.ts'
import { isHydro, isHydroData, readHydro } from './hydro/read-hydro.ts'
import { isIcpc, readIcpc } from './icpc/read-icpc.ts'
import { PACKAGE_LIMITS } from './limits.ts'
import type { PackagedProblem } from './packaged-problem.ts'
import { isPlain, readPlain, refuseSignsOfJury } from './plain/read-plain.ts'
import { isPolygon, readPolygon } from './polygon/read-polygon.ts'
import { invalid } from './refusals.ts'
import type { Scratch } from './scratch.ts'
import { filesUnder, type PackageFolder } from './tree.ts'

interface Format {
  detect(folder: PackageFolder): boolean | Promise<boolean>
  /** `name` is the folder's, or the package's for the top one. */
  read(folder: PackageFolder, name: string, scratch: Scratch): Promise<PackagedProblem[]>
}

interface Found {
  folder: PackageFolder
  format: Format
}

/** The first that matches a folder decides. */
const FORMATS: Format[] = [
  { detect: isHydro, read: readHydro },
  { detect: isIcpc, read: readIcpc },
  { detect: isPolygon, read: readPolygon },
]

/** Tried only when nothing above is found anywhere, because a stray file or two look like these. */
const LOOSE_FORMATS: Format[] = [
  { detect: isFps, read: readFps },
  { detect: isHydroData, read: readHydro },
  { detect: isPlain, read: readPlain },
]

/** Reads the problem at the top, or those in the folders below it. */
export async function readProblems(
  root: PackageFolder,
  packageName: string,
  scratch: Scratch,
): Promise<PackagedProblem[]> {
  const found = await find(root, FORMATS)
  if (found.length === 0) found.push(...(await find(root, LOOSE_FORMATS)))
  if (found.length === 0) {
    throw invalid(
      packageName,
      'no problem was found: no ICPC, Polygon, Hydro or FPS package, and no tests such as 1.in',
    )
  }
  const tooMany = invalid(packageName, `it holds more than ${PACKAGE_LIMITS.problems} problems`)
  if (found.length > PACKAGE_LIMITS.problems) throw tooMany
  if (found.some(({ format }) => format.read === readPlain)) {
    const ofOthers = new Set(
      found.flatMap(({ folder, format }) => (format.read === readPlain ? [] : filesUnder(folder))),
    )
    refuseSignsOfJury(filesUnder(root).filter((file) => !ofOthers.has(file)))
  }
  const problems: PackagedProblem[] = []
  for (const { folder, format } of found) {
    for (const problem of await format.read(folder, folder.name || packageName.replace(/\.(zip|kpp)$/i, ''), scratch)) {
      if (problems.some(({ slug }) => slug === problem.slug)) {
        throw invalid(folder.path, `another problem in the package is also called ${problem.slug}; rename one of them`)
      }
      if (problems.push(problem) > PACKAGE_LIMITS.problems) throw tooMany
    }
  }
  return problems
}

async function find(folder: PackageFolder, formats: Format[]): Promise<Found[]> {
  for (const format of formats) if (await format.detect(folder)) return [{ folder, format }]
  const found: Found[] = []
  for (const child of folder.folders.values()) found.push(...(await find(child, formats)))
  return found
}
