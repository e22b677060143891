import { createWriteStream } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import { crc32 } from 'node:zlib'
import yauzl, { type Entry as ZipEntry, type ZipFile } from 'yauzl'
import { Refusal } from '../../../contracts/errors.ts'
import { decodeStrictly } from '../statements/index.ts'
import { MIB, PACKAGE_LIMITS } from './limits.ts'
import { invalid, shorten, unsupported } from './refusals.ts'
import type { Scratch } from './scratch.ts'
import { type Content, type Entry, isLitter, tooManyEntries } from './tree.ts'

const UTF8_FLAG = 0x800
const UNICODE_PATH_FIELD = 0x7075

/** The caller closes it, once every file that it needs is unpacked. */
export function openZip(path: string, packageName: string): Promise<ZipFile> {
  return yauzl.openPromise(path, { autoClose: false, decodeStrings: false }).catch((error) => {
    throw damaged(packageName, error)
  })
}

/** Checks the limits on the sizes that the zip declares, before unpacking anything. yauzl holds each file to its own. */
export async function listZip(zip: ZipFile, packageName: string, scratch: Scratch): Promise<Entry[]> {
  if (zip.entryCount > PACKAGE_LIMITS.entries) throw tooManyEntries(packageName)
  const { freelyExpandedBytes, expansionRatio } = PACKAGE_LIMITS
  const entries: Entry[] = []
  let unpackedBytes = 0
  try {
    for await (const entry of zip.eachEntry()) {
      const path = pathOf(entry)
      if (path === undefined) continue
      if (entry.isEncrypted()) throw unsupported(path, 'zips with a password')
      if (!entry.canDecodeFileData()) throw unsupported(path, 'compression methods other than Deflate')
      unpackedBytes += entry.uncompressedSize
      if (unpackedBytes > Math.max(freelyExpandedBytes, expansionRatio * zip.fileSize)) {
        const limit = `${freelyExpandedBytes / MIB} MiB and ${expansionRatio} times its own size`
        throw invalid(packageName, `the zip expands to more than ${limit}`)
      }
      if (isLink(entry)) entries.push({ path, linkTarget: await readLink(zip, entry, path) })
      else entries.push({ path, content: packedContent(zip, entry, path, scratch) })
    }
  } catch (error) {
    throw damaged(packageName, error)
  }
  return entries
}

/** Undefined for a folder or litter. */
function pathOf(entry: ZipEntry): string | undefined {
  const { generalPurposeBitFlag: flags, fileNameRaw, extraFields } = entry
  const isUnicode = flags & UTF8_FLAG || extraFields.some(({ id }) => id === UNICODE_PATH_FIELD)
  const name = isUnicode ? yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, true) : decodeName(fileNameRaw)
  if (name.length > PACKAGE_LIMITS.pathCharacters) {
    throw invalid(name, `the path is longer than ${PACKAGE_LIMITS.pathCharacters} characters`)
  }
  const path = withSlashes(name)
  const names = path.split('/').filter((part) => part !== '' && part !== '.')
  if (/^(\/.|[a-z]:\/)/i.test(path) || names.includes('..')) throw invalid(path, 'the path leaves the package')
  return path.endsWith('/') || names.length === 0 || names.some(isLitter) ? undefined : names.join('/')
}

/** Windows writes names in the system's own code page and does not say which. */
function decodeName(bytes: Buffer): string {
  const japanese = (): string | undefined => {
    const name = decodeStrictly(bytes, 'shift_jis')
    // Most GBK is valid Shift_JIS too, where it reads as half-width katakana.
    return name && /[\uff61-\uff9f]/.test(name) ? (decodeStrictly(bytes, 'gbk') ?? name) : name
  }
  return decodeStrictly(bytes, 'utf-8') ?? japanese() ?? decodeStrictly(bytes, 'gbk') ?? bytes.toString('latin1')
}

/** Only after decoding: the second byte of a Shift_JIS character may be that of a backslash. */
function withSlashes(name: string): string {
  return name.replaceAll('\\', '/').normalize('NFC')
}

function isLink(entry: ZipEntry): boolean {
  return ((entry.externalFileAttributes >>> 16) & 0o170000) === 0o120000
}

async function readLink(zip: ZipFile, entry: ZipEntry, path: string): Promise<string> {
  if (entry.uncompressedSize > PACKAGE_LIMITS.pathCharacters) throw invalid(path, "the link's target is too long")
  return withSlashes(decodeName(await buffer(checkedBytes(zip, entry, path))))
}

function packedContent(zip: ZipFile, entry: ZipEntry, path: string, scratch: Scratch): Content {
  let unpacked: Promise<string> | undefined
  const unpack = async (): Promise<string> => {
    const local = scratch.newPath(path)
    await pipeline(checkedBytes(zip, entry, path), createWriteStream(local))
    return local
  }
  return { sizeBytes: entry.uncompressedSize, localPath: () => (unpacked ??= unpack()) }
}

/** yauzl does not compare checksums, and a damaged answer would fail every solution. */
async function* checkedBytes(zip: ZipFile, entry: ZipEntry, path: string): AsyncGenerator<Buffer> {
  let checksum = 0
  try {
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum)
      yield chunk
    }
  } catch (error) {
    throw damaged(path, error)
  }
  if (checksum !== entry.crc32) throw invalid(path, 'the zip is damaged (wrong checksum)')
}

function damaged(path: string, error: unknown): unknown {
  // A failure of the disk is not the package's fault.
  if (error instanceof Refusal || !(error instanceof Error) || 'syscall' in error) return error
  return invalid(path, `the zip is damaged (${shorten(error.message)})`)
}
