import { deflateSync, inflateSync } from 'node:zlib'
import { type Device, deviceOf } from '../visitors/agents.ts'
import { KINDS, type LinkEntry } from './buffer.ts'

/** Raw clicks as they are stored, by column. `link` points into `links`, and the columns after it into `texts`. */
export interface Batch {
  format: 1
  links: LinkEntry[]
  texts: string[]
  firstTime: number
  /** Counted from `firstTime`. */
  time: number[]
  kind: number[]
  /** 32 bits of a keyed hash. */
  visitor: number[]
  link: number[]
  agent: number[]
  referrer: number[]
  country: number[]
  address: number[]
  variant: number[]
}

export interface Click extends Omit<Device, 'ruleNames'> {
  timeMs: number
  visitor: number
  agent: string
  /** A host name. */
  referrer: string
  country: string
  /** Empty unless the operator keeps addresses. */
  address: string
  variant: string
}

export function pack(batch: Batch): Uint8Array {
  return deflateSync(JSON.stringify(batch), { level: 1 })
}

/** Undefined if the data is damaged: the compression carries a checksum. */
export function unpack(data: Uint8Array): Batch | undefined {
  try {
    return JSON.parse(inflateSync(data).toString())
  } catch {
    return undefined
  }
}

const BOT_OF_KIND: Record<number, string> = { [KINDS.head]: 'head', [KINDS.prefetch]: 'prefetch' }

/** Calls `visit` for each click on a link for which `choose` has an answer, and passes that on. */
export function eachClick<Chosen>(
  batch: Batch,
  choose: (link: LinkEntry) => Chosen | undefined,
  visit: (click: Click, chosen: Chosen) => void,
  { from, to } = { from: 0, to: batch.link.length },
): void {
  const choices = batch.links.map(choose)
  const devices = new Map<string, Device>()
  const textAt = (column: number[], index: number): string => batch.texts[column[index] as number] as string
  for (let index = from; index < Math.min(to, batch.link.length); index++) {
    const chosen = choices[batch.link[index] as number]
    if (chosen === undefined) continue
    const agent = textAt(batch.agent, index)
    const known = devices.get(agent) ?? deviceOf(agent)
    devices.set(agent, known)
    const click: Click = {
      timeMs: batch.firstTime + (batch.time[index] as number),
      visitor: batch.visitor[index] as number,
      agent,
      device: known.device,
      system: known.system,
      browser: known.browser,
      bot: known.bot || (BOT_OF_KIND[batch.kind[index] as number] ?? ''),
      referrer: textAt(batch.referrer, index),
      country: textAt(batch.country, index),
      address: textAt(batch.address, index),
      variant: textAt(batch.variant, index),
    }
    visit(click, chosen)
  }
}
