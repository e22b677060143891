import { ensureSyntaxTree } from '@codemirror/language'
import { EditorState } from '@codemirror/state'
import { classHighlighter, highlightTree } from '@lezer/highlight'
import { expect, test } from 'vitest'
import { LANGUAGES, languageOfFile as onServer } from '../../src/modules/judge/languages/index.ts'
import { languageOfFile, pickLanguage, profileOf } from './languages.ts'

const IDS = ['c', 'cpp', 'python', 'java', 'javascript', 'typescript', 'go', 'rust', 'kotlin', 'pascal']

test.for(IDS)("the keywords of %s's template are highlighted", async (id) => {
  const { template, loadSyntax } = profileOf(id)
  const state = EditorState.create({ doc: template, extensions: await loadSyntax() })
  const classes = []
  highlightTree(ensureSyntaxTree(state, template.length, 60_000), classHighlighter, (_from, _to, name) =>
    classes.push(name),
  )
  expect(classes).toContain('tok-keyword')
})

test("a file's language is the one that the server would give it", () => {
  const names = LANGUAGES.flatMap(({ extensions }) =>
    extensions.flatMap((each) => [`a.b${each}`, `A${each.toUpperCase()}`]),
  )
  for (const name of [...names, 'notes.txt', 'c']) expect(languageOfFile(name), name).toBe(onServer(name, LANGUAGES))
})

test.for([
  ['typescript javascript', '', { here: 'cpp' }, 'javascript'],
  ['cpp go', '', { usual: 'go' }, 'go'],
  ['go', 'cpp', { usual: 'cpp' }, 'go'],
  ['go', 'cpp', { here: 'cpp' }, 'cpp'],
  ['', 'go python', {}, 'python'],
  ['ruby', '', {}, 'ruby'],
])('where [%s] work and [%s] wait, %j gives %s', ([working, waiting, wishes, picked]) => {
  const list = (ids) => (ids.match(/\w+/g) ?? []).map((id) => ({ id }))
  expect(pickLanguage({ items: list(working), waiting: list(waiting) }, wishes)).toBe(picked)
})
