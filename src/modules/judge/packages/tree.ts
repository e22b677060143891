import { posix } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { readText } from '../statements/index.ts'
import { MIB, PACKAGE_LIMITS } from './limits.ts'
import { invalid } from './refusals.ts'

export interface Content {
  sizeBytes: number
  /** Unpacks the file on first use. It may be the user's own file, so it is only ever read. */
  localPath(): Promise<string>
}

/** What a folder or a zip holds. Paths are relative with `/`, and a link's target is relative to the link's folder. */
export type Entry = { path: string; content: Content } | { path: string; linkTarget: string }

export interface PackageFile {
  path: string
  name: string
  /** Shared by a file and the links to it. */
  content: Content
}

/** All that a format sees of a package: links are resolved, and both maps are in name order. */
export interface PackageFolder {
  path: string
  name: string
  files: Map<string, PackageFile>
  folders: Map<string, PackageFolder>
}

type Directory = Map<string, Entry | Directory>

const MAX_LINK_HOPS = 8
const LITTER = /^(\.(?!(timelimit|html|pdf)$)|__MACOSX$|Thumbs\.db$|desktop\.ini$)|\p{Cc}/iu

/** What operating systems, editors and version control leave behind. Polygon keeps statements in .html and .pdf. */
export function isLitter(name: string): boolean {
  return LITTER.test(name)
}

export async function buildTree(entries: Entry[], packageName: string): Promise<PackageFolder> {
  const root: Directory = new Map()
  let steps = 0
  let totalBytes = 0
  /** Each file and folder is counted when it is listed and each time that it is reached, through links too. */
  const count = async (newSteps: number): Promise<void> => {
    const before = steps
    steps += newSteps
    if (steps > 4 * PACKAGE_LIMITS.entries) throw tooManyEntries(packageName)
    if (before >> 10 !== steps >> 10) await setImmediate()
  }

  const resolve = async (directory: Directory, path: string, ancestors: Directory[]): Promise<PackageFolder> => {
    const folder: PackageFolder = { path, name: posix.basename(path), files: new Map(), folders: new Map() }
    if (ancestors.includes(directory)) throw invalid(path, 'the link leads back to a folder that contains it')
    if (ancestors.length > PACKAGE_LIMITS.folderDepth) throw tooDeep(path)
    for (const [name, node] of [...directory].sort(([a], [b]) => (a < b ? -1 : 1))) {
      await count(1)
      const childPath = path ? `${path}/${name}` : name
      const target = follow(root, node, { hops: 0 })
      if (target instanceof Map) {
        folder.folders.set(name, await resolve(target, childPath, [...ancestors, directory]))
      } else {
        totalBytes += target.sizeBytes
        folder.files.set(name, { path: childPath, name, content: target })
      }
    }
    return folder
  }

  for (const entry of entries) await count(insert(root, entry))
  const tree = await resolve(root, '', [])
  if (totalBytes > PACKAGE_LIMITS.totalBytes) {
    throw invalid(packageName, `its files are larger than ${PACKAGE_LIMITS.totalBytes / MIB} MiB in all`)
  }
  return tree
}

export function tooManyEntries(packageName: string): Error {
  return invalid(packageName, `it holds more than ${PACKAGE_LIMITS.entries} files and folders`)
}

export function tooDeep(path: string): Error {
  return invalid(path, `folders are nested more than ${PACKAGE_LIMITS.folderDepth} deep`)
}

export function filesUnder(folder: PackageFolder): PackageFile[] {
  return [...folder.files.values(), ...[...folder.folders.values()].flatMap(filesUnder)]
}

export function pathWithin(folder: PackageFolder, inner: { path: string }): string {
  return folder.path ? inner.path.slice(folder.path.length + 1) : inner.path
}

export function findFile(folder: PackageFolder, path: string): PackageFile | undefined {
  const names = posix.normalize(path).split('/')
  const name = names.pop() ?? ''
  return names.reduce<PackageFolder | undefined>((parent, next) => parent?.folders.get(next), folder)?.files.get(name)
}

export function checkSize(file: PackageFile, maxBytes: number): void {
  if (file.content.sizeBytes > maxBytes) throw invalid(file.path, `the file is larger than ${maxBytes / 1024} KiB`)
}

export async function readTextFile(file: PackageFile, maxBytes: number): Promise<string> {
  checkSize(file, maxBytes)
  return readText(await file.content.localPath())
}

/** Returns how many nodes it made. */
function insert(root: Directory, entry: Entry): number {
  const names = entry.path.split('/')
  const name = names.pop() ?? ''
  if (names.length > PACKAGE_LIMITS.folderDepth) throw tooDeep(entry.path)
  let directory = root
  let made = 1
  for (const next of names) {
    const child = directory.get(next) ?? new Map()
    if (!(child instanceof Map)) throw invalid(child.path, 'this name is both a file and a folder')
    if (!directory.has(next)) made++
    directory.set(next, child)
    directory = child
  }
  if (directory.has(name)) throw invalid(entry.path, 'the package holds this name twice')
  directory.set(name, entry)
  return made
}

/** Links are followed in the listing, never on disk, so none can reach anything but the package's own files. */
function follow(root: Directory, node: Entry | Directory, journey: { hops: number }): Content | Directory {
  if (node instanceof Map) return node
  if ('content' in node) return node.content
  if (++journey.hops > MAX_LINK_HOPS) throw invalid(node.path, 'the link leads through too many other links')
  const names = posix.join(posix.dirname(node.path), node.linkTarget).split('/')
  if (/^(\/|[a-z]:)/i.test(node.linkTarget) || names[0] === '..')
    throw invalid(node.path, 'the link leaves the package')
  let current: Content | Directory = root
  for (const name of names.filter((part) => part !== '' && part !== '.')) {
    const child: Entry | Directory | undefined = current instanceof Map ? current.get(name) : undefined
    if (!child) throw invalid(node.path, 'the link points to nothing in the package')
    current = follow(root, child, journey)
  }
  return current
}
