import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { contentsOf, killAtRename } from '../../../test/harness/backups.ts'
import { tempDir } from '../../../test/harness/temp-dir.ts'
import { lockDataFolder } from '../db/sqlite-lock.ts'
import { packagePath } from '../package.ts'
import { settleRestore } from './swap.ts'

function folderOf(age, names) {
  const folder = tempDir()
  for (const name of names) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), `${age} ${name}`)
  }
  return folder
}

const oldFolder = () => folderOf('old', ['tokiba.db', 'tokiba.db-wal', 'files/a', 'notes.txt'])

function wasKilled(step, code) {
  const swap = pathToFileURL(packagePath('dist/platform/backup/swap.js'))
  const script = `import { cp } from 'node:fs/promises'; import * as swap from '${swap}'; await ${code}`
  const run = spawnSync(process.execPath, ['--input-type=module', '-e', script], { env: killAtRename(step) })
  expect(run.stderr.toString()).toBe('')
  return run.signal === 'SIGKILL'
}

test('a kill before any step of a restore, or of undoing it, leaves the old data whole', async () => {
  const fresh = folderOf('new', ['tokiba.db', 'secret', 'files/b'])
  const before = contentsOf(oldFolder())
  const replace = (dataDir) =>
    `swap.replaceData(...${JSON.stringify([dataDir, join(dataDir, 'kept')])}, (to) => cp(${JSON.stringify(fresh)}, to, { recursive: true }))`
  const latest = tempDir()
  let [step, dataDir] = [1, oldFolder()]
  for (; wasKilled(step, replace(dataDir)); [step, dataDir] = [step + 1, oldFolder()]) {
    if (step === 8) cpSync(dataDir, latest, { recursive: true })
    await settleRestore(dataDir)
    expect(contentsOf(dataDir), `step ${step}`).toEqual(before)
  }
  expect(step).toBe(9)
  const { 'notes.txt': notes, ...replaced } = before
  expect(contentsOf(join(dataDir, 'kept'))).toEqual(replaced)
  expect(contentsOf(dataDir)).toMatchObject({ ...contentsOf(fresh), 'notes.txt': notes })
  expect(['tokiba.db-wal', 'files/a', 'restoring'].filter((name) => existsSync(join(dataDir, name)))).toEqual([])

  let kills = 0
  while (wasKilled(2, `swap.settleRestore(${JSON.stringify(latest)})`)) kills++
  expect(kills).toBe(6)
  expect(contentsOf(latest)).toEqual(before)
})

test('a restore that is still running is not undone', async () => {
  const dataDir = folderOf('old', ['restoring/old/tokiba.db'])
  const release = lockDataFolder(dataDir)
  await expect(settleRestore(dataDir).finally(release)).rejects.toThrow(/A restore is running/)
  expect(existsSync(join(dataDir, 'restoring/old/tokiba.db'))).toBe(true)
})
