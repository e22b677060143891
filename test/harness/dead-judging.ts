import { MINUTE_MS } from '../../src/platform/clock.ts'
import { enqueueJudging } from './judge.ts'

/** Runs the judgings while no test file can be read, until they are given up. Then the files are back. */
export async function giveUpJudgings(server, submissions) {
  const stores = server.apps.map(({ platform: { blobs } }) => ({ blobs, localPath: blobs.localPath }))
  for (const { blobs } of stores) blobs.localPath = () => Promise.reject(new Error('The file store is away'))
  for (const submission of submissions) await enqueueJudging(server, submission)
  const status = async () => (await server.app.platform.jobs.status()).find(({ queue }) => queue === 'judge')
  await server.drain()
  while ((await status())?.delayed > 0) {
    server.clock.advance(MINUTE_MS)
    await server.drain()
  }
  for (const { blobs, localPath } of stores) blobs.localPath = localPath
}
