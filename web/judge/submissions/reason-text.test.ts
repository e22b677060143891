import i18next from 'i18next'
import { expect, test } from 'vitest'
import { TestReason } from '../../../src/contracts/judge/submissions.ts'
import { en } from '../workspace/locales/en.ts'
import { ja } from '../workspace/locales/ja.ts'
import { reasonText } from './reason-text.ts'

await i18next.init({
  fallbackLng: false,
  resources: { en: { judge: en }, ja: { judge: ja } },
  interpolation: { escapeValue: false },
})

const text = (text) => ({ kind: 'text', text })
const mismatch = (expected, found) => ({ code: 'mismatch', line: 2, expected, found })

test('every code of the contract has a text', () => {
  const codes = TestReason.options.flatMap(({ shape }) => shape.code.options ?? shape.code.value)
  expect(Object.keys(en.reasons).sort()).toEqual(codes.sort())
})

test.for([
  ['ja', { code: 'cpu_limit' }, 'CPU 時間が制限を超えました'],
  ['ja', { code: 'exit_code', exit_code: 1 }, '終了コード 1'],
  ['ja', { code: 'signal', signal: 'SIGSEGV' }, 'SIGSEGV で終了しました'],
  ['ja', mismatch(text('3'), { kind: 'end' }), '2 行目: 正しくは "3"、実際は 出力の終わり'],
  ['en', mismatch({ kind: 'line_break' }, text('\r')), 'Line 2: expected a line break, found "\\r"'],
  [
    'en',
    mismatch(text('{{found}}<found>'), text('$&$t(name)')),
    'Line 2: expected "{{found}}<found>", found "$&$t(name)"',
  ],
  ['ja', { code: 'unheard_of' }, undefined],
  ['ja', mismatch(text('3'), { kind: 'unheard_of' }), undefined],
])('in %s, %j reads %j', async ([language, reason, words]) => {
  await i18next.changeLanguage(language)
  expect(reasonText(reason)).toBe(words)
})
