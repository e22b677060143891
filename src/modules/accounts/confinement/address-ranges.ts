import ipaddr from 'ipaddr.js'

type Range = [ipaddr.IPv4 | ipaddr.IPv6, number]

function parseRange(text: string): Range | undefined {
  const [, host = '', bits] = /^([\da-f:.]+)(?:\/(\d{1,3}))?$/i.exec(text) ?? []
  // The library would also take `10.1` and the octal `010.0.0.1`, which are slips here.
  if (!ipaddr.IPv4.isValidFourPartDecimal(host) && !ipaddr.IPv6.isValid(host)) return undefined
  const written = ipaddr.parse(host)
  const most = written.kind() === 'ipv4' ? 32 : 128
  const length = Number(bits ?? most)
  if (length > most) return undefined
  const plain = ipaddr.process(host)
  return plain.kind() !== written.kind() && length >= 96 ? [plain, length - 96] : [written, length]
}

/** An IPv4 or IPv6 address, or a range of them in CIDR notation. */
export function isAddressRange(text: string): boolean {
  return parseRange(text) !== undefined
}

/** Null allows every address. */
export function isInRanges(address: string, ranges: string[] | null): boolean {
  if (ranges === null) return true
  if (!ipaddr.isValid(address)) return false
  const client = ipaddr.process(address)
  return ranges.map(parseRange).some((range) => range?.[0].kind() === client.kind() && client.match(range))
}
