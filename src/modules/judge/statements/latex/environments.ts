import { element, type Html, math } from '../html.ts'
import { after, formula } from './commands.ts'
import { type Context, each, type Handler } from './context.ts'
import { expandMath } from './macros.ts'
import { type Piece, splitAt, toBlocks, toContent } from './pieces.ts'
import { rawArgument, rawMath, rawOption, rawUntil, take } from './scanner.ts'
import { table } from './table.ts'

/** What each environment does, by its name. One that is not here leaves its body as text. */
export const ENVIRONMENTS: ReadonlyMap<string, Handler> = new Map<string, Handler>([
  ...['Input', 'Output', 'Interaction'].map((name): [string, Handler] => [
    name,
    ({ body }) => [element('h2', [name]), ...toBlocks(body())],
  ]),
  ...each('itemize compactitem description', after('o', list('ul'))),
  ...each('enumerate compactenum', after('o', list('ol'))),
  ...each<Handler>('quote quotation verse', ({ body }) => [element('blockquote', toBlocks(body()))]),
  ['center', ({ body }) => [element('div', toBlocks(body()), { class: 'center' })]],
  ...each(
    'minipage subfigure multicols',
    after('ooom', ({ body }) => toBlocks(body())),
  ),
  ...each('figure figure*', after('o', float('figure'))),
  ...each('table table*', after('o', float('table'))),
  ['wrapfigure', after('omom', float('figure', 'illustration'))],
  ...each('tabular longtable', after('o', tabular)),
  ...each('tabularx tabular*', after('mo', tabular)),
  ...['verbatim', 'verbatim*', 'Verbatim', 'lstlisting', 'minted'].map(named(verbatim)),
  ...['tikzpicture', 'pspicture', 'picture'].map(named(drawing)),
  ['comment', ({ scanner }) => (rawUntil(scanner, '\\end{comment}') ? [' '] : [])],

  ['math', formula('\\end{math}', false)],
  ...['displaymath', 'equation', 'equation*'].map(named((name) => formula(`\\end{${name}}`, true))),
  ...['align', 'align*', 'flalign', 'flalign*'].map(named(aligned('aligned'))),
  ...['alignat', 'alignat*'].map(named(aligned('alignedat'))),
  ...['gather', 'gather*', 'multline', 'multline*'].map(named(aligned('gathered'))),
  ...['eqnarray', 'eqnarray*'].map(named(aligned('array', '{rcl}'))),
])

function named(makeHandler: (name: string) => Handler): (name: string) => [string, Handler] {
  return (name) => [name, makeHandler(name)]
}

function list(tag: 'ul' | 'ol'): Handler {
  return ({ body }) => {
    const [before, ...runs] = splitAt(body(), 'item')
    const items = runs.map(({ mark, pieces }) => ({ label: mark?.mark === 'item' ? mark.label : undefined, pieces }))
    const node = items.every(({ label }) => label)
      ? element(
          'dl',
          items.flatMap(({ label, pieces }) => [element('dt', label), element('dd', toContent(pieces))]),
        )
      : element(
          tag,
          items.map(({ label, pieces }) => element('li', toContent(label ? [...label, ' ', ...pieces] : pieces))),
        )
    return [...toBlocks(before?.pieces ?? []), node]
  }
}

function float(kind: 'figure' | 'table', className?: 'illustration'): Handler {
  return ({ document, body }) => {
    document.float = kind
    return [element('figure', toBlocks(body()), { class: className })]
  }
}

function tabular({ scanner, body }: Context): Piece[] {
  return [table(rawArgument(scanner), body())]
}

function verbatim(name: string): Handler {
  return ({ scanner }) => {
    if (!name.startsWith('verbatim') && scanner.source[scanner.at] === '[') rawOption(scanner)
    if (name === 'minted') rawArgument(scanner)
    take(scanner, /[ \t]*\n/y)
    return [element('pre', [element('code', [rawUntil(scanner, `\\end{${name}}`).trimEnd()])])]
  }
}

/** Drawing commands mean nothing as text, so the reader is only told that a picture is missing. */
function drawing(name: string): Handler {
  return ({ scanner }): Html[] => {
    rawUntil(scanner, `\\end{${name}}`)
    return [element('span', [name], { class: 'missing-image' })]
  }
}

function aligned(inner: string, columns = ''): (name: string) => Handler {
  return (name) =>
    ({ document, scanner }) => {
      const tex = expandMath(document.macros, rawMath(scanner, `\\end{${name}}`))
      return [math(`\\begin{${inner}}${columns}${tex}\\end{${inner}}`, true)]
    }
}
