import type { JuryProgram } from '../grading/task.ts'
import { PACKAGE_LIMITS } from './limits.ts'
import { unsupported } from './refusals.ts'
import { checkSize, type PackageFile, readTextFile } from './tree.ts'

/** The others have no testlib that a package brings along as source. */
const LANGUAGES = ['c', 'cpp', 'python']
const HEADER = /\.(h|hh|hpp)$/i

export function isHeader({ name }: PackageFile): boolean {
  return HEADER.test(name)
}

/** A checker or an interactor of one file. The judge has no testlib.h of its own, so it must be among `companions`. */
export async function readJurySource(
  main: PackageFile,
  companions: PackageFile[],
  kind: Pick<JuryProgram, 'protocol' | 'points' | 'scoreFile'> & { language: string | undefined },
): Promise<JuryProgram> {
  const { language } = kind
  if (!language || !LANGUAGES.includes(language)) {
    throw unsupported(main.path, 'checkers and interactors in languages other than C, C++ and Python 3')
  }
  const byName = new Map([...companions, main].map((file) => [file.name, file]))
  const source = await readTextFile(main, PACKAGE_LIMITS.solutionBytes)
  if (/#[ \t]*include[ \t]*["<]testlib\.h/.test(source) && !byName.has('testlib.h')) {
    throw unsupported(main.path, 'testlib programs without a testlib.h beside them')
  }
  if (kind.protocol === 'syzoj' && /["']code["']/.test(source)) {
    throw unsupported(main.path, "checkers that read the submission's source")
  }
  const files = []
  for (const [name, file] of byName) {
    checkSize(file, PACKAGE_LIMITS.solutionBytes)
    files.push({ name, file: await file.content.localPath() })
  }
  return { ...kind, language, files, main: main.name }
}
