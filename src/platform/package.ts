import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

/** A file that ships with the package. The same from `src/` and from `dist/`, wherever it is installed. */
export function packagePath(relativePath: string): string {
  return fileURLToPath(new URL(`../../${relativePath}`, import.meta.url))
}

export const VERSION: string = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version
