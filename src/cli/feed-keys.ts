import type { Command } from 'commander'
import { NewServiceKey, type ServiceKey } from '../contracts/feed/service.ts'
import type { FeedModule } from '../modules/feed/index.ts'
import { StartupError } from '../platform/startup-error.ts'
import { report, withApp } from './context.ts'

const DOUBTS = {
  maker_demoted: 'its maker was demoted',
  maker_suspended: 'its maker was suspended',
  maker_deleted: 'its maker was deleted',
  maker_reset: "its maker's password was reset",
}

function withKeys(work: (keys: FeedModule['serviceKeys']) => Promise<void>): Promise<void> {
  return withApp(async ({ modules: { feed } }) => {
    if (!feed) throw new StartupError('The feed is off. Add it to TOKIBA_MODULES')
    await work(feed.serviceKeys)
  })
}

export function feedKeyCommands(parent: Command): void {
  const create = parent.command('create').description('make a service key').argument('<name>', 'what it is for')
  create.action(async (given: string) => {
    const name =
      NewServiceKey.safeParse({ name: given }).data?.name ?? create.error('error: a name has 1 to 100 characters')
    await withKeys(async (keys) => {
      const key = await keys.create(undefined, name)
      report(create, key, [
        `Made ${key.name}, with the id ${key.id}.`,
        `Service key, shown only now: ${key.service_key}`,
      ])
    })
  })

  const list = parent.command('list').description('list the service keys, newest first')
  list.action(() =>
    withKeys(async (keys) => {
      const items: ServiceKey[] = []
      for (let cursor: string | null = ''; cursor !== null; ) {
        const page = await keys.list({ cursor, limit: 100 })
        items.push(...page.items)
        cursor = page.next_cursor
      }
      const lines = items.map(
        ({ id, prefix, created_at, name, doubt }) =>
          `${id}  ${prefix}…  ${created_at}  ${name}${doubt ? `  (${DOUBTS[doubt]}: replace it)` : ''}`,
      )
      report(list, { items }, lines.length > 0 ? lines : ['There are no service keys.'])
    }),
  )

  const revoke = parent
    .command('revoke')
    .description('end a service key, and the tokens that it issued')
    .argument('<id>', 'as `list` shows it')
  revoke.action((id: string) =>
    withKeys(async (keys) => {
      const key = await keys.revoke(undefined, id)
      report(revoke, key, [`Revoked ${key.name}.`])
    }),
  )
}
