import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync, statfsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { packagePath } from '../../src/platform/package.ts'
import { createClient } from './client.ts'
import { findProgram } from './needs.ts'
import { tempDir } from './temp-dir.ts'

const DISK_BYTES = 96 * 1024 * 1024

/** The disk ends with its last process, so the shell copies the data out. */
const SCRIPT = `
  echo $$
  mkdir -m 1777 "$DISK/tmp"
  "$NODE" "$BIN" serve >> "$DISK/log"
  status=$?
  if [ -d "$DISK/data" ]; then cp -a "$DISK/data/." "$COPY"; fi
  exit $status`

/**
 * Runs `tokiba serve` with its log on a real, small file system that only it has. `settingsAt(disk)` puts more there:
 * `data` or `tmp`. After `stop`, `copy` holds what `data` did.
 */
export async function startOnSmallDisk(settingsAt) {
  const disk = mkdtempSync('/tmp/tokiba-test-disk-')
  const copy = tempDir()
  const env = { PATH: process.env.PATH, TOKIBA_PORT: '0', ...settingsAt(disk) }
  Object.assign(env, { DISK: disk, COPY: copy, NODE: process.execPath, BIN: packagePath('bin/tokiba.js') })
  const mounts = ['--dev-bind', '/', '/', '--size', String(DISK_BYTES), '--tmpfs', disk]
  const child = spawn(findProgram('bwrap'), [...mounts, 'sh', '-c', SCRIPT], { env, detached: true })
  let stderr = ''
  child.stderr.on('data', (text) => (stderr += text))
  const exited = once(child, 'close').then(([status]) => ({ status, stderr }))
  onTestFinished(async () => {
    if (child.exitCode === null) process.kill(-child.pid, 'SIGKILL')
    await exited
    rmSync(disk, { recursive: true })
  })
  const failed = exited.then(() => Promise.reject(new Error(`It ended: ${stderr}`)))
  const [shell] = await Promise.race([once(child.stdout, 'data'), failed])
  const root = `/proc/${Number(shell)}/root${disk}`
  const log = () => (existsSync(join(root, 'log')) ? readFileSync(join(root, 'log'), 'utf8') : '')
  await Promise.race([expect.poll(log).toContain('Tokiba is ready'), failed])
  const { url, pid } = JSON.parse(/.*Tokiba is ready.*/.exec(log())[0])

  return {
    ...{ url, root, copy, log },
    guest: createClient(() => url),
    as: (headers) => createClient(() => url, headers),
    /** Takes all the free space but `leftBytes`. */
    fill(leftBytes = 0) {
      const { bavail, bsize } = statfsSync(root)
      try {
        appendFileSync(join(root, 'ballast'), Buffer.alloc(Math.max(0, bavail * bsize - leftBytes)))
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error
      }
    },
    free: () => rmSync(join(root, 'ballast')),
    stop() {
      process.kill(pid, 'SIGTERM')
      return exited
    },
  }
}
