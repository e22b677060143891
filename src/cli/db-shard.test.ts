import { expect, test } from 'vitest'
import { runCli } from '../../test/harness/cli.ts'
import { newInstallation, services } from '../../test/harness/installation.ts'

test('without Citus, db shard names what is missing, and doctor says nothing of sharding', async () => {
  const env = { ...(await newInstallation()), TOKIBA_MODULES: 'links' }
  expect(await runCli(['db', 'shard', '--json'], { env })).toMatchObject({
    status: 1,
    stdout: '',
    stderr: services
      ? 'tokiba: This database lacks the citus extension. Run "create extension citus" on every node\n'
      : 'tokiba: Sharding needs PostgreSQL with Citus, and this data is in SQLite. Set TOKIBA_DATABASE_URL\n',
  })
  const names = (await runCli(['doctor', '--json'], { env })).json.checks.map(({ name }) => name)
  expect(names).toContain('database tokiba')
  expect(names).not.toContain('sharding')
})

test.for(['0', '2.5', '1025', 'many'])('--shards %s is wrong usage', async (count) => {
  expect(await runCli(['db', 'shard', '--shards', count], { env: await newInstallation() })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('It must be a whole number from 1 to 1024.'),
  })
})
