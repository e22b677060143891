// What an exported package needs beyond the ICPC format to import back equal. Every `file` is a path in the package.
import { z } from 'zod'
import { Difficulty } from '../../../../contracts/judge/problems.ts'
import { GradingSetup, LanguageTag, RelativePath } from '../../../../contracts/judge/setting.ts'
import { EXPECTATIONS, VERDICTS } from '../../../../contracts/verdicts.ts'
import type { ScoreGroup } from '../../grading/task.ts'
import { PACKAGE_LIMITS } from '../limits.ts'
import { titleOf } from '../statement-drafts.ts'

export const SUPPLEMENT_NAME = 'tokiba.json'
export const SUPPLEMENT_VERSION = 1

const name = z
  .string()
  .max(PACKAGE_LIMITS.pathCharacters)
  .regex(/^\P{Cc}+$/u, 'expected one line of text')
const names = z.array(name).max(PACKAGE_LIMITS.entries)
const title = z.string().transform(titleOf).pipe(z.string('expected a title'))
const language = z.string().regex(/^[\w+#.-]{1,64}$/, "expected a language's id")
const points = z.number().min(-1e15).max(1e15)
const onFailure = z.enum(['stop', 'continue'])
const tolerance = z.number().min(0).nullable()
const args = z
  .array(
    z
      .string()
      .regex(/^[^\0]*$/, 'expected text')
      .max(PACKAGE_LIMITS.settingsBytes),
  )
  .max(1000)
const plainName = z
  .string()
  .regex(/^(?!\.+$)[\w.-]{1,100}$/, 'expected a plain file name')
  .nullable()
const { time_limit_ms, memory_limit_kb, output_limit_kb } = GradingSetup.shape
const limits = z
  .strictObject({ timeLimitMs: time_limit_ms, memoryLimitKb: memory_limit_kb, outputLimitKb: output_limit_kb })
  .partial()

const checker = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('tokens'),
    caseSensitive: z.boolean(),
    spaceSensitive: z.boolean(),
    absoluteTolerance: tolerance,
    relativeTolerance: tolerance,
    presentationError: z.boolean().optional(),
  }),
  z.strictObject({ kind: z.literal('exact'), ignoreTrailingSpace: z.boolean(), presentationError: z.boolean() }),
  z.strictObject({ kind: z.literal('program'), args }),
  z.strictObject({ kind: z.literal('interactor'), args }),
])

const program = z.strictObject({
  protocol: z.enum(['icpc', 'testlib', 'hustoj', 'qduoj', 'lemon', 'syzoj', 'heng']),
  language,
  files: z.array(z.strictObject({ name: RelativePath, file: name })).max(200),
  main: name,
  points: z.enum(['absolute', 'fraction', 'percent']).optional(),
  scoreFile: z.enum(['required', 'forbidden', 'on_reject']).optional(),
  limits: limits.extend({ timeLimitMs: z.number().min(1).max(86_400_000).optional() }).optional(),
})

const scoredTest = z.strictObject({
  test: name,
  acceptScore: points.nullable(),
  rejectScore: points.optional(),
  maxScore: points.optional(),
})

function scoreGroup(depth: number): z.ZodType<ScoreGroup> {
  return z.strictObject({
    name,
    members: z.array(depth === 0 ? scoredTest : z.union([scoredTest, scoreGroup(depth - 1)])),
    aggregate: z.enum(['sum', 'avg', 'min', 'max']),
    onFailure,
    maxScore: points.nullable(),
    minScore: points.optional(),
    verdict: z.enum(['first_error', 'worst_error', 'always_accept']).optional(),
    acceptIfAnyAccepted: z.boolean().optional(),
    zeroOnFailure: z.boolean().optional(),
    requires: names.optional(),
    isIgnored: z.boolean().optional(),
  })
}

const test = z.strictObject({ name, input: name, answer: name, limits: limits.optional(), checker: checker.optional() })

/** A task but for its limits, which problem.yaml has. */
const judging = z.strictObject({
  groups: z.array(z.strictObject({ name, isSample: z.boolean(), checker, tests: z.array(test).min(1) })).min(1),
  checkerProgram: program.optional(),
  interactor: program.extend({ protocol: z.enum(['icpc', 'testlib']) }).optional(),
  namedFiles: z.strictObject({ input: plainName, output: plainName }).optional(),
  scoring: scoreGroup(PACKAGE_LIMITS.folderDepth).optional(),
  onFailure: onFailure.optional(),
})

const verdicts = z
  .array(z.enum(VERDICTS))
  .max(2 * VERDICTS.length)
  .optional()
const rule = z.strictObject({
  tests: z.strictObject({ label: name, names, groups: names.optional() }).optional(),
  overall: verdicts,
  permitted: verdicts,
  required: verdicts,
  score: z.tuple([points, points]).optional(),
  message: z.string().max(PACKAGE_LIMITS.settingsBytes).optional(),
  boundsTimeLimit: z.boolean().optional(),
})

const solution = z.strictObject({
  path: name,
  file: name,
  expected: z.enum(EXPECTATIONS),
  rules: z.array(rule).max(1000).optional(),
  language: name.optional(),
})

const statement = z.strictObject({
  language: LanguageTag,
  title: title.nullable(),
  format: z.enum(['markdown', 'latex', 'html', 'pdf']),
  file: name,
})

export const Supplement = z.strictObject({
  version: z.literal(SUPPLEMENT_VERSION),
  title: title.optional(),
  difficulty: Difficulty.optional(),
  outputLimitKb: output_limit_kb.optional(),
  /** In place of the settings under data/ and of output_validator/. */
  judging: judging.optional(),
  /** The inputs under data/ that only repeat a test, because the format puts a test in one group. */
  copies: names.optional(),
  statements: z.array(statement).max(PACKAGE_LIMITS.statementLanguages),
  assets: z.array(z.strictObject({ name, file: name })).max(PACKAGE_LIMITS.assets),
  solutions: z.array(solution).max(1000),
})
export type Supplement = z.output<typeof Supplement>
