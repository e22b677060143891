import { expect, test } from 'vitest'
import { namedChoices } from './places.ts'

test("the countries are those of ISO 3166 and Kosovo, named and ordered in the reader's language", () => {
  const countries = namedChoices('region', 'en', [])
  expect(countries).toHaveLength(250)
  expect(countries.slice(0, 3).map(({ label }) => label)).toEqual(['Afghanistan', 'Åland Islands', 'Albania'])
  expect(namedChoices('region', 'ja', [])).toContainEqual({ value: 'DE', label: 'ドイツ' })
})

test('a language that came through the API stays among the choices, even one with no name', () => {
  expect(namedChoices('language', 'en', ['de-at', 'en-12'])).toEqual(
    expect.arrayContaining([
      { value: 'de-at', label: 'German (Austria)' },
      { value: 'en-12', label: 'en-12' },
    ]),
  )
})
