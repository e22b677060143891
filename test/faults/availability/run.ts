import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { lackingSuccesses } from './checks/coverage.ts'
import { redirectsToOlderKeys } from './checks/redirects.ts'
import { FAULTS } from './faults.ts'
import { readFinalState } from './final-state.ts'
import { createDice, startLoad } from './load/index.ts'
import { populate } from './population.ts'
import { createRecorder } from './recorder.ts'
import { startSite } from './site.ts'
import { until } from './until.ts'

const LOOK_EVERY_MS = 500

/** A fault lasts until the site does everything again in both regions, and it has had its share of the redirects. */
async function inflict({ name, strike, ...allowances }, scene, redirects) {
  const { history, now, note } = scene.recorder
  const fault = { op: 'fault', name, start: now(), ...allowances }
  await strike(scene, fault)
  const mendedAt = now()
  const hasRecovered = () => lackingSuccesses(history.filter(({ start }) => start > mendedAt)).length === 0
  await until(`the site to recover from "${name}"`, hasRecovered, LOOK_EVERY_MS)
  const ownPart = () => [...history.filter(({ op, end }) => op === 'shorten' || end >= fault.start), fault]
  await until('enough redirects', () => redirectsToOlderKeys(ownPart()).length >= redirects, LOOK_EVERY_MS)
  note({ ...fault, end: now() })
}

/** Starts a site, loads it while the plan's faults strike in turn, and leaves the history, state and logs in `folder`. */
export async function runPlan({ redis, faults, outageMs, leastRedirects }, seed, folder) {
  const site = await startSite(redis, folder)
  const recorder = createRecorder(site.ports, join(folder, 'history.jsonl'))
  onTestFinished(recorder.close)
  const population = await populate(recorder, site.admin)
  const load = await startLoad(recorder, population, seed)
  const scene = { site, recorder, population, load, outageMs, pick: createDice(seed).pick }
  let leftOut
  try {
    for (const id of faults) await inflict(FAULTS[id], scene, leastRedirects / faults.length)
  } finally {
    leftOut = await load.stop()
  }
  const faultNames = faults.map((id) => FAULTS[id].name)
  const state = { ...(await readFinalState(site, population)), faultNames, leastRedirects, leftOut }
  writeFileSync(join(folder, 'state.json'), JSON.stringify(state))
  return { history: recorder.history, state }
}
