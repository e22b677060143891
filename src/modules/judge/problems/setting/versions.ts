import { isDeepStrictEqual } from 'node:util'
import { type Page, type PageQuery, toTime } from '../../../../contracts/common.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import type { ProblemSetup, ProblemVersion } from '../../../../contracts/judge/setting.ts'
import type { StoredBlob } from '../../../../platform/blobs/blobs.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import { badCursor, toPage } from '../../../../platform/paging.ts'
import { toPerson } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import type { Task } from '../../grading/index.ts'
import type { JudgeTables } from '../../tables.ts'
import { toVersionRow, type VersionCause, type VersionContent } from '../new-rows.ts'
import { insertVersion, loadFileSizes, loadTask, selectVersions } from '../store.ts'
import { type FileSizes, listTaskFiles, outlineTask, type TaskOutline } from '../stored-task.ts'
import type { ProblemRow } from '../tables.ts'
import { commitEdit, type Edit, refuse } from './edit.ts'
import { describeSetup } from './setup.ts'

/** Notes a file that was stored for the new task, and gives its key. */
export type Keep = (blob: StoredBlob) => string

/** Returns the columns that make it the problem's current version. */
export async function addVersion(
  judge: JudgeContext,
  tx: Sql<JudgeTables>,
  held: ProblemRow,
  content: VersionContent,
  cause: VersionCause,
): Promise<Pick<ProblemRow, 'version' | 'test_count'>> {
  const [version, test_count] = [held.version + 1, content.outline.testCount]
  if (test_count === 0 && held.visibility === 'public') {
    refuse('tests', 'last_test', 'A public problem needs a test. Hide it first')
  }
  await insertVersion(tx, toVersionRow(judge, { id: held.id, version }, content, cause))
  return { version, test_count }
}

/** Makes the rewritten task a new version, unless nothing has changed. Older versions keep their files. */
export async function editTask(
  edit: Edit,
  change: VersionCause['change'],
  rewrite: (task: Task, keep: Keep, sizes: FileSizes) => Task | Promise<Task>,
): Promise<ProblemSetup> {
  const { judge, problem } = edit
  const before = await loadTask(judge.db.primary, problem.id, problem.version)
  const sizes = await loadFileSizes(judge.db.primary, problem.id, problem.version)
  const added: FileSizes = {}
  function keep({ key, sizeBytes }: StoredBlob): string {
    if (!(key in sizes)) added[key] = sizeBytes
    sizes[key] = sizeBytes
    return key
  }
  // As it will be read back: with nothing undefined.
  const task: Task = JSON.parse(JSON.stringify(await rewrite(before, keep, sizes)))
  if (isDeepStrictEqual(task, before)) return describeSetup(judge, problem)
  const outline = await outlineTask(task, (key) => judge.blobs.localPath(key))
  const addedBytes = [...new Set(listTaskFiles(task))].reduce((sum, key) => sum + (added[key] ?? 0), 0)
  const row = await commitEdit(edit, async (tx, held) => ({
    ...(await addVersion(judge, tx, held, { task, outline, sizes }, { change, author_id: edit.user.id })),
    addedBytes,
  }))
  return describeSetup(judge, row)
}

export function restoreVersion(edit: Edit, version: number): Promise<ProblemSetup> {
  const { judge, problem } = edit
  if (version > problem.version) throw new Refusal('not_found', 'The problem has no such version')
  return editTask(edit, 'restored', async (_task, _keep, sizes) => {
    // Its files are counted already.
    Object.assign(sizes, await loadFileSizes(judge.db.primary, problem.id, version))
    return loadTask(judge.db.primary, problem.id, version)
  })
}

export async function listVersions(
  { db, directory }: JudgeContext,
  problem: ProblemRow,
  { cursor, limit }: PageQuery,
): Promise<Page<ProblemVersion>> {
  if (cursor && !/^\d{1,9}$/.test(cursor)) throw badCursor()
  const rows = await selectVersions(db.primary, problem.id, Number(cursor || problem.version + 1), limit + 1)
  const authors = await directory.load(rows.flatMap(({ author_id }) => author_id ?? []))
  return toPage(
    rows,
    limit,
    ({ version }) => String(version),
    ({ version, change, author_id, outline, created_at }) => {
      const { testCount, limits }: TaskOutline = JSON.parse(outline)
      const author = authors.get(author_id ?? '')
      return {
        version,
        change,
        author: author ? toPerson(author) : null,
        test_count: testCount,
        time_limit_ms: Math.round(limits.timeLimitMs),
        memory_limit_kb: Math.round(limits.memoryLimitKb),
        created_at: toTime(created_at),
      }
    },
  )
}
