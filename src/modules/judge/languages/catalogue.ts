import { extname } from 'node:path'
import { c } from './c.ts'
import { cpp } from './cpp.ts'
import { go } from './go.ts'
import { java } from './java.ts'
import { javascript } from './javascript.ts'
import { kotlin } from './kotlin.ts'
import type { Language } from './language.ts'
import { pascal } from './pascal.ts'
import { python } from './python.ts'
import { rust } from './rust.ts'
import { typescript } from './typescript.ts'

export const LANGUAGES: readonly Language[] = [c, cpp, python, java, javascript, typescript, go, rust, kotlin, pascal]

/** The id of a file's language. Case matters only where it tells two apart: `.c` is C and `.C` is C++. */
export function languageOfFile(fileName: string, languages: readonly Language[] = LANGUAGES): string | undefined {
  const withExtension = (extension: string): Language | undefined =>
    languages.find(({ extensions }) => extensions.includes(extension))
  return (withExtension(extname(fileName)) ?? withExtension(extname(fileName).toLowerCase()))?.id
}
