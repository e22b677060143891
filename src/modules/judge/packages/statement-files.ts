import { PACKAGE_LIMITS } from './limits.ts'
import { invalid } from './refusals.ts'
import { guessLanguage, type StatementDraft } from './statement-drafts.ts'
import { type PackageFile, type PackageFolder, readTextFile } from './tree.ts'

const STATEMENT_NAME = /^(?:problem|statement)(?:[._]([a-z]{2,3})(?:[-_]([a-z]{2}))?)?\.(md|tex|html|pdf)$/i
/** In order of preference. */
const FORMATS = [
  ['md', 'markdown'],
  ['tex', 'latex'],
  ['html', 'html'],
  ['pdf', 'pdf'],
] as const

export function isStatementFile({ name }: PackageFile): boolean {
  return STATEMENT_NAME.test(name)
}

/** Files such as problem.md, problem_zh.md and statement.en.pdf. */
export async function readStatementFiles(
  folder: PackageFolder,
  images: Map<string, PackageFile>,
): Promise<StatementDraft[]> {
  const files = [...folder.files.values()].filter(isStatementFile)
  if (files.length > PACKAGE_LIMITS.statementLanguages) {
    throw invalid(folder.path || 'problem', `there are more than ${PACKAGE_LIMITS.statementLanguages} statements`)
  }
  const drafts: StatementDraft[] = []
  for (const [extension, format] of FORMATS) {
    for (const file of files) {
      const [, base, region, written] = STATEMENT_NAME.exec(file.name) ?? []
      if (written?.toLowerCase() !== extension) continue
      const named = base && base.toLowerCase() + (region ? `-${region.toUpperCase()}` : '')
      const common = { title: null, path: file.path }
      if (format === 'pdf') drafts.push({ ...common, language: named ?? drafts[0]?.language ?? 'en', format, file })
      else {
        const source = await readTextFile(file, PACKAGE_LIMITS.statementBytes)
        drafts.push({ ...common, language: named ?? guessLanguage(source), format, source, images })
      }
    }
  }
  return drafts
}
