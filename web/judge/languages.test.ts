import { ensureSyntaxTree } from '@codemirror/language'
import { EditorState } from '@codemirror/state'
import { classHighlighter, highlightTree } from '@lezer/highlight'
import { expect, test } from 'vitest'
import { profileOf } from './languages.ts'

const IDS = ['c', 'cpp', 'java', 'javascript', 'typescript', 'go', 'rust', 'kotlin', 'pascal']

test.for(IDS)("the keywords of %s's template are highlighted", async (id) => {
  const { template, loadSyntax } = profileOf(id)
  const state = EditorState.create({ doc: template, extensions: await loadSyntax() })
  const classes = []
  highlightTree(ensureSyntaxTree(state, template.length, 60_000), classHighlighter, (_from, _to, name) =>
    classes.push(name),
  )
  expect(classes).toContain('tok-keyword')
})
