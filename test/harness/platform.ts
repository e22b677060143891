import { pino } from 'pino'
import { onTestFinished } from 'vitest'
import { readSettings } from '../../src/platform/config/settings.ts'
import { openPlatform } from '../../src/platform/platform.ts'
import { createTestClock } from './clock.ts'
import { newInstallation } from './installation.ts'
import { followTestClock } from './redis-time.ts'

const notes = {
  name: 'notes',
  oldestVersion: '0.1.0',
  up: ({ schema }, { key }) =>
    schema
      .createTable('notes')
      .addColumn('text', key, (c) => c.primaryKey())
      .execute(),
}

export const addNote = (tx, text) => tx.insertInto('notes').values({ text }).execute()

/** A migration that adds its own name as a note. */
export const seed = (name, oldestVersion = '0.1.0') => ({ name, oldestVersion, up: (tx) => addNote(tx, name) })

export async function readNotes(db) {
  return (await db.primary.selectFrom('notes').select('text').orderBy('text').execute()).map((row) => row.text)
}

/**
 * A real platform with no modules and one table, `notes`, until the current test ends. Jobs are not started. Its
 * `installation` opens another on the same data.
 */
export async function openTestPlatform({
  installation,
  role = 'serve',
  env,
  migrations = [],
  subscriptions,
  clock = createTestClock(),
} = {}) {
  installation ??= await newInstallation()
  const platform = await openPlatform({
    settings: readSettings({ ...installation, ...env }),
    clock,
    log: pino({ level: 'silent' }),
    schemas: [{ name: 'test', migrations: [notes, ...migrations], subscriptions }],
    role,
  })
  const stopFollowing = platform.redis && followTestClock(platform)
  let closing
  const close = () => (closing ??= Promise.all([stopFollowing?.(), platform.jobs.stop()]).then(platform.close))
  onTestFinished(close)
  return { ...platform, installation, close }
}
