import { posix } from 'node:path'
import { PACKAGE_LIMITS } from '../limits.ts'
import { invalid, shorten } from '../refusals.ts'
import { headingsIn, imagesIn, type StatementDraft, titleOf } from '../statement-drafts.ts'
import type { TestPair } from '../test-pairs.ts'
import { findFile, type PackageFile, type PackageFolder, readTextFile } from '../tree.ts'
import { select } from '../xml.ts'
import type { Reading } from './reading.ts'

const SECTIONS = ['legend', 'input', 'output', 'interaction', 'scoring', 'example', 'notes'] as const
const MAX_EXAMPLES = 50

/** Polygon names a language in English, such as `russian`. */
function languageCodes(): Map<string, string> {
  const names = new Intl.DisplayNames('en', { type: 'language' })
  const letters = [...'abcdefghijklmnopqrstuvwxyz']
  const codes = letters.flatMap((first) => letters.map((second) => first + second))
  return new Map(codes.map((code) => [names.of(code)?.toLowerCase() ?? '', Intl.getCanonicalLocales(code)[0] ?? code]))
}

/**
 * A setter may replace a sample's text in the statement, and does for every interactive problem. The tests
 * are then not what a solver should see.
 */
export async function hasOwnExamples({ folder }: Reading, samples: TestPair[]): Promise<boolean> {
  const [sections] = folder.folders.get('statement-sections')?.folders.values() ?? []
  const tokensOf = async (file: PackageFile): Promise<string> => (await read(file)).trim().replace(/\s+/g, ' ')
  for (const [index, example] of examplesIn(sections).entries()) {
    for (const part of ['input', 'answer'] as const) {
      const test = samples[index]?.[part]
      if (!test || test.content.sizeBytes > PACKAGE_LIMITS.statementBytes) return true
      if ((await tokensOf(test)) !== (await tokensOf(example[part]))) return true
    }
  }
  return false
}

/** For each language: the LaTeX sections, else the HTML, else the PDF. */
export async function draftStatements(reading: Reading, showsExamples: boolean): Promise<StatementDraft[]> {
  const { folder, problem, notes } = reading
  const listed = select(problem, 'statements/statement').map(({ attributes }) => attributes)
  const allSections = folder.folders.get('statement-sections')?.folders ?? new Map<string, PackageFolder>()
  const languages = new Set([...listed.map(({ language }) => language ?? ''), ...allSections.keys()])
  if (languages.size > PACKAGE_LIMITS.statementLanguages) {
    throw invalid(reading.path, `there are statements in more than ${PACKAGE_LIMITS.statementLanguages} languages`)
  }
  const codes = languageCodes()
  const drafts: StatementDraft[] = []
  for (const written of languages) {
    const language = codes.get(written) ?? 'und'
    const name = select(problem, 'names/name').find(({ attributes }) => attributes.language === written)
    const common = { language, title: titleOf(name?.attributes.value) }
    const ofType = (type: string): PackageFile | undefined =>
      findFile(
        folder,
        listed.find((statement) => statement.language === written && statement.type === type)?.path ?? '',
      )
    const sections = allSections.get(written)
    const html = ofType('text/html')
    const pdf = ofType('application/pdf')
    if (sections?.files.has('legend.tex')) {
      const source = await joinSections(sections, language, showsExamples)
      drafts.push({
        ...common,
        path: sections.path,
        format: 'latex',
        ...withOwnImages(source, imagesIn(sections), language),
      })
    } else if (html) {
      const images = imagesIn(folderOf(folder, html))
      drafts.push({
        ...common,
        path: html.path,
        format: 'html',
        source: bodyOf(await read(html), showsExamples),
        images,
      })
    } else if (pdf) drafts.push({ ...common, path: pdf.path, format: 'pdf', file: pdf })
    else notes.push(`The statement in ${shorten(written)} has no sections, HTML or PDF.`)
  }
  return drafts
}

async function joinSections(sections: PackageFolder, language: string, showsExamples: boolean): Promise<string> {
  const headings = headingsIn(language)
  let source = ''
  for (const section of SECTIONS) {
    const file = sections.files.get(`${section}.tex`)
    const text = file ? (await read(file)).trim() : ''
    if (text) source += `${section === 'legend' ? '' : `\\section*{${headings[section]}}\n`}${text}\n\n`
    if (section !== 'example' || !showsExamples) continue
    for (const [index, { input, answer }] of examplesIn(sections).entries()) {
      source += `\\section*{${headings.example} ${index + 1}}\n`
      for (const [heading, part] of [
        [headings.input, input],
        [headings.output, answer],
      ] as const) {
        source += `\\textbf{${heading}}\n\\begin{verbatim}\n${await read(part)}\n\\end{verbatim}\n`
      }
    }
  }
  return source
}

/** Each language has its own pictures, often under the same names, but a problem has one list of them. */
function withOwnImages(
  source: string,
  images: Map<string, PackageFile>,
  language: string,
): { source: string; images: Map<string, PackageFile> } {
  return {
    source: source.replace(/(\\includegraphics\*?\s?(?:\[[^[\]]*\])?\s?\{)(?!https?:)(?:\.\/)?/g, `$1${language}/`),
    images: new Map([...images].map(([name, file]) => [`${language}/${name}`, file])),
  }
}

/** The page shows the name, the limits and the samples itself. */
function bodyOf(html: string, showsExamples: boolean): string {
  const startOf = (className: string, from = 0): number => {
    const at = html.slice(from).search(new RegExp(`<div class="${className}">`, 'i'))
    return at < 0 ? html.length : from + at
  }
  const start = startOf('legend') % html.length || 0
  const samples = showsExamples ? html.length : startOf('sample-tests', start)
  return html.slice(start, samples) + html.slice(startOf('note', samples))
}

function examplesIn(sections: PackageFolder | undefined): Pick<TestPair, 'input' | 'answer'>[] {
  return [...(sections?.files.values() ?? [])]
    .flatMap((input) => {
      const answer = /^example\.\d+$/.test(input.name) && sections?.files.get(`${input.name}.a`)
      return answer ? [{ input, answer }] : []
    })
    .slice(0, MAX_EXAMPLES)
}

function folderOf(top: PackageFolder, file: PackageFile): PackageFolder | undefined {
  const names = posix
    .relative(`/${top.path}`, `/${posix.dirname(file.path)}`)
    .split('/')
    .filter(Boolean)
  return names.reduce<PackageFolder | undefined>((parent, name) => parent?.folders.get(name), top)
}

function read(file: PackageFile): Promise<string> {
  return readTextFile(file, PACKAGE_LIMITS.statementBytes)
}
