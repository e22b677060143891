import type { Command } from 'commander'
import type { WorkerMonitor } from '../app/worker-monitor.ts'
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
      let monitor: WorkerMonitor | undefined
      let isReady = false
      try {
        const queues = app.platform.jobs.workedQueues()
        if (queues.length === 0) {
          throw new StartupError(
            'This worker has nothing to do: it chose no queue of a module that is on. See --queues and TOKIBA_MODULES',
          )
        }
        const { startWorkerMonitor } = await import('../app/worker-monitor.ts')
        monitor = await startWorkerMonitor(app, () => isReady)
        await app.modules.judge?.examineHost()
        await app.start()
        isReady = true
        options.log.info({ port: monitor?.port, modules: options.settings.modules, queues }, 'The worker is ready')
        await untilStopped(stop, app)
      } finally {
        isReady = false
        await Promise.resolve(monitor?.close()).finally(() => app.close())
      }
    })
}
