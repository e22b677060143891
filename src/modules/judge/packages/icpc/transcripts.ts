import { serialise } from '../../statements/html.ts'
import { listSome } from '../refusals.ts'
import { filesUnder, type PackageFile, readTextFile } from '../tree.ts'
import type { Reading } from './reading.ts'

const MAX_TRANSCRIPTS = 5
const MAX_TRANSCRIPT_BYTES = 4096

const ENGLISH = {
  heading: 'Sample interaction',
  legend: 'Your program reads the lines with < and writes those with >.',
}
const JAPANESE = { heading: '対話の例', legend: 'プログラムは < の行を読み込み、> の行を出力します。' }

/** An interactive problem's samples as solvers see them. Its `.in` and `.ans` files are the validator's alone. */
export async function readTranscripts({ folder, settings, notes }: Reading): Promise<string[]> {
  const samples = folder.folders.get('data')?.folders.get('sample')
  if (!samples || !settings.isInteractive) return []
  const files = filesUnder(samples).filter(({ name }) => name.endsWith('.interaction'))
  const fits = ({ content }: PackageFile): boolean => content.sizeBytes <= MAX_TRANSCRIPT_BYTES
  const shown = files.filter(fits).slice(0, MAX_TRANSCRIPTS)
  const left = files.filter((file) => !shown.includes(file)).map(({ path }) => path)
  if (left.length > 0) notes.push(`Too long or too many to show: ${listSome(left)}.`)
  return Promise.all(shown.map(async (file) => (await readTextFile(file, MAX_TRANSCRIPT_BYTES)).trimEnd()))
}

export function withTranscripts(
  source: string,
  { format, language }: { format: string; language: string },
  transcripts: string[],
): string {
  if (transcripts.length === 0) return source
  const { heading, legend } = language === 'ja' ? JAPANESE : ENGLISH
  const sections = transcripts.map((text, at) => {
    const intro = at === 0 ? `${legend}\n\n` : ''
    if (format === 'markdown') return `## ${heading} ${at + 1}\n\n${intro}${text.replace(/^/gm, '    ')}\n`
    if (format === 'html')
      return `<h2>${heading} ${at + 1}</h2><p>${serialise([intro])}</p><pre>${serialise([text])}</pre>\n`
    const verbatim = text.replaceAll('\\end{verbatim}', '\\end {verbatim}')
    return `\\section*{${heading} ${at + 1}}\n\n${intro}\\begin{verbatim}\n${verbatim}\n\\end{verbatim}\n`
  })
  return [source, ...sections].join('\n\n')
}
