import { at, id, inTurn, MEMBER, user } from '../shape.js'

const DETAILS = JSON.stringify({ compileOutput: '', tests: [], groups: [], problemFault: null, fault: null })

export const problem = (number) => id('problem', number)
export const verdictOf = (number) => inTurn(['AC', 'WA', 'TLE'], number)

export function judging(kind, number, verdict) {
  return {
    ...{ id: id(`${kind}-judging`, number), submission_id: id(kind, number), number: 1, problem_version: 1 },
    ...{ status: 'done', verdict, score: verdict === 'AC' ? 100 : 0, details: DETAILS },
    ...{ created_at: at(number), finished_at: at(number) },
  }
}

/** Judged submissions, whose ids are of this kind. */
export function* submissionRows(kind, columnsOf, count) {
  const rowOf = (n) => ({
    ...{ id: id(kind, n), judging_id: id(`${kind}-judging`, n), language: n % 11 === 0 ? 'python' : 'cpp' },
    ...{ verdict: verdictOf(n), score: verdictOf(n) === 'AC' ? 100 : 0, created_at: at(n), ...columnsOf(n) },
  })
  yield ['submissions', rowOf, count]
  yield ['judgings', (n) => judging(kind, n, verdictOf(n)), count]
}

/** Finished rejudges, whose ids are of the kind `KIND-rejudge`. */
export function rejudgeRows(kind, columnsOf) {
  const rowOf = (n) => ({ id: id(`${kind}-rejudge`, n), last_id: id(kind, n), created_at: at(n), ...columnsOf(n) })
  return ['rejudges', rowOf]
}

/** Each submission was judged again, and accepted. */
export function* rejudgedRows(kind, { ownerOf }, is_held) {
  const judging_id = (n) => id(`${kind}-again`, n)
  yield ['judgings', (n) => ({ ...judging(kind, n, 'AC'), id: judging_id(n), number: 2, is_held })]
  yield [
    'rejudge_items',
    (n) => ({
      ...{ judging_id: judging_id(n), rejudge_id: id(`${kind}-rejudge`, ownerOf(n)), submission_id: id(kind, n) },
      ...{ judging_before_id: id(`${kind}-judging`, n), verdict_before: verdictOf(n), score_before: 0 },
      outcome: verdictOf(n) === 'AC' ? 'same' : 'changed',
    }),
  ]
}

/** A check of each contest or assignment, and pairs of its submissions, which are of `kind`. */
export function* similarityRows(subject, kind, authorOf, { count, ownerOf }) {
  const check = (n) => id(`${subject}-check`, n)
  const placed = (n) => id(`${subject}-problem`, n)
  yield [
    'similarity_checks',
    (n) => ({
      id: check(n),
      kind: subject,
      subject_id: id(subject, n),
      status: 'done',
      progress: 1,
      started_at: at(n),
      finished_at: at(n),
    }),
  ]
  yield [
    'similarity_parts',
    (n) => ({ check_id: check(n), placed_id: placed(n), compared_count: 2, pair_count: 1, ignored: '[]' }),
  ]
  yield [
    'similarity_pairs',
    (n) => {
      const other = (n + count / 10) % count
      return {
        ...{ id: id(`${subject}-pair`, n), check_id: check(ownerOf(n)), placed_id: placed(ownerOf(n)) },
        ...{ per_mille: 500 + (n % 499), first_id: id(kind, n), second_id: id(kind, other) },
        ...{ first_author_id: authorOf(n), second_author_id: authorOf(other) },
      }
    },
  ]
}

export function* problemRows(shape) {
  const { count, ownerOf, model } = shape
  yield [
    'problems',
    (n) => ({
      ...model.problem,
      ...{ id: problem(n), slug: `problem-${n}`, import_key: null, owner_id: user(ownerOf(n)), are_solutions_open: 1 },
      ...{ title: `Problem ${n}`, search_text: `problem ${n}`, visibility: n % 13 === 12 ? 'hidden' : 'public' },
      version: n === 0 ? 1 + count / 10 : 1,
    }),
  ]
  yield ['problem_versions', (n) => ({ ...model.version, problem_id: problem(n) })]
  yield ['problem_versions', (n) => ({ ...model.version, problem_id: problem(0), version: n + 2 }), count / 10]
  yield ['problem_files', (n) => ({ ...model.solution, id: id('solution', n), problem_id: problem(ownerOf(n)) })]
  yield ['problem_tags', (n) => ({ problem_id: problem(n), folded: `tag${n % 20}`, name: `tag${n % 20}` })]
  yield* submissionRows(
    'practice',
    (n) => ({
      author_id: n % 10 === 0 ? MEMBER : user(n % count),
      problem_id: problem(n % 7 === 0 ? 0 : Math.floor(n / 10)),
      is_shared: Number(n % 9 === 0),
    }),
    10 * count,
  )
  yield ['solvers', (n) => ({ user_id: user(n), version: 1 })]
  yield rejudgeRows('practice', (n) => ({ started_by: user(ownerOf(n)), problem_id: problem(ownerOf(n)) }))
  yield* rejudgedRows('practice', shape, 0)
}
