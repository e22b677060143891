import type { PlacedProblem } from '../../../../src/contracts/judge/contests/setup.ts'

/** A row of the form. It holds only what a person edits, so that a first run does not look like someone's change. */
export interface ProblemDraft extends Pick<PlacedProblem, 'problem_id' | 'label' | 'title' | 'color'> {
  /** The problem's id, or in an imported contest its place's. */
  key: string
  weight: number | string
}

/** Far enough apart to tell from across a room. */
const COLORS = [
  '#e03131',
  '#1c7ed6',
  '#fab005',
  '#2f9e44',
  '#f76707',
  '#7048e8',
  '#f783ac',
  '#22b8cf',
  '#8d5524',
  '#94d82d',
  '#ffffff',
  '#212529',
  '#adb5bd',
  '#862e9c',
  '#0b7285',
  '#1b2a7b',
]
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ']
const LABELS = [...LETTERS, ...LETTERS.map((letter) => `A${letter}`)]

export function toDraft({ id, problem_id, label, title, color, weight }: PlacedProblem): ProblemDraft {
  return { key: problem_id ?? id, problem_id, label, title, color, weight }
}

/** With the first label and colour that are free. */
export function withAdded(
  list: ProblemDraft[],
  { id, title }: { id: string; title: string },
  weight: number,
): ProblemDraft[] {
  if (list.some(({ key }) => key === id)) return list
  const label = LABELS.find((free) => !list.some((each) => each.label.toUpperCase() === free)) ?? ''
  const color = COLORS.find((free) => !list.some((each) => each.color === free)) ?? null
  return [...list, { key: id, problem_id: id, label, title, color, weight }]
}

/** Labels that ran A, B, C… do so again after a move or a removal. Any others were chosen, and stay. */
export function relabelled(before: ProblemDraft[], after: ProblemDraft[]): ProblemDraft[] {
  if (before.some(({ label }, at) => label !== LABELS[at])) return after
  return after.map((problem, at) => ({ ...problem, label: LABELS[at] ?? '' }))
}
