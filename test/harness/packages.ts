import {
  createWriteStream,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname, isAbsolute, join, posix } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { onTestFinished } from 'vitest'
import yazl from 'yazl'
import { openPackage } from '../../src/modules/judge/packages/index.ts'
import { tempDir } from './temp-dir.ts'

/** A file's content, a symbolic link, or null to leave the file out. */
export type Files = Record<string, string | Buffer | { link: string } | null>

/** A whole ICPC package: read one integer and print twice its value. */
export const DOUBLING: Files = {
  'problem.yaml': 'problem_format_version: 2025-09\nname: Doubling\nlimits:\n  time_limit: 1\n  memory: 256\n',
  'statement/problem.en.md': 'Print $2n$.\n\n## Input\n\nOne integer $n$.\n',
  'data/sample/1.in': '2\n',
  'data/sample/1.ans': '4\n',
  'data/secret/1.in': '-7\n',
  'data/secret/1.ans': '-14\n',
  'data/secret/2.in': '1000\n',
  'data/secret/2.ans': '2000\n',
  'submissions/accepted/double.js': "console.log(2 * require('fs').readFileSync(0, 'utf8'))\n",
}

/** The changes that give DOUBLING a score out of 100. */
export const SCORED: Files = { 'problem.yaml': `${DOUBLING['problem.yaml']}type: scoring\n` }

/** Writes DOUBLING, with these changes, to a folder that is removed when the test ends. Returns the folder. */
export function writePackage(changes: Files = {}, name = 'doubling') {
  return writeFiles(join(tempDir(), name), { ...DOUBLING, ...changes })
}

export function writeFiles(folder: string, files: Files) {
  mkdirSync(folder, { recursive: true })
  for (const [name, content] of Object.entries(files)) {
    if (content === null) continue
    const path = join(folder, name)
    mkdirSync(dirname(path), { recursive: true })
    if (isLink(content)) symlinkSync(content.link, path)
    else writeFileSync(path, content)
  }
  return folder
}

/** Zips a folder's contents, links as links, inside `top` if that is given. Returns the zip's path. */
export function zipFolder(folder: string, { top = '', name = 'package.zip' } = {}) {
  return zipFiles(inFolder(top, readFiles(folder)), name)
}

export async function zipFiles(files: Files, name = 'package.zip') {
  const zip = new yazl.ZipFile()
  for (const [path, content] of Object.entries(files)) {
    if (content === null) continue
    if (isLink(content)) zip.addBuffer(Buffer.from(content.link), path, { mode: 0o120777 })
    else zip.addBuffer(Buffer.from(content), path, { compress: content.length > 100 })
  }
  zip.end()
  const path = join(tempDir(), name)
  await pipeline(zip.outputStream, createWriteStream(path))
  return path
}

export function inFolder(top: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [posix.join(top, path), content]))
}

/** The package's first problem. It is closed when the test ends. */
export async function openProblem(path: string, options?: { name?: string }) {
  const opened = await openPackage(path, options)
  onTestFinished(() => opened.close())
  return opened.problems[0]
}

/** The problem with each local path replaced by that file's content, so that two readings can be compared. */
export function withContents(problem) {
  const isPath = (key, value) => ['file', 'input', 'answer'].includes(key) && isAbsolute(value ?? '')
  return JSON.parse(JSON.stringify(problem, (key, value) => (isPath(key, value) ? readFileSync(value, 'utf8') : value)))
}

function readFiles(folder: string): Files {
  const files: Files = {}
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name)
    if (entry.isDirectory()) Object.assign(files, inFolder(entry.name, readFiles(path)))
    else files[entry.name] = entry.isSymbolicLink() ? { link: readlinkSync(path) } : readFileSync(path)
  }
  return files
}

function isLink(content): content is { link: string } {
  return typeof content === 'object' && !Buffer.isBuffer(content)
}
