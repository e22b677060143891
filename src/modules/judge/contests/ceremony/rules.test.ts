import fc from 'fast-check'
import { expect, test } from 'vitest'
import { sceneAt, stepWithRowsLeft } from '../../../../../web/judge/contests/ceremony/reveal-scene.ts'
import { rankRows, scoreRuns } from '../../scoring/index.ts'
import { giveAwards } from './award-rules.ts'
import { cite } from './citations.ts'
import { revealSteps, startingRows } from './reveal-steps.ts'

const MINUTE = 60_000
const medals = (gold_medals, silver_medals, bronze_medals) => ({ gold_medals, silver_medals, bronze_medals })
const row = (id, rank, score, more) => ({ id, rank, score, cells: [], group_ids: [], ...more })

test('equals share the better medal, and neither an unofficial entrant nor an empty score wins anything', () => {
  const rows = [
    row('guest', null, 9, { group_ids: ['east'] }),
    row('a', 1, 5),
    row('b', 1, 5, { cells: [{ problem_id: 'A', is_first: true }] }),
    row('c', 3, 4, { group_ids: ['east'] }),
    row('d', 3, 4, { group_ids: ['east'] }),
    row('e', 5, 1, { group_ids: ['east'] }),
    row('f', 6, 0, { group_ids: ['west'] }),
  ]
  const awards = giveAwards(medals(1, 1, 9), [{ id: 'A' }, { id: 'B' }], [{ id: 'east' }, { id: 'west' }], rows)
  const won = awards.map((award) => [
    award.problem_id ?? award.group_id ?? award.kind,
    award.winners.map(({ id }) => id).join(''),
  ])
  expect(Object.fromEntries(won)).toEqual({
    ...{ winner: 'ab', gold: 'ab', silver: '', bronze: 'cde' },
    ...{ A: 'b', B: '', east: 'cd', west: '' },
  })
})

test('the World Finals rank twelve places exactly, then by solved problems down to the median', () => {
  const scores = [...Array(14).fill(6), 5, 5, ...Array(13).fill(4), 0]
  const rows = [row('guest', null, 9), ...scores.map((score, index) => row(`t${index}`, index + 1, score))]
  const cited = (ranks) => cite(medals(4, 4, 4), rows, ranks).map(({ rank, award }) => `${rank} ${award}`)
  expect(cited('icpc').slice(3, 5)).toEqual(['4 Gold Medal', '5 Silver Medal'])
  expect(cited('icpc').slice(11)).toEqual([
    ...['12 Bronze Medal', '13 Ranked', '13 Ranked', '15 Ranked', '15 Ranked'],
    ...Array(14).fill('null Honorable'),
  ])
  expect(cited('all').slice(12, 14)).toEqual(['13 Ranked', '14 Ranked'])
})

const run = fc.record({
  problemId: fc.constantFrom('A', 'B', 'C'),
  submittedAtMs: fc.integer({ min: 0, max: 9 }).map((minute) => minute * MINUTE),
  verdict: fc.constantFrom('AC', 'AC', 'WA', 'WA', 'CE', 'JE', null),
  share: fc.constantFrom(0, 0.3, 0.7),
  subtask: fc.constantFrom('small', 'large'),
})
const entrant = fc.record({ is_official: fc.constantFrom(true, true, false), runs: fc.array(run, { maxLength: 8 }) })
const scoring = fc.record({
  kind: fc.constantFrom('icpc', 'ioi'),
  ioiScoring: fc.constantFrom('best_submission', 'best_subtask'),
  frozenFromMs: fc.constantFrom(0, 4 * MINUTE, 7 * MINUTE, null),
  problems: fc.tuple(
    ...['A', 'B', 'C'].map((id) => fc.record({ id: fc.constant(id), weight: fc.constantFrom(1, 1, 3) })),
  ),
})

function rowOf(rules, { is_official, runs }, index) {
  const scored = runs.map(({ subtask, share, ...each }, id) =>
    each.verdict === 'AC'
      ? { ...each, id: String(id), share: 1, subtaskShares: null }
      : { ...each, id: String(id), share, subtaskShares: { [subtask]: share } },
  )
  const score = scoreRuns(rules, scored)
  const cells = score.cells.map((cell) => ({ ...cell, is_first: false }))
  return { id: `e${index}`, name: `Team ${index % 3}`, rank: null, is_official, ...score, cells }
}

const asSeen = (rows) =>
  rows.map(({ sort_key, cells, ...each }) => ({
    ...each,
    cells: cells
      .filter(({ tries, pending, score }) => tries + pending + score > 0)
      .toSorted((a, b) => a.problem_id.localeCompare(b.problem_id)),
  }))

test('a reveal, as the page plays it, leads from the frozen board to the final one and announces only final ranks', () => {
  fc.assert(
    fc.property(scoring, fc.array(entrant, { maxLength: 8 }), (chosen, entrants) => {
      const frozenRules = { startsAtMs: 0, endsAtMs: 10 * MINUTE, penaltyMinutes: 2, freeVerdicts: ['CE'], ...chosen }
      const rules = { ...frozenRules, frozenFromMs: null }
      const finalists = entrants.map((each, index) => ({
        frozen: rowOf(frozenRules, each, index),
        final: rowOf(rules, each, index),
        awards: [{ kind: 'gold' }],
      }))
      const board = (which) =>
        rankRows(
          rules,
          finalists.map((each) => each[which]),
        )
      const plan = { rows: startingRows(rules, finalists), steps: [...revealSteps(rules, finalists)] }
      expect(asSeen(plan.rows)).toEqual(asSeen(board('frozen')))
      expect(asSeen(sceneAt(plan, plan.steps.length).rows)).toEqual(asSeen(board('final')))
      for (const [index, step] of plan.steps.entries()) {
        const { rows, focus } = sceneAt(plan, index)
        expect(rows[focus].id).toBe(step.entrant_id)
        if (step.kind !== 'cell') expect(rows[focus].rank).toBe(board('final')[focus].rank)
      }
      expect(sceneAt(plan, stepWithRowsLeft(plan, 3)).focus).toBe(Math.min(3, entrants.length) - 1)
    }),
    { numRuns: 300 },
  )
})
