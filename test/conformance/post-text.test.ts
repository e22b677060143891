import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { parseText } from '../../src/contracts/feed/text.ts'
import { conformancePath } from '../harness/needs.ts'

const readCases = (skip, ...sections) => {
  const { tests } = parse(readFileSync(conformancePath(skip, 'feed/twitter-text-extract.yml'), 'utf8'))
  return sections.flatMap((name) => tests[name])
}
const found = (text, type) => parseText(text).filter((token) => token.type === type)

/** Deliberate: "RT" is a custom of that site. Here letters before an @ make an email address. */
const AFTER_RT = /^rt@username/i

/** Deliberate: a link begins with its scheme or `www.`, for programmers write main.py and lib.rs. */
const IS_MARKED = /^(https?:\/\/|www\.)/

const DELIBERATE = [
  // There is no list of top-level domains to go out of date, so www.xxxxxxx.baz is a link.
  'Extract URLs without protocol not on (com|org|edu|gov|net) domains',
  // A host is letters and digits, so that an emoji after a link is no part of it.
  'Extract valid URL: http://✪df.ws/ejp',
  // t.co is a host like any other, whose paths follow no rules of their own.
  'Extract a t.co URL with a trailing apostrophe',
  'Extract a t.co URL with a trailing hyphen',
  'DO NOT extract URLs with > 40 characters in a t.co slug',
  'Extract t.co URLs skipping trailing characters and adjusting indices correctly',
]

test("twitter-text's mentions are found, but for those glued to RT", ({ skip }) => {
  const cases = readCases(skip, 'mentions', 'mentions_with_indices')
  expect(cases).toHaveLength(26)
  for (const { text, expected } of cases) {
    const names = expected.map((each) => each.screen_name ?? each).slice(AFTER_RT.test(text) ? 1 : 0)
    expect
      .soft(
        found(text, 'mention').map((token) => token.username),
        text,
      )
      .toEqual(names)
  }
})

test("twitter-text's links are found, but for the stated differences", ({ skip }) => {
  const cases = readCases(skip, 'urls', 'urls_with_indices', 'urls_with_directional_markers', 'tco_urls_with_params')
  expect(cases).toHaveLength(108)
  const differing = {}
  let exact = 0
  for (const { description, text, expected } of cases) {
    const urls = expected.map((each) => each.url ?? each)
    const links = found(text, 'link').map((token) => token.source)
    if (String(links) === String(urls)) exact++
    else if (String(links) !== String(urls.filter((url) => IS_MARKED.test(url)))) differing[description] = links
  }
  console.log(`${exact} of ${cases.length} cases are exactly equal`, differing)
  expect(Object.keys(differing).toSorted()).toEqual(DELIBERATE.toSorted())
})
