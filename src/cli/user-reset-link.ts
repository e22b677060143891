import type { Command } from 'commander'
import { report, withApp } from './context.ts'

export function userResetLinkCommand(parent: Command): void {
  const command = parent
    .command('reset-link')
    .description('print a link that sets a new password for an account, even for an admin')
    .argument('<name>', 'the username')
  command.action((username: string) =>
    withApp(async ({ accounts }) => {
      const link = await accounts.issueResetLinkByCommand(username)
      report(command, link, [`Open this link within 24 hours to choose a new password for ${username}:`, link.url])
    }),
  )
}
