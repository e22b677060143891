import { randomBytes } from 'node:crypto'
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs'

/** Random text that is kept in a file, made on first use. Of several processes that race to make it, one wins. */
export function keptToken(path: string, bytes: number): string {
  if (!existsSync(path)) {
    const token = randomBytes(bytes).toString('hex')
    const draft = `${path}.${randomBytes(6).toString('hex')}`
    writeFileSync(draft, `${token}\n`, { mode: 0o600, flush: true })
    try {
      linkSync(draft, path)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
    } finally {
      rmSync(draft)
    }
  }
  return readFileSync(path, 'utf8').trim()
}
