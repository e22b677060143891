import { mkdirSync, rmSync } from 'node:fs'
import { expect, inject, test } from 'vitest'
import { packagePath } from '../../../src/platform/package.ts'
import { needs } from '../../harness/needs.ts'
import { findings } from './checks/index.ts'
import { PLANS } from './plans.ts'
import { report } from './report.ts'
import { runPlan } from './run.ts'

// Each server of the site listens for this process's exit.
process.setMaxListeners(30)

const form = inject('form')
const seed = Number(process.env.TOKIBA_TEST_SEED || 1)
if (!Number.isSafeInteger(seed)) throw new Error('TOKIBA_TEST_SEED must be a whole number')

for (const plan of PLANS[form](seed)) {
  test(`the site stays up and loses nothing, with Redis as ${plan.redis}`, { timeout: 1_800_000 }, async ({ skip }) => {
    needs(skip, 'postgres', 'redis-server', 'nginx', 'gcc', 'python3')
    const folder = packagePath(`fault-runs/${form}-${plan.redis}`)
    rmSync(folder, { recursive: true, force: true })
    mkdirSync(folder, { recursive: true })

    const { history, state } = await runPlan(plan, seed, folder)
    process.stdout.write(`\nSeed ${seed}, recorded in ${folder}\n${report(history, state)}\n\n`)
    expect(findings(history, state)).toEqual({})
  })
}
