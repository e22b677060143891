import type { LanguageSupport } from '@codemirror/language'

/** What the pages know of a language. One that is not listed here still works, as plain text with no template. */
interface LanguageProfile {
  name: string
  template: string
  indent: string
  loadSyntax: () => Promise<LanguageSupport>
}

const loadCpp = async (): Promise<LanguageSupport> => (await import('@codemirror/lang-cpp')).cpp()

/** Someone who has not chosen yet gets the first of these that works. */
const PROFILES = new Map<string, LanguageProfile>(
  Object.entries({
    cpp: {
      name: 'C++',
      template: `#include <iostream>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);

    return 0;
}
`,
      indent: '    ',
      loadSyntax: loadCpp,
    },
    python: {
      name: 'Python 3',
      template: '# n = int(input())\n# a = list(map(int, input().split()))\n\n',
      indent: '    ',
      loadSyntax: async () => (await import('@codemirror/lang-python')).python(),
    },
    javascript: {
      name: 'JavaScript',
      template: "const tokens = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/)\n\n",
      indent: '  ',
      loadSyntax: async () => (await import('@codemirror/lang-javascript')).javascript(),
    },
    c: {
      name: 'C',
      template: '#include <stdio.h>\n\nint main(void) {\n\n    return 0;\n}\n',
      indent: '    ',
      loadSyntax: loadCpp,
    },
  }),
)

export function profileOf(id: string): LanguageProfile | undefined {
  return PROFILES.get(id)
}

export function languageName(id: string): string {
  return PROFILES.get(id)?.name ?? id
}

/** The first of `wishes` that works here, or else a common language that does. */
export function pickLanguage(working: string[], wishes: (string | undefined)[]): string | undefined {
  return [...wishes, ...PROFILES.keys(), ...working].find((id) => id !== undefined && working.includes(id))
}
