import { inspectStatement, type TextFormat } from '../statements/index.ts'
import { PACKAGE_LIMITS } from './limits.ts'
import type { PackagedProblem, PackagedStatement } from './packaged-problem.ts'
import { blaming, invalid, listSome, shorten } from './refusals.ts'
import type { Scratch } from './scratch.ts'
import { checkSize, filesUnder, type PackageFile, type PackageFolder, pathWithin } from './tree.ts'

/** A statement as a format's reader has put it together. `path` is what a message calls it. */
export type StatementDraft = { language: string; title: string | null; path: string } & (
  | { format: TextFormat; source: string; images: Map<string, PackageFile> }
  | { format: 'pdf'; file: PackageFile }
)

export const IMAGE_NAME = /\.(png|jpe?g|gif|webp|svg|pdf)$/i

const HEADINGS = {
  en: {
    input: 'Input',
    output: 'Output',
    interaction: 'Interaction',
    scoring: 'Scoring',
    notes: 'Notes',
    example: 'Example',
  },
  ja: { input: '入力', output: '出力', interaction: '入出力', scoring: '配点', notes: '注記', example: '例' },
  zh: { input: '输入', output: '输出', interaction: '交互', scoring: '评分', notes: '提示', example: '样例' },
  ru: {
    input: 'Входные данные',
    output: 'Выходные данные',
    interaction: 'Протокол взаимодействия',
    scoring: 'Система оценки',
    notes: 'Примечание',
    example: 'Пример',
  },
}

/** For the formats that store a statement's sections without their headings. */
export function headingsIn(language: string): typeof HEADINGS.en {
  return Object.entries(HEADINGS).find(([code]) => code === language.split('-')[0])?.[1] ?? HEADINGS.en
}

/** For the formats that do not say. The script is all that it goes by. */
export function guessLanguage(text: string): string {
  if (/[\p{sc=Hiragana}\p{sc=Katakana}]{2}/u.test(text)) return 'ja'
  if (/\p{sc=Hangul}{2}/u.test(text)) return 'ko'
  if (/\p{sc=Han}{2}/u.test(text)) return 'zh'
  return /\p{sc=Cyrillic}{2}/u.test(text) ? 'ru' : 'en'
}

export function titleOf(text: string | null | undefined): string | null {
  return shorten(text?.replace(/\s+/g, ' ').trim() ?? '') || null
}

/** By the names that a statement in the folder would use. */
export function imagesIn(folder: PackageFolder | undefined): Map<string, PackageFile> {
  return new Map([...filesByName(folder)].filter(([name]) => IMAGE_NAME.test(name)))
}

export function filesByName(folder: PackageFolder | undefined): Map<string, PackageFile> {
  return new Map(folder ? filesUnder(folder).map((file) => [pathWithin(folder, file), file]) : [])
}

export function unusedStatementNote(path: string): string {
  return `${shorten(path)} is not used, as there is another statement in its language.`
}

/** Refuses a statement that cannot be shown, and publishes only the pictures that one refers to. */
export async function finishStatements(
  drafts: StatementDraft[],
  scratch: Scratch,
  notes: string[],
): Promise<Pick<PackagedProblem, 'statements' | 'assets'>> {
  const statements: PackagedStatement[] = []
  const referred = new Map<string, PackageFile>()
  for (const draft of drafts) {
    const { language, format, path } = draft
    if (statements.some((statement) => statement.language === language)) {
      notes.push(unusedStatementNote(path))
      continue
    }
    if (statements.length === PACKAGE_LIMITS.statementLanguages) {
      throw invalid(path, `there are statements in more than ${PACKAGE_LIMITS.statementLanguages} languages`)
    }
    if (draft.format === 'pdf') {
      statements.push({ language, format, title: draft.title, file: await publishable(draft.file) })
      continue
    }
    const assetUrl = (name: string): string | undefined => {
      const image = draft.images.get(name)
      if (image) referred.set(name, image)
      return image && name
    }
    const { title, missingImages } = blaming(path, () => inspectStatement({ ...draft, assetUrl }))
    if (missingImages.length > 0)
      notes.push(`${shorten(path)} has pictures that cannot be shown: ${listSome(missingImages)}.`)
    if (referred.size > PACKAGE_LIMITS.assets) {
      throw invalid(path, `the statements use more than ${PACKAGE_LIMITS.assets} images`)
    }
    statements.push({
      language,
      format,
      title: draft.title ?? titleOf(title),
      file: await scratch.write('', draft.source),
    })
  }
  if (statements.length === 0) notes.push('There is no statement.')

  const assets = []
  for (const [name, file] of referred) assets.push({ name, file: await publishable(file) })
  const sortKey = ({ language }: PackagedStatement): string => (language === 'en' ? '' : language)
  return { statements: statements.sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1)), assets }
}

export function publishable(file: PackageFile): Promise<string> {
  checkSize(file, PACKAGE_LIMITS.assetBytes)
  return file.content.localPath()
}
