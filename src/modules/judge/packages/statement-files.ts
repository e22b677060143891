import type { TextFormat } from '../statements/index.ts'
import { PACKAGE_LIMITS } from './limits.ts'
import { invalid } from './refusals.ts'
import { guessLanguage, imagesIn, type StatementDraft, unusedStatementNote } from './statement-drafts.ts'
import { type PackageFile, type PackageFolder, readTextFile } from './tree.ts'

const STATEMENT_NAME = /^(?:problem|statement)(?:[._]([a-z]{2,3})(?:[-_]([a-z\d]{2,4}))?)?\.(md|tex|html|pdf)$/i

/** In order of preference. */
export const STATEMENT_EXTENSIONS = { markdown: 'md', latex: 'tex', html: 'html', pdf: 'pdf' } as const

export interface StatementFile<Format = TextFormat> {
  file: PackageFile
  folder: PackageFolder
  format: Format
  language: string
}

interface Options {
  /** Where the pictures are, if not beside the statement. */
  images?: Map<string, PackageFile>
  /** Of a file whose name has none. Left out, it is guessed from the text. */
  language?: string
  /** Applies what the format adds to a statement's text. */
  complete?(source: string, statement: StatementFile): Promise<string>
}

export function isStatementFile({ name }: PackageFile): boolean {
  return STATEMENT_NAME.test(name)
}

/** Files such as problem.md, problem_zh.md and statement.en.pdf. Of two in one format, the earlier folder's is used. */
export async function readStatementFiles(
  folders: PackageFolder[],
  notes: string[],
  options: Options = {},
): Promise<StatementDraft[]> {
  const drafts: StatementDraft[] = []
  for (const { file, folder, format, ...named } of findStatementFiles(folders)) {
    const known = named.language || options.language
    if (drafts.some(({ language }) => language === known)) {
      notes.push(unusedStatementNote(file.path))
      continue
    }
    if (drafts.length === PACKAGE_LIMITS.statementLanguages) {
      throw invalid(file.path, `there are statements in more than ${PACKAGE_LIMITS.statementLanguages} languages`)
    }
    const common = { title: null, path: file.path }
    if (format === 'pdf') {
      drafts.push({ ...common, language: known ?? drafts[0]?.language ?? 'en', format, file })
      continue
    }
    const text = await readTextFile(file, PACKAGE_LIMITS.statementBytes)
    const language = known ?? guessLanguage(text)
    const source = (await options.complete?.(text, { file, folder, format, language })) ?? text
    drafts.push({ ...common, language, format, source, images: options.images ?? imagesIn(folder) })
  }
  return drafts
}

/** The language is empty where the name has none. */
function findStatementFiles(folders: PackageFolder[]): StatementFile<StatementDraft['format']>[] {
  const formats = Object.keys(STATEMENT_EXTENSIONS) as StatementDraft['format'][]
  return formats.flatMap((format) =>
    folders.flatMap((folder) =>
      [...folder.files.values()].flatMap((file) => {
        const [, base = '', region, extension] = STATEMENT_NAME.exec(file.name) ?? []
        const language = base.toLowerCase() + (region ? `-${region.length === 2 ? region.toUpperCase() : region}` : '')
        return extension?.toLowerCase() === STATEMENT_EXTENSIONS[format] ? [{ file, folder, format, language }] : []
      }),
    ),
  )
}
