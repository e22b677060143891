import type { Command } from 'commander'
import { loadSettings, report } from './context.ts'

export function doctorCommand(program: Command): void {
  const command = program
    .command('doctor')
    .description('check the data, the disk, the running processes, the proxy, the sandbox and each language')
  command.action(async () => {
    const settings = loadSettings()
    const { checkInstallation } = await import('../app/doctor.ts')
    const { withFreshCache } = await import('./grader-cache.ts')
    const checks = await checkInstallation(settings, (work) => withFreshCache(settings, work))
    const ok = checks.every((check) => check.status !== 'failed')
    const width = Math.max(...checks.map((check) => check.name.length))
    const lines = checks.map(({ status, name, detail }) => `${status.padEnd(7)}  ${name.padEnd(width)}  ${detail}`)
    report(command, { ok, checks }, lines)
    if (!ok) process.exitCode = 1
  })
}
