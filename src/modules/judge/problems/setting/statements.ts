import { createReadStream } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { Refusal } from '../../../../contracts/errors.ts'
import type {
  ProblemSetup,
  StatementChange,
  StatementPreview,
  StatementText,
} from '../../../../contracts/judge/setting.ts'
import type { JudgeContext } from '../../context.ts'
import { PACKAGE_LIMITS } from '../../packages/limits.ts'
import type { FormFile } from '../form-files.ts'
import { namingColumns } from '../new-rows.ts'
import { requireRoom } from '../quota.ts'
import { storeFile } from '../stage-problem.ts'
import { assetUrls, titlesOf } from '../statements.ts'
import { deleteStatement, findFile, insertStatements, selectFiles, selectStatements } from '../store.ts'
import type { ProblemFileRow, ProblemRow, StatementRow } from '../tables.ts'
import { namingOf } from './details.ts'
import { commitEdit, type Edit, refuse, requireAtMost, swapFiles } from './edit.ts'
import { describeSetup } from './setup.ts'

/** Readers look for the header this far into a file. */
const PDF_HEADER_BYTES = 1024

interface Replacement {
  /** Null removes the statement. Left out, it stays. */
  content?: Pick<StatementRow, 'format' | 'source'> | null | undefined
  /** Left out, it stays. */
  title?: string
  pdf?: ProblemFileRow
}

export async function previewStatement(
  judge: JudgeContext,
  problem: ProblemRow,
  { format, source }: StatementText,
): Promise<StatementPreview> {
  const urls = await assetUrls(judge, problem.id)
  return {
    html: await judge.reader.call('renderStatement', format, source, urls, titlesOf(problem)),
    missing_images: await judge.reader.call('missingImages', format, source, urls),
  }
}

/** Only a text that renders is stored. */
export async function putStatement(
  edit: Edit,
  language: string,
  { title, text }: StatementChange,
): Promise<ProblemSetup> {
  if (text) await previewStatement(edit.judge, edit.problem, text)
  return replaceStatement(edit, language, { content: text, title })
}

export async function putPdfStatement(edit: Edit, language: string, file: FormFile): Promise<ProblemSetup> {
  const start = await buffer(createReadStream(file.path, { end: PDF_HEADER_BYTES }))
  if (!start.includes('%PDF-')) refuse('file', 'wrong_file_type', `${file.name} is not a PDF`)
  const pdf = await storeAs(edit, 'statement', { ...file, name: `${edit.problem.slug}.${language}.pdf` })
  return replaceStatement(edit, language, { content: { format: 'pdf', source: pdf.id }, pdf })
}

export function removeStatement(edit: Edit, language: string): Promise<ProblemSetup> {
  return replaceStatement(edit, language, { content: null, title: '' })
}

async function replaceStatement(
  edit: Edit,
  language: string,
  { content, title, pdf }: Replacement,
): Promise<ProblemSetup> {
  const { judge, problem } = edit
  const row = await commitEdit(edit, async (tx, held) => {
    const statements = await selectStatements(tx, problem.id)
    const old = statements.find((statement) => statement.language === language)
    if (!old && !content) throw new Refusal('not_found', 'The problem has no statement in this language')
    if (!old) requireAtMost('language', statements.length + 1, PACKAGE_LIMITS.statementLanguages, 'statements')
    const naming = await namingOf(tx, held)
    if (title) naming.titles[language] = title
    else if (title === '') delete naming.titles[language]
    if (content === undefined) return namingColumns(naming)

    if (old) await deleteStatement(tx, old.id)
    const position = old?.position ?? (statements.at(-1)?.position ?? -1) + 1
    if (content)
      await insertStatements(tx, [{ ...content, id: judge.newId(), problem_id: problem.id, language, position }])
    const oldPdf = old?.format === 'pdf' && (await findFile(tx, problem.id, old.source, ['statement']))
    return { ...namingColumns(naming), addedBytes: await swapFiles(tx, oldPdf ? [oldPdf] : [], pdf ? [pdf] : []) }
  })
  return describeSetup(judge, row)
}

/** Each replaces the one of its name. */
export async function addFiles(edit: Edit, files: FormFile[]): Promise<ProblemSetup> {
  const byName = new Map(
    files.map((file) => [
      file.name
        .normalize()
        .replace(/[\p{Cc}\\/]/gu, '_')
        .slice(-200),
      file,
    ]),
  )
  for (const name of byName.keys()) {
    if (/^[.\s]*$/.test(name)) refuse('file', 'invalid', 'A file needs a name')
  }
  const existing = await selectFiles(edit.judge.db.primary, edit.problem.id, 'asset')
  const gone = existing.filter(({ name }) => byName.has(name))
  requireAtMost('file', existing.length - gone.length + byName.size, PACKAGE_LIMITS.assets, 'files')
  const added: ProblemFileRow[] = []
  for (const [name, file] of byName) added.push(await storeAs(edit, 'asset', { ...file, name }))
  return replaceFiles(edit, gone, added)
}

export async function removeFile(edit: Edit, fileId: string, kind: 'asset' | 'solution'): Promise<ProblemSetup> {
  const file = await findFile(edit.judge.db.primary, edit.problem.id, fileId, [kind])
  if (!file) throw new Refusal('not_found', 'The problem has no such file')
  return replaceFiles(edit, [file], [])
}

export async function replaceFiles(edit: Edit, gone: ProblemFileRow[], added: ProblemFileRow[]): Promise<ProblemSetup> {
  const row = await commitEdit(edit, async (tx) => ({ addedBytes: await swapFiles(tx, gone, added) }))
  return describeSetup(edit.judge, row)
}

async function storeAs(
  { judge, problem }: Edit,
  kind: ProblemFileRow['kind'],
  file: FormFile,
): Promise<ProblemFileRow> {
  await requireRoom(judge, problem.owner_id, file.sizeBytes)
  const { key, sizeBytes } = await storeFile(judge.blobs, file.path, judge.stopping)
  return {
    id: judge.newId(),
    problem_id: problem.id,
    kind,
    name: file.name,
    blob_key: key,
    size_bytes: sizeBytes,
    expected: null,
    terms: null,
  }
}
