import { expect, test } from 'vitest'
import { scoreSubmission } from '../../grading/scoring.ts'
import { subtaskShares } from './shares.ts'

const group = (name, aggregate, maxScore, members, more) => ({
  ...{ name, aggregate, maxScore, members, onFailure: 'continue' },
  ...more,
})
const worth = (test, acceptScore) => ({ test, acceptScore })
const easy = group('easy', 'min', 30, [worth('e1', 30), worth('e2', 30)])
const hard = group('hard', 'sum', 70, [worth('h1', 35), worth('h2', 35)])

async function sharesFailing(root, ...failed) {
  const { score, groups } = await scoreSubmission(root, async (name) => ({
    verdict: failed.includes(name) ? 'WA' : 'AC',
  }))
  return subtaskShares(root, score, groups)
}

test('subtasks are found below the groups that only add them up, and samples that count for nothing are left out', async () => {
  const sample = group('sample', 'sum', 5, [worth('s', 5)], { isIgnored: true })
  const root = group('all', 'sum', 100, [sample, group('secret', 'sum', 100, [easy, hard])])
  expect(await sharesFailing(root, 'e2')).toEqual({ easy: 0, hard: 0.7 })
  expect(await sharesFailing(root, 'h1')).toEqual({ easy: 0.3, hard: 0.35 })
})

test('an average weighs its subtasks, and tests outside any subtask count as one more', async () => {
  expect(await sharesFailing(group('all', 'avg', 50, [easy, hard]), 'h1')).toEqual({ easy: 0.3, hard: 0.35 })
  expect(await sharesFailing(group('all', 'sum', 50, [easy, worth('x', 20)]), 'e1')).toEqual({ easy: 0, '': 0.4 })
})

test('a score that is no sum has no subtasks to combine', async () => {
  for (const root of [
    group('all', 'max', 70, [easy, hard]),
    group('all', 'sum', 100, [easy, hard], { zeroOnFailure: true }),
    group('all', 'sum', null, [easy, hard]),
    hard,
  ]) {
    expect(await sharesFailing(root, 'h1')).toBeUndefined()
  }
})
