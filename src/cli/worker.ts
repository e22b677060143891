import type { Command } from 'commander'
import { appOptions, stopSignal, untilAborted } from './context.ts'

export function workerCommand(program: Command): void {
  program
    .command('worker')
    .description('run the background work only')
    .action(async () => {
      const stop = stopSignal()
      const options = await appOptions(process.stdout)
      const { openApp } = await import('../app/app.ts')
      const app = await openApp({ ...options, role: 'server' })
      try {
        await app.start()
        options.log.info({ modules: options.settings.modules }, 'The worker is ready')
        await untilAborted(stop)
      } finally {
        await app.close()
      }
    })
}
