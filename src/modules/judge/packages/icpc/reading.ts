import { MIB } from '../limits.ts'
import { invalid } from '../refusals.ts'
import type { Scratch } from '../scratch.ts'
import type { PackageFolder } from '../tree.ts'
import type { Settings } from './settings.ts'

/** One problem while it is being read. */
export interface Reading {
  folder: PackageFolder
  settings: Settings
  scratch: Scratch
  notes: string[]
}

const BRACED_CONSTANT = /\{\{(\w+)(?:\.(\w+))?\}\}/g
export const LATEX_CONSTANT = /\\constant\{(\w+)(?:\.(\w+))?\}/g

/** Fills in problem.yaml's constants. A name that is not defined stays as it is written. */
export function withConstants({ settings }: Reading, path: string, text: string, pattern = BRACED_CONSTANT): string {
  const constants = new Map(Object.entries(settings.yaml.constants ?? {}))
  let addedCharacters = 0
  return text.replace(pattern, (written, name: string, variant = 'value') => {
    const constant = constants.get(name)
    const value = (typeof constant === 'string' ? { value: constant } : constant)?.[variant as 'value']
    if (typeof value !== 'string') return written
    addedCharacters += value.length
    if (addedCharacters > MIB / 16) throw invalid(path, 'its constants expand to more than 64 KiB')
    return value
  })
}
