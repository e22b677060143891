import { readFile, stat } from 'node:fs/promises'
import { isIP, isIPv6 } from 'node:net'
import { type CountryResponse, Reader } from 'mmdb-lib'
import type { Origin } from './origins.ts'

export interface Countries {
  /** A code such as `JP`, or an empty text. A proxy's word comes before the file's. */
  of(origin: Origin): string
  /** Reads the file if it has changed. After a rejection, what was read before still answers. */
  refresh(): Promise<void>
}

/** MaxMind and DB-IP nest the code. IPinfo and others have it at the top. */
interface Entry {
  country?: string | { iso_code?: string }
  country_code?: string
}

/** Proxies send `XX` or `ZZ` for a country that they do not know. */
function asCode(text: unknown): string {
  return typeof text === 'string' && /^(?!XX|ZZ)[A-Z]{2}$/i.test(text) ? text.toUpperCase() : ''
}

export function openCountries(path: string | undefined): Countries {
  let reader: Reader<CountryResponse> | undefined
  let changedAt: number | undefined

  function lookUp(address: string): string {
    // A file of IPv4 alone would answer with the entry for the first 32 bits.
    if (!reader || isIP(address) === 0 || (isIPv6(address) && reader.metadata.ipVersion === 4)) return ''
    try {
      const { country, country_code }: Entry = reader.get(address) ?? {}
      return asCode(country_code ?? (typeof country === 'object' ? country.iso_code : country))
    } catch {
      // A damaged entry must cost neither a redirect nor a click.
      return ''
    }
  }

  return {
    of: ({ address, toldCountry }) => asCode(toldCountry) || lookUp(address),
    async refresh() {
      if (path === undefined) return
      const { ctimeMs } = await stat(path)
      if (ctimeMs === changedAt) return
      changedAt = ctimeMs
      reader = new Reader(await readFile(path))
    },
  }
}
