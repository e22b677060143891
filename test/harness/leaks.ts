import { expect } from 'vitest'
import { walk } from './route-walk.ts'

export const PLANTED = {
  title: 'Zanzibar Crossing',
  statement: 'planted-in-the-statement',
  sample: 'planted-in-a-sample',
  test: 'planted-in-a-secret-test',
  solution: 'planted-in-a-solution',
  source: 'planted-in-a-submission',
}

export const PACKAGE = {
  'problem.yaml': `problem_format_version: 2025-09\nname: ${PLANTED.title}\nlimits:\n  time_limit: 1\n`,
  'statement/problem.en.md': `${PLANTED.statement} ![a figure](figure.svg)\n`,
  'statement/figure.svg': `<svg xmlns="http://www.w3.org/2000/svg"><title>${PLANTED.statement}</title></svg>`,
  'data/sample/1.in': PLANTED.sample,
  'data/secret/1.in': PLANTED.test,
  'submissions/accepted/double.js': `// ${PLANTED.solution}`,
}

export async function walkAs(server, viewers, requests, body) {
  const walks = Object.entries(viewers).map(async ([name, person]) => {
    const answers = Object.entries(await walk(server, person, requests, body))
    return answers.map(([request, answer]) => [`${name}: ${request}`, answer])
  })
  const answers = Object.fromEntries((await Promise.all(walks)).flat())
  expect(Object.keys(answers).filter((request) => answers[request].startsWith('500'))).toEqual([])
  return answers
}

export const holding = (answers, kinds, planted = PLANTED) =>
  Object.keys(answers).flatMap((request) =>
    kinds.filter((kind) => answers[request].includes(planted[kind])).map((kind) => `${kind} in ${request}`),
  )

export const differences = (before, after) =>
  Object.keys(before)
    .filter((request) => before[request] !== after[request])
    .map((request) => `${request}\n${before[request].slice(0, 400)}\n${after[request].slice(0, 400)}`)
