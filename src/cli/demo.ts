import type { Command } from 'commander'
import { report, withApp } from './context.ts'

export function demoCommand(program: Command): void {
  const command = program.command('demo').description('add sample content')
  command.action(() =>
    withApp(async ({ accounts, modules, platform, site }) => {
      const { addDemo, recordDemo } = await import('../modules/site/index.ts')
      const result = await addDemo(accounts, Object.values(modules), await accounts.firstAdmin())
      await platform.db.transaction((tx) => recordDemo(site.audit, tx, undefined, result))
      const counts = Object.entries(result.added).flatMap(([kind, count]) =>
        count > 0 ? `${count} ${count === 1 ? kind.replace(/s$/, '') : kind}` : [],
      )
      report(command, result, [counts.length > 0 ? `Added ${counts.join(', ')}.` : 'The samples are already there.'])
    }),
  )
}
