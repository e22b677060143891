import { posix } from 'node:path'
import { invalid } from '../refusals.ts'
import type { Scratch } from '../scratch.ts'
import { findFile, type PackageFile, type PackageFolder } from '../tree.ts'
import type { XmlElement } from '../xml.ts'

/** One problem while it is being read. */
export interface Reading {
  folder: PackageFolder
  /** Of problem.xml. */
  path: string
  problem: XmlElement
  scratch: Scratch
  notes: string[]
}

/** The file that an element's `path` names. */
export function fileAt({ folder }: Reading, element: XmlElement | undefined): PackageFile {
  const path = element?.attributes.path?.normalize('NFC') ?? ''
  const file = findFile(folder, path)
  if (!file) throw invalid(posix.join(folder.path, path), 'problem.xml names a file that is missing')
  return file
}
