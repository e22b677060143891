import type { Command } from 'commander'
import { appOptions, stopSignal, untilAborted } from './context.ts'

export function serveCommand(program: Command): void {
  program
    .command('serve')
    .description('run the web app, the API and the background work')
    .action(async () => {
      const stop = stopSignal()
      const options = await appOptions(process.stdout)
      const { startServer } = await import('../app/server.ts')
      const { app, close } = await startServer(options)
      try {
        const setup = await app.accounts.issueSetupLink()
        options.log.info({ url: app.platform.publicUrl(), modules: options.settings.modules }, 'Tokiba is ready')
        // On standard error and not through the log, which holds no secrets.
        if (setup) console.error(`\nOpen this link within an hour to make the first admin:\n\n  ${setup.url}\n`)
        await untilAborted(stop)
      } finally {
        await close()
      }
      options.log.info('Tokiba has stopped')
    })
}
