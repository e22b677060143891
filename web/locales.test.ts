import { describe, expect, test } from 'vitest'
import { ERRORS } from '../src/contracts/errors.ts'

const files = import.meta.glob('./**/locales/{en,ja}.ts', { eager: true })
const namespaces = [...new Set(Object.keys(files).map((path) => path.slice(2, path.indexOf('/locales/'))))]

function flatten(texts, prefix = '') {
  return Object.entries(texts).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  )
}

const textsOf = (namespace, language) => flatten(files[`./${namespace}/locales/${language}.ts`][language])

function placeholdersByKey(namespace, language) {
  const plural = textsOf(namespace, language).filter(([key]) => !key.endsWith('_one'))
  return Object.fromEntries(plural.map(([key, text]) => [key, [...new Set(text.match(/(?<={{)\w+/g))].sort()]))
}

test.for(namespaces)('%s has the same keys and placeholders in English and Japanese', (namespace) => {
  expect(placeholdersByKey(namespace, 'ja')).toEqual(placeholdersByKey(namespace, 'en'))
})

describe.for(['en', 'ja'])('in %s', (language) => {
  const texts = namespaces.flatMap((namespace) => textsOf(namespace, language))
  const keys = texts.map(([key]) => key)

  test('every error code has a text', () => {
    expect(Object.keys(ERRORS).filter((code) => !keys.includes(`errors.${code}`))).toEqual([])
  })

  test('no code has two texts, of which one would never be shown', () => {
    expect(keys.filter((key, index) => /^(errors|fields)\./.test(key) && keys.indexOf(key) !== index)).toEqual([])
  })

  test('no text is empty', () => {
    expect(texts.filter(([, text]) => text.trim() === '')).toEqual([])
  })
})
