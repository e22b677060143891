import type { Command } from 'commander'
import { LINGER_LIMIT_MS } from '../platform/http/closing.ts'
import { appOptions, stopSignal } from './context.ts'
import { queuesOption, type ServiceFlags, untilStopped } from './service.ts'

export function serveCommand(program: Command): void {
  program
    .command('serve')
    .description('run the web app, the API and the background work')
    .addOption(queuesOption())
    .action(async (flags: ServiceFlags) => {
      const stop = stopSignal()
      const options = await appOptions(process.stdout, flags)
      const { startServer } = await import('../app/server.ts')
      const { app, port, drainAndClose } = await startServer(options)
      try {
        app.modules.judge?.examineHost().catch((err) => options.log.error({ err }, 'could not examine the host'))
        const setup = await app.accounts.issueSetupLink()
        const facts = { url: app.platform.publicUrl(), port, modules: options.settings.modules }
        options.log.info({ ...facts, queues: app.platform.jobs.workedQueues() }, 'Tokiba is ready')
        // On standard error and not through the log, which holds no secrets.
        if (setup) console.error(`\nOpen this link within an hour to make the first admin:\n\n  ${setup.url}\n`)
        await untilStopped(
          stop,
          app,
          options.settings.drainMs + (options.settings.trustedProxies.length > 0 ? LINGER_LIMIT_MS : 0),
        )
        options.log.info('Tokiba is stopping')
      } finally {
        await drainAndClose()
      }
      options.log.info('Tokiba has stopped')
    })
}
