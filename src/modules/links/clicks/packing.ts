import { deflateSync, inflateSync } from 'node:zlib'
import type { Clicks } from './buffer.ts'

/** What a batch's row holds, as compressed JSON. Times count from `firstTime`. */
interface Packed extends Clicks<number[]> {
  format: 1
  firstTime: number
}

/** The rest of a referrer may name a person or hold a secret. */
function hostOf(referrer: string): string {
  return URL.parse(referrer)?.hostname ?? ''
}

export function pack(clicks: Clicks): Uint8Array {
  const indexes = new Map<string, number>()
  function reintern(column: ArrayLike<number>, keep: (text: string) => string): number[] {
    const moved: number[] = []
    return Array.from(column, (old) => {
      if (moved[old] === undefined) {
        const text = keep(clicks.texts[old] ?? '')
        moved[old] = indexes.get(text) ?? indexes.size
        indexes.set(text, moved[old])
      }
      return moved[old]
    })
  }

  const firstTime = clicks.time[0] ?? 0
  const packed: Packed = {
    format: 1,
    firstTime,
    time: Array.from(clicks.time, (time) => time - firstTime),
    kind: Array.from(clicks.kind),
    link: Array.from(clicks.link),
    agent: reintern(clicks.agent, (agent) => agent),
    referrer: reintern(clicks.referrer, hostOf),
    links: clicks.links,
    texts: [...indexes.keys()],
  }
  return deflateSync(JSON.stringify(packed), { level: 1 })
}

/** Throws if the data is damaged: the compression carries a checksum. */
export function unpack(data: Uint8Array): Clicks<number[]> {
  const { format: _, firstTime, time, ...columns }: Packed = JSON.parse(inflateSync(data).toString())
  return { ...columns, time: time.map((offset) => firstTime + offset) }
}
