import { expect, test } from 'vitest'
import { openTestPlatform } from '../../../test/harness/platform.ts'
import { defineChannel } from './pubsub.ts'

const channel = defineChannel('test')

test('a message reaches the listeners of its channel, even if one of them throws', async () => {
  const { pubsub } = await openTestPlatform()
  const heard = []
  pubsub.subscribe(channel, () => JSON.parse('{'))
  pubsub.subscribe(defineChannel('other'), (message) => heard.push(message))
  const unsubscribe = pubsub.subscribe(channel, (message) => heard.push(message))
  pubsub.publish(channel, { n: 1 })
  unsubscribe()
  pubsub.publish(channel, { n: 2 })
  expect(heard).toEqual([{ n: 1 }])
})

test.for(['serve', 'command'])("what `%s` publishes on commit reaches the server's listeners", async (role) => {
  const server = await openTestPlatform()
  await server.jobs.start()
  const { db, pubsub } = role === 'serve' ? server : await openTestPlatform({ installation: server.installation, role })
  const heard = []
  server.pubsub.subscribe(channel, (message) => heard.push(message))
  const undone = db.transaction((tx) => pubsub.publishOnCommit(tx, channel, 'undone').then(() => JSON.parse('{')))
  await expect(undone).rejects.toThrow(SyntaxError)
  await db.transaction((tx) => pubsub.publishOnCommit(tx, channel, 'done'))
  await expect.poll(() => heard).toEqual(['done'])
})
