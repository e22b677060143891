import { spawnSync } from 'node:child_process'
import { chmodSync, chownSync, cpSync, existsSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { packagePath } from '../../src/platform/package.ts'
import { tempDir } from './temp-dir.ts'

export const ORDINARY_UID = 54_321
const ORDINARY = { uid: ORDINARY_UID, gid: ORDINARY_UID }

export const IS_ROOT = process.getuid?.() === 0

/** What `runCli` needs to run as a user other than root, in `cwd`, a folder of that user's own. */
export function ordinaryUser() {
  const folder = tempDir()
  if (!IS_ROOT) return { cwd: folder }
  chmodSync(folder, 0o755)
  const cwd = join(folder, 'home')
  mkdirSync(cwd)
  chownSync(cwd, ORDINARY.uid, ORDINARY.gid)
  const reachable = (path, copy) => (spawnSync('test', ['-r', path], ORDINARY).status === 0 ? path : copy())
  const node = reachable(process.execPath, () => {
    cpSync(process.execPath, join(folder, 'node'))
    return join(folder, 'node')
  })
  return { ...ORDINARY, cwd, node, bin: reachable(packagePath('bin/tokiba.js'), () => copyProduct(folder)) }
}

/** For a checkout under a folder that only root can enter. */
function copyProduct(folder) {
  const { packages } = JSON.parse(readFileSync(packagePath('package-lock.json'), 'utf8'))
  const dependencies = Object.keys(packages).filter(
    (path) => path && !packages[path].dev && existsSync(packagePath(path)),
  )
  for (const path of ['package.json', 'bin', 'dist', 'native', ...dependencies]) {
    cpSync(packagePath(path), join(folder, path), { recursive: true })
  }
  return join(folder, 'bin/tokiba.js')
}
