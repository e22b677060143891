import sax from 'sax'
import yauzl, { type Entry } from 'yauzl'
import { Refusal } from '../../contracts/errors.ts'
import { unreadable } from './table.ts'

const MAX_PARTS = 2000
const MAX_UNPACKED_MIB = 24
const MAX_DEPTH = 32

export interface PartHandlers {
  /** Names come without their namespace prefix. `parents` runs from the root to the element's parent. */
  open?(name: string, attributes: Record<string, string>, parents: string[]): void
  text?(text: string, parents: string[]): void
  close?(name: string): void
}

/** Streams one XML part of a workbook. A part that is missing is empty. */
export type ReadPart = (path: string, handlers: PartHandlers) => Promise<void>

export function damagedWorkbook(): Refusal {
  return unreadable('xlsx_unreadable', 'This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV')
}

export function oversizedWorkbook(): Refusal {
  return unreadable('xlsx_too_large', 'This workbook holds too much. Copy the one table into a new file')
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1)
}

function parserFor(handlers: PartHandlers): sax.SAXParser {
  const parser = sax.parser(true)
  const parents: string[] = []
  const refuse = (): never => {
    throw damagedWorkbook()
  }
  parser.onerror = refuse
  parser.ondoctype = refuse
  parser.onopentag = ({ name, attributes }) => {
    const named = Object.entries(attributes).map(([key, value]) => [localName(key), value])
    handlers.open?.(localName(name), Object.fromEntries(named), parents)
    if (parents.push(localName(name)) > MAX_DEPTH) refuse()
  }
  parser.ontext = (text) => handlers.text?.(text, parents)
  parser.oncdata = parser.ontext
  parser.onclosetag = () => {
    const name = parents.pop() ?? ''
    handlers.close?.(name)
  }
  return parser
}

/** All reading shares one allowance. It goes by the sizes that the zip declares, to which yauzl holds each part. */
export async function openWorkbook(bytes: Buffer): Promise<ReadPart> {
  const refuse = (error: unknown): never => {
    throw error instanceof Refusal ? error : damagedWorkbook()
  }
  const zip = await yauzl.fromBufferPromise(bytes).catch(refuse)
  if (zip.entryCount > MAX_PARTS) throw oversizedWorkbook()
  const entries = new Map<string, Entry>()
  let leftBytes = MAX_UNPACKED_MIB * 1024 ** 2

  async function list(): Promise<void> {
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry)
  }

  async function read(path: string, handlers: PartHandlers): Promise<void> {
    const entry = entries.get(path.toLowerCase())
    if (!entry) return
    leftBytes -= entry.uncompressedSize
    if (leftBytes < 0) throw oversizedWorkbook()
    const parser = parserFor(handlers)
    const decoder = new TextDecoder()
    for await (const chunk of await zip.openReadStreamPromise(entry))
      parser.write(decoder.decode(chunk, { stream: true }))
    parser.close()
  }

  await list().catch(refuse)
  return (path, handlers) => read(path, handlers).catch(refuse)
}
