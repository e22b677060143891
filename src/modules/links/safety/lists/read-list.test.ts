import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tempDir } from '../../../../../test/harness/temp-dir.ts'
import { entriesInLine } from './entries.ts'
import { readList } from './read-list.ts'

const PAGE = 'https://urlhaus.abuse.ch/url/7/'

test.for([
  ['# id,dateadded,url', []],
  ['127.0.0.1 localhost', []],
  ['::1\tlocalhost ip6-loopback', []],
  ['0.0.0.0\tone.example TWO.example. # see,http://other.example/', ['one.example', 'two.example']],
  ['*.bücher.example', ['xn--bcher-kva.example']],
  ['||bad.example^', ['bad.example']],
  ['2001:db8:0::1', ['[2001:db8::1]']],
  [' https://site.example:8443/a,b;c?d#e ', ['site.example/a,b;c?d', 'site.example/a']],
  ['http://site.example/a,2026-01-02,online', ['site.example/a,2026-01-02,online', 'site.example/a']],
  ['http://site.example;phishing', ['site.example;phishing/', 'site.example/']],
  ['http://site.example/a\tphishing', ['site.example/a']],
  ['http://site.example/a # seen in March', ['site.example/a']],
  ['https://site.example/,x', ['site.example/,x', 'site.example/']],
  [`"7","2026-01-02 03:04:05","http://192.0.2.7:81/a,b.exe","online","elf,mips","${PAGE}"`, ['192.0.2.7/a,b.exe']],
  [`7.0;2026/1/2 3:04;http://site.example/a;online;${PAGE}`, ['site.example/a']],
  [`7, "elf,mips", http://site.example/a, ${PAGE}`, ['site.example/a']],
  [`"${PAGE}"\t"http://site.example/a"\t"7"`, ['site.example/a']],
  ['Bad sites of March', undefined],
  ['com', undefined],
])('the line “%s” blocks %j', ([line, entries]) => {
  expect(entriesInLine(line)).toEqual(entries)
})

test.for([
  ['utf8', '\n'],
  ['utf8', '\r'],
  ['utf16le', '\r\n'],
])('a list in %s with a BOM and %j is read whole, across chunks', async ([encoding, end]) => {
  const hosts = Array.from({ length: 2000 }, (_, n) => `n${n}.bücher.example`)
  const path = join(await tempDir(), 'list')
  await writeFile(path, `\ufeff${[...hosts, hosts[0]].join(end)}`, encoding)
  const list = await readList(path)
  expect(list).toMatchObject({ entries: 2000, skippedLines: 0 })
  expect(hosts.filter((host) => !list.has(new URL(`http://${host}`).host))).toEqual([])
})
