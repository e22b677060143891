import { MAX_STATEMENT_CHARACTERS } from '../../statements/index.ts'
import { PACKAGE_LIMITS } from '../limits.ts'
import type { PackagedProblem } from '../packaged-problem.ts'
import { finishStatements, type StatementDraft, titleOf } from '../statement-drafts.ts'
import { readStatementFiles, type StatementFile } from '../statement-files.ts'
import { findFile, type PackageFolder, readTextFile } from '../tree.ts'
import { LATEX_CONSTANT, type Reading, withConstants } from './reading.ts'
import { readTranscripts, withTranscripts } from './transcripts.ts'

const MAX_LATEX_INPUTS = 100
const LATEX_INPUT = /(?<!\\)%[^\n]*|\\(input|verbatiminput|lstinputlisting)\{([^{}\n]{1,200})\}/g

export async function readStatements(
  reading: Reading,
  supplied: StatementDraft[],
): Promise<Pick<PackagedProblem, 'statements' | 'assets'>> {
  const { folder: top, settings, scratch, notes } = reading
  const transcripts = await readTranscripts(reading)
  async function complete(text: string, statement: StatementFile): Promise<string> {
    const { format, file, folder } = statement
    const written =
      format === 'latex'
        ? withConstants(reading, file.path, await withInputs(text, folder), LATEX_CONSTANT)
        : withConstants(reading, file.path, text)
    return withTranscripts(written, statement, transcripts)
  }
  // DOMjudge keeps its statement at the top.
  const folders = [top.folders.get('statement'), top.folders.get('problem_statement'), top].filter((each) => !!each)
  const drafts = await readStatementFiles(folders, notes, { language: 'en', complete })
  const { name } = settings.yaml
  const names = typeof name === 'string' ? { en: name } : name
  const titled = drafts.map((draft) => ({ ...draft, title: titleOf(names?.[draft.language]) }))
  return finishStatements([...supplied, ...titled], scratch, notes)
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
