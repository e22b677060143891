import { foldForSearch } from '../../../platform/db/search.ts'
import type { JudgeContext } from '../context.ts'
import type { Task } from '../grading/index.ts'
import { type FileSizes, listTaskFiles, type TaskOutline } from './stored-task.ts'
import type { ProblemRow, ProblemVersionRow } from './tables.ts'

const MAX_SLUG_LENGTH = 64
const NUMBERED_SLUGS = 20

export interface Naming {
  slug: string
  title: string
  titles: Record<string, string>
  tags: string[]
}

/** What a version holds. Each file is a key. */
export interface VersionContent {
  task: Task
  outline: TaskOutline
  sizes: FileSizes
}

export type VersionCause = Pick<ProblemVersionRow, 'change' | 'author_id'>

/** The columns that change together, so that a search always finds what is shown. */
export function namingColumns({
  slug,
  title,
  titles,
  tags,
}: Naming): Pick<ProblemRow, 'slug' | 'title' | 'titles' | 'search_text'> {
  const search_text = foldForSearch([slug, title, ...Object.values(titles), ...tags].join('\n'))
  return { slug, title, titles: JSON.stringify(titles), search_text }
}

export function newProblemRow(
  { clock }: JudgeContext,
  naming: Naming & { id: string },
  columns: Partial<ProblemRow>,
): ProblemRow {
  return {
    id: naming.id,
    ...namingColumns(naming),
    owner_id: null,
    import_key: null,
    visibility: 'hidden',
    are_solutions_open: 0,
    credit: JSON.stringify({ author: null, source: null, license: null }),
    difficulty: null,
    version: 1,
    test_count: 0,
    revision: 1,
    size_bytes: 0,
    submission_count: 0,
    accepted_count: 0,
    created_at: clock.now(),
    ...columns,
  }
}

/** `sum`, `sum-2`, `sum-3`… and at last one that ends in the problem's own id. */
export function slugChoices(slug: string, id: string): string[] {
  const endings = [...Array.from({ length: NUMBERED_SLUGS - 1 }, (_, index) => String(index + 2)), id]
  const withEnding = (ending: string): string =>
    `${slug.slice(0, MAX_SLUG_LENGTH - ending.length - 1).replace(/-$/, '')}-${ending}`
  return [slug, ...endings.map(withEnding)]
}

export function toVersionRow(
  { clock }: JudgeContext,
  { id, version }: Pick<ProblemRow, 'id' | 'version'>,
  { task, outline, sizes }: VersionContent,
  cause: VersionCause,
): ProblemVersionRow {
  return {
    problem_id: id,
    version,
    task: JSON.stringify(task),
    outline: JSON.stringify(outline),
    file_sizes: JSON.stringify(Object.fromEntries(listTaskFiles(task).map((key) => [key, sizes[key]]))),
    ...cause,
    created_at: clock.now(),
  }
}
