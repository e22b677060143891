import { z } from 'zod'

const text = z.string('expected text')

/** Either `a b` or `[a, b]`. */
const words = z
  .union([text, z.array(text)], 'expected words or a list of words')
  .transform((value) => [value].flat().flatMap((part) => part.match(/\S+/g) ?? []))

function amount(unit: string, min: number, max: number): z.ZodType<number, string> {
  const message = `expected a number of ${unit} from ${min} to ${max}`
  return z.string(message).transform(Number).pipe(z.number(message).min(min, message).max(max, message))
}

export const Seconds = amount('seconds', 0.001, 300)
export const Points = amount('points', -1e15, 1e15)
const multiplier = amount('times', 1, 1000)

const named = z.union([text, z.object({ name: text }).transform(({ name }) => name)])
const names = z.union([named, z.array(named)], 'expected a name or a list of names')
const direction = z.object({ objective: z.enum(['min', 'max'], 'expected min or max').nullish() })
const constant = text.max(1000)

export const ProblemYaml = z.looseObject({
  problem_format_version: text.nullish(),
  type: words.nullish(),
  name: z.union([text, z.record(text, text)], 'expected a name, or one for each language').nullish(),
  author: names.nullish(),
  credits: z.union([z.object({ authors: names.nullish() }).transform(({ authors }) => authors), names]).nullish(),
  source: names.nullish(),
  license: text.nullish(),
  keywords: z
    .union([text.transform((line) => line.split(/[,、，]/.test(line) ? /[,、，]/ : /\s/)), z.array(text.nullable())])
    .nullish()
    .catch(null),
  needs_tokiba: z.unknown().optional(),
  embargo_until: text.nullish(),
  limits: z
    .looseObject({
      time_limit: Seconds.nullish(),
      time_resolution: Seconds.nullish(),
      time_multiplier: multiplier.nullish(),
      time_multipliers: z.object({ ac_to_time_limit: multiplier.nullish() }).nullish(),
      memory: amount('MiB', 1, 16_384).nullish(),
      output: amount('MiB', 1, 256).nullish(),
      validation_time: amount('seconds', 0.001, 86_400).nullish(),
      validation_memory: amount('MiB', 1, 16_384).nullish(),
      validation_output: amount('MiB', 1, 1024).nullish(),
    })
    .nullish(),
  grading: direction.nullish(),
  scoring: direction.nullish(),
  validation: words.nullish(),
  validator_flags: words.nullish(),
  languages: words.nullish(),
  allow_file_writing: text.nullish(),
  constants: z.record(text, z.union([constant, z.record(text, constant)])).nullish(),
})
export type ProblemYaml = z.output<typeof ProblemYaml>

/** Valid keys that change no verdict. */
export const UNUSED_PROBLEM_KEYS = ['uuid', 'version', 'source_url', 'rights_owner']

export const DomjudgeIni = z.object({
  name: text.optional(),
  timelimit: Seconds.optional(),
  special_run: text.optional(),
  special_compare: text.optional(),
  special_compare_args: words.optional(),
})
export type DomjudgeIni = z.output<typeof DomjudgeIni>

const bound = z.union([
  z
    .string()
    .regex(/^[+-]?inf$/)
    .transform((word) => (word === '-inf' ? -Infinity : Infinity)),
  Points,
])
const maxScore = z.union(
  [z.literal('unbounded').transform(() => Infinity), amount('points', 0, 1e15)],
  'expected a number of points, or unbounded',
)
const aggregation = z.enum(['pass-fail', 'sum', 'min'], 'expected pass-fail, sum or min')
const groupNames = z.union([text.transform((name) => [name]), z.array(text)], 'expected a group or a list of groups')

/** A group's `testdata.yaml` or `test_group.yaml`, or one test's own file. */
export const TestYaml = z.looseObject({
  output_validator_flags: z.union([words, z.object({ flags: words }).transform(({ flags }) => flags)]).nullish(),
  output_validator_args: z.union([z.array(text), words], 'expected words or a list of words').nullish(),
  args: words.nullish(),
  grading: z.unknown().optional(),
  grader_flags: words.nullish(),
  static_validation_score: z.unknown().optional(),
  on_reject: z.enum(['break', 'continue'], 'expected break or continue').nullish(),
  accept_score: Points.nullish(),
  reject_score: Points.nullish(),
  range: words.pipe(z.tuple([bound, bound], 'expected the least and the most score')).nullish(),
  max_score: maxScore.nullish(),
  score_aggregation: aggregation.nullish(),
  require_pass: groupNames.nullish(),
  scoring: z
    .strictObject({
      score: maxScore.nullish(),
      aggregation: aggregation.nullish(),
      require_pass: groupNames.nullish(),
      'require-pass': groupNames.nullish(),
    })
    .nullish(),
})
export type TestYaml = z.output<typeof TestYaml>

export const UNUSED_TEST_KEYS = [
  ...['input_validator_flags', 'input_validator_args', 'static_validator_args', 'input_visualizer_args'],
  ...['output_visualizer_args', 'full_feedback', 'hint', 'description'],
]
