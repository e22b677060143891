import { inspectStatement, MAX_STATEMENT_CHARACTERS, type TextFormat } from '../../statements/index.ts'
import { PACKAGE_LIMITS } from '../limits.ts'
import type { PackagedProblem, PackagedStatement } from '../packaged-problem.ts'
import { blaming, invalid, listSome, shorten } from '../refusals.ts'
import {
  checkSize,
  filesUnder,
  findFile,
  type PackageFile,
  type PackageFolder,
  pathWithin,
  readTextFile,
} from '../tree.ts'
import { LATEX_CONSTANT, type Reading, withConstants } from './reading.ts'
import { readTranscripts, withTranscripts } from './transcripts.ts'

interface Candidate {
  language: string
  format: PackagedStatement['format']
  file: PackageFile
  folder: PackageFolder
}

/** In order of preference. */
const FORMATS = [
  ['md', 'markdown'],
  ['tex', 'latex'],
  ['pdf', 'pdf'],
] as const
const STATEMENT_NAME = /^problem(?:\.([a-z]{2,3})(?:[-_]([a-z\d]{2,4}))?)?\.(md|tex|pdf|html|txt)$/i
const ASSET_NAME = /\.(png|jpe?g|gif|webp|svg|pdf)$/i
const MAX_LATEX_INPUTS = 100
const LATEX_INPUT = /(?<!\\)%[^\n]*|\\(input|verbatiminput|lstinputlisting)\{([^{}\n]{1,200})\}/g

export async function readStatements(reading: Reading): Promise<Pick<PackagedProblem, 'statements' | 'assets'>> {
  const statements: PackagedStatement[] = []
  // Only what a statement refers to is published: a write-up of the solution often lies in the same folder.
  const referred = new Map<string, PackageFile>()
  const transcripts = await readTranscripts(reading)
  for (const candidate of chooseStatements(reading)) {
    const { language, format, file } = candidate
    const { name } = reading.settings.yaml
    const namesByLanguage = typeof name === 'string' ? { en: name } : name
    const own =
      format === 'pdf' ? await readPdf(file) : await readSource(reading, candidate, format, referred, transcripts)
    statements.push({ language, format, file: own.file, title: cleanTitle(namesByLanguage?.[language] ?? own.title) })
  }

  if (referred.size > PACKAGE_LIMITS.assets) {
    throw invalid(reading.folder.path || 'statement', `the statements use more than ${PACKAGE_LIMITS.assets} images`)
  }
  const assets = []
  for (const [name, file] of referred) {
    checkSize(file, PACKAGE_LIMITS.assetBytes)
    assets.push({ name, file: await file.content.localPath() })
  }
  return { statements, assets }
}

export function cleanTitle(title: string | null | undefined): string | null {
  return shorten(title?.replace(/\s+/g, ' ').trim() ?? '') || null
}

function chooseStatements({ folder: top, notes }: Reading): Candidate[] {
  // DOMjudge keeps problem.pdf at the top.
  const folders = [top.folders.get('statement'), top.folders.get('problem_statement'), top]
  const named = folders.flatMap((folder) =>
    [...(folder?.files.values() ?? [])].flatMap((file) => {
      const [, base = 'en', region, extension] = STATEMENT_NAME.exec(file.name) ?? []
      const language = base.toLowerCase() + (region ? `-${region.length === 2 ? region.toUpperCase() : region}` : '')
      return folder && extension ? [{ language, extension: extension.toLowerCase(), file, folder }] : []
    }),
  )
  const chosen = new Map<string, Candidate>()
  for (const [extension, format] of FORMATS) {
    for (const found of named) {
      if (found.extension === extension && !chosen.has(found.language)) chosen.set(found.language, { ...found, format })
    }
  }
  if (chosen.size > PACKAGE_LIMITS.statementLanguages) {
    throw invalid(
      top.path || 'statement',
      `there are statements in more than ${PACKAGE_LIMITS.statementLanguages} languages`,
    )
  }
  const passedOver = named.filter(({ language, file }) => chosen.get(language)?.file !== file)
  if (passedOver.length > 0) notes.push(`Statements not used: ${listSome(passedOver.map(({ file }) => file.path))}.`)
  if (chosen.size === 0) notes.push('There is no statement, such as statement/problem.en.md, .tex or .pdf.')
  const sortKey = ({ language }: Candidate): string => (language === 'en' ? '' : language)
  return [...chosen.values()].sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1))
}

async function readPdf(file: PackageFile): Promise<{ title: null; file: string }> {
  checkSize(file, PACKAGE_LIMITS.assetBytes)
  return { title: null, file: await file.content.localPath() }
}

/** Parsing it here means that a statement which cannot be shown is refused at once, not when a contestant opens it. */
async function readSource(
  reading: Reading,
  { file, folder, language }: Candidate,
  format: TextFormat,
  referred: Map<string, PackageFile>,
  transcripts: string[],
): Promise<{ title: string | null; file: string }> {
  const text = await readTextFile(file, PACKAGE_LIMITS.statementBytes)
  const written =
    format === 'latex'
      ? withConstants(reading, file.path, await withInputs(text, folder), LATEX_CONSTANT)
      : withConstants(reading, file.path, text)
  const source = withTranscripts(written, { format, language }, transcripts)

  const images = new Map(
    filesUnder(folder)
      .filter(({ name }) => ASSET_NAME.test(name))
      .map((image) => [pathWithin(folder, image), image]),
  )
  const assetUrl = (name: string): string | undefined => {
    const image = images.get(name)
    if (image) referred.set(name, image)
    return image && name
  }
  const { title, missingImages } = blaming(file.path, () => inspectStatement({ format, source, assetUrl }))
  if (missingImages.length > 0) {
    reading.notes.push(`${shorten(file.path)} has pictures that cannot be shown: ${listSome(missingImages)}.`)
  }
  return { title, file: await reading.scratch.write(file.name, source) }
}

/** Puts the files that `\input` names in its place, one level deep. */
async function withInputs(source: string, folder: PackageFolder): Promise<string> {
  let result = ''
  let copiedTo = 0
  let inputs = 0
  for (const { 0: written, 1: command, 2: name, index } of source.matchAll(LATEX_INPUT)) {
    if (!name || ++inputs > MAX_LATEX_INPUTS || result.length > MAX_STATEMENT_CHARACTERS) continue
    const included = findFile(folder, name) ?? findFile(folder, `${name}.tex`)
    const text = included && (await readTextFile(included, PACKAGE_LIMITS.statementBytes))
    const content = command === 'input' ? text : `\\begin{verbatim}\n${text}\\end{verbatim}`
    result += source.slice(copiedTo, index) + (text === undefined ? written : content)
    copiedTo = index + written.length
  }
  return result + source.slice(copiedTo)
}
