import { extname } from 'node:path'
import { c } from './c.ts'
import { cpp } from './cpp.ts'
import { javascript } from './javascript.ts'
import type { Language } from './language.ts'
import { python } from './python.ts'

export const LANGUAGES: readonly Language[] = [c, cpp, python, javascript]

/** The id of a file's language. Case matters only where it tells two apart: `.c` is C and `.C` is C++. */
export function languageOfFile(fileName: string): string | undefined {
  const withExtension = (extension: string): Language | undefined =>
    LANGUAGES.find(({ extensions }) => extensions.includes(extension))
  return (withExtension(extname(fileName)) ?? withExtension(extname(fileName).toLowerCase()))?.id
}
