import { sql } from 'kysely'
import { expect, test } from 'vitest'
import { addNote, openTestPlatform, readNotes } from '../../../test/harness/platform.ts'
import { OUTAGE_RETRY_MS } from '../outage.ts'
import { defineJob } from './job.ts'

test('a job spends no attempt on a full database, even when the end of the attempt cannot be recorded', async () => {
  const { db, jobs, clock } = await openTestPlatform()
  const run = (text) => db.transaction((tx) => sql.raw(text).execute(tx))
  const job = defineJob('test.write', { maxAttempts: 1 })
  const attempts = []
  jobs.handle(job, {
    async run(_, { attempt }) {
      if (attempts.length === 0) {
        // From here on, a change to the job's own row needs room too.
        await run(
          'create trigger pad after update on outbox begin insert into notes values (hex(randomblob(99999))); end',
        )
        await run('pragma max_page_count = 1')
      }
      await db.transaction((tx) => addNote(tx, 'x'.repeat(500_000))).finally(() => attempts.push(attempt))
    },
  })
  await db.transaction((tx) => jobs.enqueue(tx, job, null))
  await jobs.start()
  await expect.poll(() => attempts).toEqual([1])
  await run('select 1').catch(() => {})

  await run('pragma max_page_count = 1000000')
  await jobs.drain()
  clock.advance(4 * OUTAGE_RETRY_MS)
  await jobs.drain()
  expect(attempts).toEqual([1, 1])
  expect(await readNotes(db)).toContain('x'.repeat(500_000))
})
