import { execFile } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { download } from '../../../test/harness/backups.ts'
import { publish, readTexts } from '../../../test/harness/feed.ts'
import { publishImage } from '../../../test/harness/feed-posts.ts'
import { services } from '../../../test/harness/installation.ts'
import { importProblem } from '../../../test/harness/judge.ts'
import { follow, shorten, TARGET } from '../../../test/harness/links.ts'
import { findProgram, needs } from '../../../test/harness/needs.ts'
import { startTestServer } from '../../../test/harness/server.ts'
import { runSql } from '../../../test/harness/services/postgres.ts'
import { tempDir } from '../../../test/harness/temp-dir.ts'
import { packagePath } from '../../platform/package.ts'

function commandsUnder(heading) {
  const manual = readFileSync(packagePath('docs/backup.md'), 'utf8')
  return /```sh\n(.*?)```/s.exec(manual.split(`### ${heading}\n`)[1])[1]
}

test("the manual's pg_dump procedure brings back the rows and the files, and nothing stale from Redis", async ({
  skip,
}) => {
  if (services.isCitus) skip('the procedure is for PostgreSQL without Citus')
  needs(skip, 'weed', 'rclone')
  const name = `test_${randomBytes(8).toString('hex')}`
  const admin = (text) => runSql(services.postgresUrl, text)
  await admin(`create database ${name}`)
  onTestFinished(() => admin(`drop database ${name} with (force)`))
  const server = await startTestServer({ TOKIBA_DATABASE_URL: new URL(name, services.postgresUrl).href })
  const cwd = tempDir()
  function run(heading) {
    const { TOKIBA_S3_BUCKET, TOKIBA_S3_PREFIX, ...env } = server.env
    return promisify(execFile)('sh', ['-c', commandsUnder(heading)], {
      cwd,
      env: {
        ...{ HOME: cwd, PATH: `${dirname(realpathSync(findProgram('postgres')))}:${process.env.PATH}` },
        TOKIBA_DATABASE_URL: env.TOKIBA_DATABASE_URL,
        FILES: `store:${TOKIBA_S3_BUCKET}/${TOKIBA_S3_PREFIX}`,
        RCLONE_CONFIG_STORE_TYPE: 's3',
        RCLONE_CONFIG_STORE_PROVIDER: 'SeaweedFS',
        RCLONE_CONFIG_STORE_ENDPOINT: env.TOKIBA_S3_ENDPOINT,
        RCLONE_CONFIG_STORE_ACCESS_KEY_ID: env.TOKIBA_S3_ACCESS_KEY_ID,
        RCLONE_CONFIG_STORE_SECRET_ACCESS_KEY: env.TOKIBA_S3_SECRET_ACCESS_KEY,
      },
    })
  }

  const ann = await server.signUp('ann')
  const problem = await importProblem(server)
  await publish(ann, 'before')
  const picture = await publishImage(ann)
  const [, image] = await download(server, ann, picture.media[0].url)
  await shorten(ann, { custom_alias: 'sale' })
  await follow(server, 'sale')
  await server.flushClicks()
  await server.drain()
  const texts = await readTexts(ann)
  await run('Backing up')
  expect(statSync(join(cwd, 'tokiba.dump')).mode & 0o777).toBe(0o600)

  await publish(ann, 'after')
  await ann.delete(`/posts/${picture.id}`)
  await ann.patch('/links/sale', { url: 'https://example.org/later' })
  await server.drain()
  expect(await follow(server, 'sale')).toBe('https://example.org/later')
  await server.stop()

  // Under the same name, and with Redis as it was left.
  await admin(`drop database ${name} with (force)`)
  await admin(`create database ${name}`)
  await run('Restoring a dump')
  await server.restart()
  expect((await ann.get('/stats/sale')).body.click_count).toBe(1)
  expect(await follow(server, 'sale')).toBe(TARGET)
  expect(await readTexts(ann)).toEqual(texts)
  expect(await download(server, ann, picture.media[0].url)).toEqual([200, image])
  expect((await ann.get(`/problems/${problem.id}`)).body.title).toBe(problem.title)
  await publish(ann, 'again')
  await server.drain()
  expect(await readTexts(ann)).toEqual(['again', ...texts])
})
