import { setTimeout as sleep } from 'node:timers/promises'
import { install } from '../harness/installation.js'
import { interleave, median, spread } from '../harness/rounds.js'
import { measureFirstPage } from './first-page.js'

const MODULES = ['feed', 'judge', 'links']
const MAX_READY_MS = 1500
const MAX_IDLE_MB = 150
const MAX_SCRIPT_KB = 200
/** Memory has settled once it has stayed within `LEVEL_MB` for this many times `--seconds`. */
const WINDOW_FACTOR = 2
const LEVEL_MB = 2
const SAMPLES_PER_SECOND = 2
/** In windows. The first start also tests every installed language, which takes the longest. */
const SETTLE_LIMIT = 10

/** The highest of the last window. */
async function idleMemory(server, seconds) {
  const length = WINDOW_FACTOR * seconds * SAMPLES_PER_SECOND + 1
  const samples = []
  for (; ; await sleep(1000 / SAMPLES_PER_SECOND)) {
    samples.push(server.residentBytes() / 1e6)
    const window = samples.slice(-length)
    const idleMb = Math.max(...window)
    const isSettled = window.length === length && idleMb - Math.min(...window) <= LEVEL_MB
    if (isSettled || samples.length >= SETTLE_LIMIT * length) return { idleMb, isSettled }
  }
}

/** A server that says it is ready must answer at once, with every module. */
async function checkReady({ port, api }) {
  const { status } = await fetch(`http://127.0.0.1:${port}/readyz`)
  if (status !== 200) throw new Error(`A server that was ready answered /readyz with ${status}`)
  const modules = (await api('GET', '/site')).modules.toSorted()
  if (modules.join() !== MODULES.join()) throw new Error(`The server has the modules ${modules}`)
  return modules
}

async function startAndIdle(installation, seconds) {
  const server = await installation.serve()
  const modules = await checkReady(server)
  const memory = await idleMemory(server, seconds)
  await server.stop()
  return { readyMs: server.readyMs, modules, ...memory }
}

const describe = ({ readyMs, idleMb }) => `ready in ${readyMs.toFixed(0)} ms, idle at ${idleMb.toFixed(1)} MB`

export async function run(options) {
  // A trial spares itself the compilers' self-tests.
  const installation = await install(options, options.scale < 1 ? { TOKIBA_LANGUAGES: 'python' } : {})
  const results = await interleave(
    { tokiba: () => startAndIdle(installation, options.seconds) },
    options.rounds,
    describe,
  )
  const rounds = results.map((round) => round.tokiba)
  const scriptBytes = await measureFirstPage((await installation.serve()).port)

  const [times, sizes] = ['readyMs', 'idleMb'].map((figure) => rounds.map((round) => round[figure]))
  const [readyMs, idleMb] = [median(times), median(sizes)]
  const unsettled = rounds.filter((round) => !round.isSettled).length
  const caveat = unsettled > 0 ? `, and ${unsettled} rounds never settled` : ''
  const scriptKb = Math.max(...Object.values(scriptBytes)) / 1000
  return {
    figures: { readyMs, idleMb, scriptBytes, rounds },
    goals: [
      { isMet: readyMs < MAX_READY_MS, text: `ready after ${spread(times, 0)} ms; under ${MAX_READY_MS} ms` },
      {
        isMet: idleMb < MAX_IDLE_MB && unsettled === 0,
        text: `${spread(sizes, 1)} MB when idle${caveat}; under ${MAX_IDLE_MB} MB`,
      },
      {
        isMet: scriptKb < MAX_SCRIPT_KB,
        text: `${scriptKb.toFixed(1)} kB of gzipped script for the first page, in the larger language; under ${MAX_SCRIPT_KB} kB`,
      },
    ],
  }
}
