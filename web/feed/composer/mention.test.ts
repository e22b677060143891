import { expect, test } from 'vitest'
import { completeMention, findTypedMention } from './mention.ts'

test.for([
  ['Hi @b|', 'b', 'Hi @ben |'],
  ['Hi @b|ob and you', 'b', 'Hi @ben |and you'],
  ['こんにちは＠たぬ|', 'たぬ', 'こんにちは@ben |'],
  ['(@b|)', 'b', '(@ben |)'],
])('%s is completed', ([marked, query, completed]) => {
  const text = marked.replace('|', '')
  const typed = findTypedMention(text, marked.indexOf('|'))
  expect(typed.query).toBe(query)
  expect(completeMention(text, typed, 'ben')).toEqual({
    text: completed.replace('|', ''),
    caret: completed.indexOf('|'),
  })
})

test.for(['@|', '@ben |', 'ann@ex|', '`@ben|`', '```\n@Override|', 'https://example.com/@be|'])(
  '%j suggests nobody',
  (marked) => {
    expect(findTypedMention(marked.replace('|', ''), marked.indexOf('|'))).toBeUndefined()
  },
)
