import type { ProblemSetup } from '../../../../contracts/judge/setting.ts'
import type { JudgeContext } from '../../context.ts'
import { isPicture } from '../../statements/index.ts'
import { toSolutionSummary } from '../files.ts'
import { loadTags } from '../list-store.ts'
import { fileUrl } from '../statements.ts'
import { hasSubmissions, loadFileSizes, loadTask, selectFiles, selectStatements } from '../store.ts'
import type { ProblemRow } from '../tables.ts'
import { describeGrading, digestOf, isComparisonMixed } from './grading-rules.ts'
import { describeGroups, isScoringCustom } from './scoring-rules.ts'
import { listTests } from './test-list.ts'

/** All that the editor shows. It names the secret tests, so it is only for those who manage the problem. */
export async function describeSetup({ db }: JudgeContext, problem: ProblemRow): Promise<ProblemSetup> {
  const { id, revision, version, visibility, title, slug, difficulty } = problem
  const [task, sizes, statements, assets, solutions, tags, has_submissions] = await Promise.all([
    loadTask(db.primary, id, version),
    loadFileSizes(db.primary, id, version),
    selectStatements(db.primary, id),
    selectFiles(db.primary, id, 'asset'),
    selectFiles(db.primary, id, 'solution'),
    loadTags(db.primary, [id]),
    hasSubmissions(db.primary, id),
  ])
  const titles: Record<string, string> = JSON.parse(problem.titles)
  return {
    id,
    revision,
    version,
    visibility,
    has_submissions,
    details: { title, slug, tags: tags.get(id) ?? [], difficulty, credit: JSON.parse(problem.credit) },
    statements: statements.map(({ language, format, source }) => ({
      language,
      title: titles[language] ?? '',
      format,
      source: format === 'pdf' ? fileUrl(id, source) : source,
    })),
    files: assets.map((file) => ({
      id: file.id,
      name: file.name,
      url: fileUrl(id, file.id),
      is_picture: isPicture(file.name),
    })),
    grading: describeGrading(task),
    is_comparison_mixed: isComparisonMixed(task),
    tests: listTests(task).map(({ test, group }) => ({
      name: test.name,
      is_sample: group.isSample,
      input_bytes: sizes[test.input] ?? 0,
      answer_bytes: sizes[test.answer] ?? 0,
      digest: digestOf(test.input, test.answer),
      has_own_limits: Boolean(test.limits),
    })),
    groups: describeGroups(task),
    is_scoring_custom: isScoringCustom(task),
    solutions: solutions.map(toSolutionSummary).sort((a, b) => (a.path < b.path ? -1 : 1)),
  }
}
