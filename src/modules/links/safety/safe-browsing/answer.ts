import { BinaryReader, WireType } from '@bufbuild/protobuf/wire'
import type { Threat } from '../../../../contracts/links/safety.ts'

export interface Answer {
  /** By full hash, in hex. Only what may be enforced on a page. */
  threats: Map<string, Threat>
  cacheMs: number
}

/** By the numbers of google.security.safebrowsing.v5.ThreatType. */
const THREAT_TYPES: Record<number, Threat> = { 1: 'malware', 2: 'deceptive', 3: 'unwanted', 4: 'unwanted' }

type Fields = Record<number, (Uint8Array | number)[] | undefined>

function readFields(message: Uint8Array): Fields {
  const reader = new BinaryReader(message)
  const fields: Fields = {}
  while (reader.pos < reader.len) {
    const [number, type] = reader.tag()
    fields[number] ??= []
    if (type === WireType.LengthDelimited) fields[number].push(reader.bytes())
    else if (type === WireType.Varint) fields[number].push(Number(reader.int64()))
    else reader.skip(type, number)
  }
  return fields
}

const bytesIn = (fields: Fields, number: number): Uint8Array[] =>
  (fields[number] ?? []).filter((value) => typeof value !== 'number')

const numberIn = (fields: Fields, number: number): number =>
  fields[number]?.findLast((value) => typeof value === 'number') ?? 0

/** No attribute allows enforcement: CANARY forbids it, FRAME_ONLY is for frames, and an unknown one voids the detail. */
function threatOf(detail: Fields): Threat | undefined {
  const hasAttribute = detail[2]?.some((value) => typeof value === 'number' || value.length > 0)
  return hasAttribute ? undefined : THREAT_TYPES[numberIn(detail, 1)]
}

/** Reads a SearchHashesResponse in protobuf, and throws if it is damaged. */
export function readAnswer(body: Uint8Array): Answer {
  const response = readFields(body)
  const threats = new Map<string, Threat>()
  for (const fullHash of bytesIn(response, 1).map(readFields)) {
    const [hash] = bytesIn(fullHash, 1)
    const threat = bytesIn(fullHash, 2).map(readFields).map(threatOf).find(Boolean)
    if (hash && threat) threats.set(Buffer.from(hash).toString('hex'), threat)
  }
  const [duration = {}] = bytesIn(response, 2).map(readFields)
  return { threats, cacheMs: numberIn(duration, 1) * 1000 + Math.floor(numberIn(duration, 2) / 1e6) }
}
