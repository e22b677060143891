import { PACKAGE_LIMITS } from '../limits.ts'
import { type PackageFile, readTextFile } from '../tree.ts'
import { type Reading, withConstants } from './reading.ts'

/** The local path of a program's file, with the constants filled in. */
export async function sourceFile(reading: Reading, file: PackageFile): Promise<string> {
  if (!reading.settings.yaml.constants) return file.content.localPath()
  const source = await readTextFile(file, PACKAGE_LIMITS.solutionBytes)
  return reading.scratch.write(file.name, withConstants(reading, file.path, source))
}

/** The two Pythons share an extension, so the format goes by the first line. */
export async function isPython2(file: PackageFile): Promise<boolean> {
  if (!/\.py2?$/i.test(file.name)) return false
  return /2$/.test(file.name) || /^#!.*(python|pypy)2/.test(await readTextFile(file, PACKAGE_LIMITS.solutionBytes))
}
