import type { Readable } from 'node:stream'
import yazl from 'yazl'
import { Refusal } from '../../../../../contracts/errors.ts'
import type { Clics, View } from '../view.ts'
import { findRowId } from './store.ts'

/** A run's source as a zip, under the name that it was judged with. Only the jury gets one. */
export async function zipSource({ db, languages }: Clics, view: View, name: string): Promise<Readable> {
  const runId = view.isJury && (await findRowId(db.primary, 'contest_runs', view.contest.id, name))
  const run =
    runId &&
    (await db.primary
      .selectFrom('contest_runs as run')
      .innerJoin('submission_sources as sources', 'sources.submission_id', 'run.submission_id')
      .select(['source', 'language', 'submitted_at'])
      .where('run.id', '=', runId)
      .executeTakeFirst())
  if (!run) throw new Refusal('not_found', 'No such source')
  const language = languages.known.find(({ id }) => id === run.language)
  const fileName = language?.inspect?.(run.source).sourceName ?? language?.sourceName ?? 'source.txt'
  const zip = new yazl.ZipFile()
  zip.addBuffer(Buffer.from(run.source), fileName, { mtime: new Date(run.submitted_at) })
  zip.end()
  return zip.outputStream as Readable
}
