import { expect, test } from 'vitest'
import { DomainVariables } from '../../../platform/config/links/domain-settings.ts'
import { checkHost } from './host.ts'

const SITE = ['https://tokiba.example.com:8443']

test.for([
  ['Go.Example.COM', 'go.example.com'],
  ['go.example.com.', 'go.example.com'],
  [' HTTPS://go.example.com.:8443/sale?a=1#top ', 'go.example.com'],
  ['go.example.com/sale', 'go.example.com'],
  ['ｇｏ．ｅｘａｍｐｌｅ。ｃｏｍ', 'go.example.com'],
  ['例え.jp', 'xn--r8jz45g.jp'],
  ['MÜNCHEN.de', 'xn--mnchen-3ya.de'],
  ['s.tokiba.example.com', 's.tokiba.example.com'],
  ['mine.github.io', 'mine.github.io'],
])('%s is %s', ([typed, host]) => {
  expect(checkHost(typed, SITE)).toBe(host)
})

test.for([
  ['host_is_site', ['tokiba.example.com', 'http://TOKIBA.example.com./app/']],
  ['host_is_suffix', ['com', 'co.jp', 'github.io', '東京.jp', 'localhost']],
  ['host_format', ['192.0.2.1', '0xc0000201', '[2001:db8::1]', 'a b.com', '*.example.com', 'a..com', '-a.com', '.']],
  [
    'host_format',
    ['ann@example.com', 'ftp://example.com', 'a~b.com', `${'a'.repeat(64)}.com`, `${'a.'.repeat(124)}com`],
  ],
])('refused with %s: %j', ([code, inputs]) => {
  for (const typed of inputs) {
    const options = { errors: [expect.objectContaining({ field: 'host', code })] }
    expect(() => checkHost(typed, SITE), typed).toThrow(expect.objectContaining({ options }))
  }
})

test('a DNS server is an address with or without a port', () => {
  const accepts = (text) => DomainVariables.safeParse({ TOKIBA_LINKS_DNS_SERVERS: text }).success
  expect(accepts('192.0.2.1, 192.0.2.2:5353 2001:db8::1 [2001:db8::1]:53')).toBe(true)
  expect(['dns.example.com', '192.0.2.1:0', '192.0.2.1:65536', '192.0.2', '1:2'].filter(accepts)).toEqual([])
})
