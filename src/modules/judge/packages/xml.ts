import { createReadStream } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import sax from 'sax'
import { decodeText, utf16ByMark } from '../statements/index.ts'
import { invalid, shorten } from './refusals.ts'
import { checkSize, type PackageFile } from './tree.ts'

export interface XmlHandlers {
  /** `path` is the names from the root to the element, joined with `/`. */
  open(path: string, attributes: Record<string, string>): void
  /** Long text comes in several pieces. */
  text(text: string): void
  close(path: string): void
}

export interface XmlElement {
  name: string
  attributes: Record<string, string>
  children: XmlElement[]
  text: string
}

const HEAD_BYTES = 4096
const MAX_DEPTH = 16
const MAX_TAG_CHARACTERS = 256 * 1024
const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }

/** The name of the root element, from the file's first bytes. Undefined if it is not XML. */
export async function xmlRootOf(localPath: string): Promise<string | undefined> {
  const head = decodeText(await headOf(localPath)).replace(/<!--.*?-->|<\?.*?\?>/gs, '')
  return /^\s*<(?:!DOCTYPE\s+)?([\w-]+)/i.exec(head)?.[1]
}

/** Holds one chunk at a time. A DOCTYPE may name a DTD, which is never read, and may declare nothing. */
export async function streamXml(file: PackageFile, handlers: XmlHandlers): Promise<void> {
  const localPath = await file.content.localPath()
  const decoder = decoderFor(file, await headOf(localPath))
  const parser = sax.parser(true)
  const refuse = (cause: string): never => {
    throw invalid(file.path, `line ${parser.line + 1}: ${cause}`)
  }
  const refuseDeclarations = (): never => refuse('XML that declares entities or a DTD of its own is not read')
  const open: string[] = []
  const checkTagLength = (): void => {
    if (parser.position - parser.startTagPosition > MAX_TAG_CHARACTERS) refuse('a tag is too long')
  }
  let isInTag = false
  parser.ENTITIES = Object.assign(Object.create(null), ENTITIES)
  parser.onerror = ({ message }) => {
    if (message.includes('doctype')) refuseDeclarations()
    refuse(`this is not valid XML (${shorten(message.split('\n')[0] ?? '')})`)
  }
  parser.ondoctype = (doctype) => doctype.includes('[') && refuseDeclarations()
  parser.onsgmldeclaration = refuseDeclarations
  parser.onopentagstart = () => {
    isInTag = true
  }
  parser.onopentag = ({ name, attributes }) => {
    isInTag = false
    if (open.push(name) > MAX_DEPTH) refuse(`elements are nested more than ${MAX_DEPTH} deep`)
    handlers.open(open.join('/'), attributes as Record<string, string>)
  }
  parser.ontext = handlers.text
  parser.oncdata = handlers.text
  parser.onclosetag = () => {
    handlers.close(open.join('/'))
    open.pop()
  }
  try {
    for await (const chunk of createReadStream(localPath)) {
      parser.write(decoder.decode(chunk, { stream: true }))
      if (isInTag) checkTagLength()
    }
    parser.write(decoder.decode()).close()
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error
    throw invalid(file.path, `it is not valid ${decoder.encoding}; name its encoding in the <?xml …?> line`)
  }
}

/** The whole of a small file. */
export async function readXml(file: PackageFile, maxBytes: number): Promise<XmlElement> {
  checkSize(file, maxBytes)
  const document: XmlElement = { name: '', attributes: {}, children: [], text: '' }
  const open = [document]
  const current = (): XmlElement => open.at(-1) ?? document
  await streamXml(file, {
    open(path, attributes) {
      const element = { name: path.slice(path.lastIndexOf('/') + 1), attributes, children: [], text: '' }
      current().children.push(element)
      open.push(element)
    },
    text(text) {
      current().text += text
    },
    close: () => void open.pop(),
  })
  return document.children[0] ?? document
}

/** The elements at a path such as `assets/solutions/solution`. */
export function select(parent: XmlElement, path: string): XmlElement[] {
  return path
    .split('/')
    .reduce((found, step) => found.flatMap(({ children }) => children.filter(({ name }) => name === step)), [parent])
}

function headOf(localPath: string): Promise<Buffer> {
  return buffer(createReadStream(localPath, { end: HEAD_BYTES - 1 }))
}

function decoderFor(file: PackageFile, head: Buffer): InstanceType<typeof TextDecoder> {
  const declared = /^<\?xml[^>]*encoding\s*=\s*["']([\w-]+)/.exec(head.toString('latin1'))?.[1]
  // A declaration that reads as ASCII is not in UTF-16, though .NET writes that it is.
  const encoding = utf16ByMark(head) ?? (declared && !/^utf-?(8|16)/i.test(declared) ? declared : 'utf-8')
  try {
    return new TextDecoder(encoding, { fatal: true })
  } catch {
    throw invalid(file.path, `the encoding ${shorten(encoding)} is not known`)
  }
}
