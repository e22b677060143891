import type { StreamParser } from '@codemirror/language'
import type { Extension } from '@codemirror/state'

/** What the pages know of a language. One that is not listed here still works, as plain text with no template. */
interface LanguageProfile {
  name: string
  template: string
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
    java: {
      name: 'Java',
      template: `import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);

    }
}
`,
      indent: '    ',
      loadSyntax: async () => (await import('@codemirror/lang-java')).java(),
    },
    typescript: {
      name: 'TypeScript',
      template:
        "import { readFileSync } from 'fs'\n\nconst tokens: string[] = readFileSync(0, 'utf8').trim().split(/\\s+/)\n\n",
      indent: '  ',
      loadSyntax: async () => (await import('@codemirror/lang-javascript')).javascript({ typescript: true }),
    },
    go: {
      name: 'Go',
      template: `package main

import (
\t"bufio"
\t"fmt"
\t"os"
)

func main() {
\tin := bufio.NewReader(os.Stdin)
\tvar n int
\tfmt.Fscan(in, &n)

}
`,
      indent: '\t',
      loadSyntax: async () => (await import('@codemirror/lang-go')).go(),
    },
    rust: {
      name: 'Rust',
      template: `use std::io::Read;

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let mut tokens = input.split_whitespace();

}
`,
      indent: '    ',
      loadSyntax: async () => (await import('@codemirror/lang-rust')).rust(),
    },
    kotlin: {
      name: 'Kotlin',
      template:
        'fun main() {\n    val tokens = java.util.StringTokenizer(System.`in`.bufferedReader().readText())\n\n}\n',
      indent: '    ',
      loadSyntax: async () => fromMode((await import('@codemirror/legacy-modes/mode/clike')).kotlin),
    },
    pascal: {
      name: 'Pascal',
      template: 'var\n  n: longint;\nbegin\n  readln(n);\n\nend.\n',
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

/** The first of `wishes` that works here, or else a common language that does. */
export function pickLanguage(working: string[], wishes: (string | undefined)[]): string | undefined {
  return [...wishes, ...PROFILES.keys(), ...working].find((id) => id !== undefined && working.includes(id))
}
