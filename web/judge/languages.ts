import type { StreamParser } from '@codemirror/language'
import type { Extension } from '@codemirror/state'
import { INTERACTIVE_SCRIPT, TEMPLATES } from '../../src/contracts/judge/starter-code.ts'

/** What the pages know of a language. One that is not listed here still works, as plain text with no template. */
interface LanguageProfile {
  name: string
  extensions: string[]
  template: string
  /** Where the usual one cannot talk to an interactor. */
  interactiveTemplate?: string
  indent: string
  loadSyntax: () => Promise<Extension>
}

const loadCpp = async (): Promise<Extension> => (await import('@codemirror/lang-cpp')).cpp()

async function fromMode(mode: StreamParser<unknown>): Promise<Extension> {
  return (await import('@codemirror/language')).StreamLanguage.define(mode)
}

/** Someone who has not chosen yet gets the first of these that works. */
const PROFILES = new Map<string, LanguageProfile>(
  Object.entries({
    cpp: {
      name: 'C++',
      extensions: ['.cpp', '.cc', '.cxx', '.c++', '.C'],
      template: TEMPLATES.cpp,
      indent: '    ',
      loadSyntax: loadCpp,
    },
    python: {
      name: 'Python 3',
      extensions: ['.py', '.py3'],
      template: TEMPLATES.python,
      indent: '    ',
      loadSyntax: async () => (await import('@codemirror/lang-python')).python(),
    },
    javascript: {
      name: 'JavaScript',
      extensions: ['.js', '.mjs', '.cjs'],
      template: TEMPLATES.javascript,
      interactiveTemplate: INTERACTIVE_SCRIPT,
      indent: '  ',
      loadSyntax: async () => (await import('@codemirror/lang-javascript')).javascript(),
    },
    c: {
      name: 'C',
      extensions: ['.c'],
      template: TEMPLATES.c,
      indent: '    ',
      loadSyntax: loadCpp,
    },
    java: {
      name: 'Java',
      extensions: ['.java'],
      template: TEMPLATES.java,
      indent: '    ',
      loadSyntax: async () => (await import('@codemirror/lang-java')).java(),
    },
    typescript: {
      name: 'TypeScript',
      extensions: ['.ts', '.mts', '.cts'],
      template: TEMPLATES.typescript,
      interactiveTemplate: INTERACTIVE_SCRIPT,
      indent: '  ',
      loadSyntax: async () => (await import('@codemirror/lang-javascript')).javascript({ typescript: true }),
    },
    go: {
      name: 'Go',
      extensions: ['.go'],
      template: TEMPLATES.go,
      indent: '\t',
      loadSyntax: async () => (await import('@codemirror/lang-go')).go(),
    },
    rust: {
      name: 'Rust',
      extensions: ['.rs'],
      template: TEMPLATES.rust,
      indent: '    ',
      loadSyntax: async () => (await import('@codemirror/lang-rust')).rust(),
    },
    kotlin: {
      name: 'Kotlin',
      extensions: ['.kt'],
      template: TEMPLATES.kotlin,
      indent: '    ',
      loadSyntax: async () => fromMode((await import('@codemirror/legacy-modes/mode/clike')).kotlin),
    },
    pascal: {
      name: 'Pascal',
      extensions: ['.pas', '.pp', '.dpr'],
      template: TEMPLATES.pascal,
      indent: '  ',
      loadSyntax: async () => fromMode((await import('@codemirror/legacy-modes/mode/pascal')).pascal),
    },
  }),
)

export function profileOf(id: string): LanguageProfile | undefined {
  return PROFILES.get(id)
}

export function languageName(id: string): string {
  return PROFILES.get(id)?.name ?? id
}

/**
 * One that works, unless none does. Only the language of this problem's draft is kept while it waits for a worker, so
 * that a restart does not take the code out of the editor.
 */
export function pickLanguage(
  { items, waiting }: Record<'items' | 'waiting', { id: string }[]>,
  { here, usual }: Partial<Record<'here' | 'usual', string>>,
): string | undefined {
  if ([...items, ...waiting].some(({ id }) => id === here)) return here
  const ids = (items.length > 0 ? items : waiting).map(({ id }) => id)
  return [usual, ...PROFILES.keys(), ...ids].find((id) => id !== undefined && ids.includes(id))
}

/** `.C` is C++, so the case counts before it is ignored. */
export function languageOfFile(fileName: string): string | undefined {
  const extension = /\.[^.]*$/.exec(fileName)?.[0] ?? ''
  const withExtension = (wanted: string): string | undefined =>
    [...PROFILES].find(([, { extensions }]) => extensions.includes(wanted))?.[0]
  return withExtension(extension) ?? withExtension(extension.toLowerCase())
}
