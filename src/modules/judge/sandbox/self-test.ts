import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { tailOf } from './excerpt.ts'
import { type Box, type RunLimits, type Sandbox, SandboxError } from './sandbox.ts'

const LIMITS: RunLimits = { cpuMs: 10_000, idleMs: 5000, memoryKb: 16 * 1024, outputKb: 16 }
/** Lines of native/probe.c. Any other line is a hole in the sandbox. */
const NEEDED_ABILITIES = ['read its input', 'read its own file']

/**
 * Runs the probe in `sandbox` and throws unless it was confined. The canary belongs to the probe's own user, so only
 * the sandbox can be what keeps the probe out.
 */
export async function selfTest(sandbox: Sandbox, probePath: string): Promise<void> {
  const canary = Buffer.from('canary')
  const files = { canary, probe: await readFile(probePath) }
  await sandbox.withWorkspace({ canary }, (foreign) =>
    sandbox.withWorkspace(files, async (own) => {
      await own.makeExecutable('probe')
      await own.withBox({ role: 'program', readable: [], environment: {} }, async (box) => {
        await checkAbilities(box, join(own.path, 'probe'), join(foreign.path, 'canary'))
        await checkMemoryLimit(box, join(own.path, 'probe'))
      })
    }),
  )
}

async function checkAbilities(box: Box, probe: string, foreignFile: string): Promise<void> {
  const run = await box.run({ command: [probe, 'probe', 'abilities', 'canary', foreignFile], limits: LIMITS })
  if (run.exitCode !== 0) {
    const how = run.exceeded ?? run.signal ?? `status ${run.exitCode}`
    throw new SandboxError(`the probe ended with ${how} ${await tailOf(run.stderr, 300)}`.trim())
  }
  const abilities = (await tailOf(run.stdout, 1000)).split('\n').filter(Boolean)
  const holes = abilities.filter((ability) => !NEEDED_ABILITIES.includes(ability))
  if (holes.length > 0) throw new SandboxError(`a confined program could ${holes.join(', ')}`)
  const lacking = NEEDED_ABILITIES.filter((ability) => !abilities.includes(ability))
  if (lacking.length > 0) throw new SandboxError(`a confined program could not ${lacking.join(' or ')}`)
}

async function checkMemoryLimit(box: Box, probe: string): Promise<void> {
  const run = await box.run({ command: [probe, 'probe', 'memory'], limits: LIMITS })
  if (run.exceeded !== 'memory') throw new SandboxError('a confined program was not stopped at its memory limit')
}
