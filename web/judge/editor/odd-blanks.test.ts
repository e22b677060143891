import { ensureSyntaxTree } from '@codemirror/language'
import { EditorState } from '@codemirror/state'
import { expect, test } from 'vitest'
import { profileOf } from '../languages.ts'
import { findOddBlanks } from './odd-blanks.ts'

function parsed(state) {
  ensureSyntaxTree(state, state.doc.length, 60_000)
  return state.update().state
}

test.for([
  ['c', 'int main() {\n_puts("a_b"); // c_d\n}'],
  ['cpp', 'int main() {\n_puts(R"(a_b)"); /* c_d */\n}'],
  ['python', 'if 1:\n_print(f"a_b")  # c_d'],
  ['java', 'class A { void f() {\n_g("a_b"); // c_d\n} }'],
  ['javascript', '{\n_f(`a_b`) // c_d\n}'],
  ['typescript', "{\n_f('a_b') // c_d\n}"],
  ['go', 'func main() {\n_f("a_b") // c_d\n}'],
  ['rust', 'fn main() {\n_println!("a_b"); // c_d\n}'],
  ['kotlin', 'fun main() {\n_println("a_b") // c_d\n}'],
  ['pascal', "begin\n_writeln('a_b'); (* c_d *)\nend."],
])('in %s, the code is mended first, then a string, and never a comment', async ([id, source]) => {
  let state = parsed(
    EditorState.create({ doc: source.replaceAll('_', '\u3000'), extensions: await profileOf(id).loadSyntax() }),
  )
  for (const place of ['code', 'string']) {
    const found = findOddBlanks(state)
    expect(found).toMatchObject({ place, count: 1, firstLine: 2 })
    state = parsed(state.update({ changes: found.fix }).state)
  }
  expect(findOddBlanks(state)).toBeUndefined()
  expect(state.doc.toString()).toBe(source.replace('_', ' ').replace('_', ' ').replace('_', '\u3000'))
})

test('a look-alike becomes a space, and an invisible character is removed', () => {
  const state = EditorState.create({ doc: '\ufeffint\u00a0a\u200b =\u20031;' })
  expect(state.update({ changes: findOddBlanks(state).fix }).newDoc.toString()).toBe('int a = 1;')
})
