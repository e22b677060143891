import { type Command, Option } from 'commander'
import { Password, ROLES, type Role, Username } from '../contracts/accounts.ts'
import { StartupError } from '../platform/startup-error.ts'
import { report, withApp } from './context.ts'
import { askForPassword } from './password-prompt.ts'

export function userCreateCommand(parent: Command): void {
  const command = parent
    .command('create')
    .description('make an account; the password is asked for, or read from standard input')
    .argument('<name>', 'the username')
    .addOption(new Option('--role <role>', 'what the account may do').choices(ROLES).default('user'))
    .option('--api-key', 'give it an API key and no password')
  command.action(async (username: string, { role, apiKey: withApiKey = false }: { role: Role; apiKey?: boolean }) => {
    const badName = Username.safeParse(username).error?.issues[0]
    if (badName) command.error(`error: this username cannot be used. ${badName.message}`)
    const password = withApiKey ? undefined : await askForPassword()
    const badPassword = Password.optional().safeParse(password).error?.issues[0]
    if (badPassword) throw new StartupError(`This password cannot be used. ${badPassword.message}`)

    await withApp(async ({ accounts }) => {
      const { user, apiKey } = await accounts.createUser({ username, role, password, withApiKey, isByCommand: true })
      report(command, { id: user.id, username: user.username, api_key: apiKey ?? null }, [
        `Made ${user.username}, with the role ${role}.`,
        ...(apiKey ? [`API key, shown only now: ${apiKey}`] : []),
      ])
    })
  })
}
