import { setTimeout as sleep } from 'node:timers/promises'
import { install } from '../harness/installation.js'
import {
  createProblem,
  requireLanguage,
  sumSolution,
  sumTests,
  untilJudged,
  VERDICT_LIMIT_MS,
} from '../harness/judging.js'
import { listen } from '../harness/live.js'
import { interleave, median, spread } from '../harness/rounds.js'
import { writeTests } from '../harness/unconfined.js'
import { judgePlainly } from './plain.js'

const TESTS = 50
const GOAL_RATIO = 0.6
/** Below this, the source does without `bits/stdc++.h`, which costs seconds at any scale. */
const LEAST_SCALE_WITH_HEADER = 0.1
/** For the jobs that follow a verdict, which must not slow the baseline. */
const REST_MS = 250

/** As the page waits: on the live stream, after one look at what happened before that opened. */
function hearVerdict({ port, api }, headers, id) {
  let close
  let timer
  return new Promise((resolve, reject) => {
    const look = ({ status }) => status === 'done' && resolve()
    timer = setTimeout(() => reject(new Error(`No verdict was heard for ${id}`)), VERDICT_LIMIT_MS)
    close = listen(
      { port, headers, topics: [`submission:${id}`] },
      {
        onReady: () => api('GET', `/submissions/${id}`).then(look, reject),
        onEvent: ({ data }) => look(data),
        onEnd: reject,
      },
    )
  }).finally(() => {
    clearTimeout(timer)
    close()
  })
}

export async function run(options) {
  const site = await install(options, { TOKIBA_LANGUAGES: 'cpp' })
  const server = await site.serve()
  const { api } = server
  const tests = sumTests(TESTS)
  const written = await writeTests(tests)
  await requireLanguage(api, 'cpp')
  const problem_id = await createProblem(api, tests)
  const hasHeader = options.scale >= LEAST_SCALE_WITH_HEADER
  // The solution in C is one in C++ too.
  const newSource = (kind) => sumSolution(hasHeader ? 'cpp' : 'c', kind).source

  async function submit(source, expected) {
    const startedAt = performance.now()
    const { id } = await api('POST', '/submissions', { problem_id, language: 'cpp', source })
    await hearVerdict(server, { 'x-api-key': site.admin.apiKey }, id)
    const judged = await untilJudged(api, id, expected)
    const ms = performance.now() - startedAt
    const passed = judged.tests.filter(({ verdict }) => verdict === 'AC').length
    if (expected === 'AC' && passed !== TESTS) throw new Error(`A submission was accepted on ${passed} tests`)
    await sleep(REST_MS)
    return { ms, passed, verdict: judged.verdict, backend: judged.backend }
  }

  const contenders = { tokiba: () => submit(newSource(), 'AC'), plain: () => judgePlainly(newSource(), written) }
  const cold = await contenders.tokiba()
  const results = await interleave(contenders, options.rounds, ({ ms }) => `${Math.round(ms)} ms`)
  const wrong = await submit(newSource({ isRight: false }), 'WA')

  const [tokibaMs, plainMs] = Object.keys(contenders).map((name) => results.map((round) => round[name].ms))
  const ratios = results.map(({ tokiba, plain }) => tokiba.ms / plain.ms)
  const ratio = median(ratios)
  const measured = `a verdict takes ${spread(tokibaMs, 0)} ms in ${cold.backend}, and plain g++ with its runs ${spread(plainMs, 0)} ms`
  return {
    figures: { hasHeader, tokibaMs: median(tokibaMs), plainMs: median(plainMs), ratio, results, cold, wrong },
    goals: [
      {
        isMet: hasHeader && ratio <= GOAL_RATIO,
        text: `${measured}: ${spread(ratios)} times; at most ${GOAL_RATIO}. The first, cold one took ${Math.round(cold.ms)} ms`,
      },
    ],
  }
}
