import type { Command } from 'commander'
import { StartupError } from '../platform/startup-error.ts'
import { appOptions, stopSignal } from './context.ts'
import { queuesOption, type ServiceFlags, untilStopped } from './service.ts'

export function workerCommand(program: Command): void {
  program
    .command('worker')
    .description('run the background work only')
    .addOption(queuesOption())
    .action(async (flags: ServiceFlags) => {
      const stop = stopSignal()
      const options = await appOptions(process.stdout, flags)
      const { openApp } = await import('../app/app.ts')
      const app = await openApp({ ...options, role: 'worker' })
      try {
        const queues = app.platform.jobs.workedQueues()
        if (queues.length === 0) {
          throw new StartupError(
            'This worker has nothing to do: it chose no queue of a module that is on. See --queues and TOKIBA_MODULES',
          )
        }
        await app.modules.judge?.examineHost()
        await app.start()
        options.log.info({ modules: options.settings.modules, queues }, 'The worker is ready')
        await untilStopped(stop, app)
      } finally {
        await app.close()
      }
    })
}
