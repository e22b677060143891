import { type Attributes, type Element, element, type Html, isBlock, math, type Tag, textOf } from '../html.ts'
import { image, link } from '../references.ts'
import { type Context, each, type Handler } from './context.ts'
import { defineCommand, defineOperator, defineTexMacro, expandMath } from './macros.ts'
import { applyStyles, type Piece, toBlocks, toContent } from './pieces.ts'
import { rawArgument, rawMath, rawOption, rawUntil, skipArguments, take, takeText, takeToken } from './scanner.ts'

const MAX_SPAN = 50

/** What each command does, by its name. One that is not here vanishes and leaves its arguments as text. */
export const COMMANDS: ReadonlyMap<string, Handler> = new Map<string, Handler>([
  ['problemname', problemName],
  ...each('section chapter', heading('h2')),
  ...each('subsection subsubsection', heading('h3')),
  ['paragraph', (context) => [{ mark: 'paragraph' }, ...starred(styled('strong'))(context), ' ']],
  ...each<Handler>('par bigskip medskip smallskip newpage clearpage', () => [{ mark: 'paragraph' }]),
  ...each('\\ tabularnewline', lineEnd),
  ...each<Handler>('newline linebreak', () => [element('br')]),
  ['item', item],

  ['textbf', styled('strong')],
  ...each('emph textit textsl', styled('em')),
  ...each('texttt t', styled('code')),
  ...each('underline uline', styled('u')),
  ...each('sout st', styled('s')),
  ['textsuperscript', styled('sup')],
  ['textsubscript', styled('sub')],
  ...each('bf bfseries', declaration('strong')),
  ...each('it em sl itshape slshape', declaration('em')),
  ...each('tt ttfamily', declaration('code')),
  ...each('tiny scriptsize footnotesize', declaration('small')),
  ...each('rm normalfont normalsize', declaration(null)),
  ['enquote', ({ argument }) => ['“', ...argument(), '”']],
  ...each('verb lstinline', verbatim),
  ['char', characterByCode],

  ['(', formula('\\)', false)],
  ['[', formula('\\]', true)],
  ['ensuremath', ({ document, scanner }) => [math(expandMath(document.macros, rawArgument(scanner)), false)]],

  ['url', url],
  [
    'href',
    ({ scanner, argument, document }) => [
      link(address(rawArgument(scanner)), toContent(argument()), document.assetUrl),
    ],
  ],
  ['includegraphics', starred(graphics)],
  ['illustration', illustration],
  ['caption', starred(caption)],
  ['captionof', (context) => after('m', caption)(context)],
  ['centerline', ({ argument }) => [element('div', toBlocks(argument()), { class: 'center' })]],
  ['epigraph', ({ argument }) => [element('blockquote', [...toBlocks(argument()), ...toBlocks(argument())])]],
  ['footnote', after('o', footnote)],
  ['label', label],
  ...each('ref eqref autoref cref', reference),
  ['multicolumn', multicolumn],
  ['multirow', after('o', multirow)],

  ...each('newcommand renewcommand providecommand', definition(defineCommand)),
  ...each('def gdef', definition(defineTexMacro)),
  ['DeclareMathOperator', definition(defineOperator)],
  ['iffalse', ({ scanner }) => nothing(take(scanner, /.*?(?:\\(?:fi|else)(?![a-zA-Z])|$)/sy))],
  ['makeatletter', ({ scanner }) => nothing(rawUntil(scanner, '\\makeatother'))],
  ...each<Handler>('vskip hskip kern', ({ scanner }) => nothing(take(scanner, /[-\d.]+ ?[a-z]{2}/y))),

  // Layout and set-up: these arguments are not text.
  ...each('vspace hspace phantom vphantom hphantom cline pagestyle thispagestyle graphicspath', skipped('m')),
  ...each('lstset tikzset usetikzlibrary hyphenation selectlanguage index scalebox', skipped('m')),
  ...each('usepackage documentclass color textcolor colorbox cellcolor rowcolor captionsetup', skipped('om')),
  ...each('parbox rotatebox cmidrule', skipped('om')),
  ...each('setlength addtolength setcounter addtocounter resizebox fontsize', skipped('mm')),
  ...each('pagebreak nopagebreak toprule midrule bottomrule', skipped('o')),
  ...each('makebox framebox', skipped('oo')),
  ...each('newenvironment renewenvironment', skipped('moomm')),
  ['raisebox', skipped('moo')],
  ['rule', skipped('omm')],
  ['definecolor', skipped('mmm')],
])

export function formula(closer: string, isDisplay: boolean): Handler {
  return ({ document, scanner }) => [math(expandMath(document.macros, rawMath(scanner, closer)), isDisplay)]
}

/** Skips arguments of the given shape first. */
export function after(shape: string, handler: Handler): Handler {
  return (context) => {
    skipArguments(context.scanner, shape)
    return handler(context)
  }
}

function starred(handler: Handler): Handler {
  return (context) => {
    takeText(context.scanner, '*')
    return handler(context)
  }
}

function nothing(_skipped: unknown): Piece[] {
  return []
}

function skipped(shape: string): Handler {
  return starred(after(shape, () => []))
}

function definition(define: typeof defineCommand): Handler {
  return ({ document, scanner }) => nothing(define(document.macros, scanner))
}

function heading(tag: Tag): Handler {
  return starred(after('o', ({ argument }) => [element(tag, toContent(argument()))]))
}

function styled(tag: Tag): Handler {
  return ({ argument }) => applyStyles([{ mark: 'style', tag }, ...argument()])
}

function declaration(tag: Tag | null): Handler {
  return () => [{ mark: 'style', tag }]
}

function problemName({ document, scanner, argument }: Context): Piece[] {
  if (scanner.source[scanner.at] === '{') document.title = textOf(toContent(argument()))
  return []
}

function lineEnd({ scanner }: Context): Piece[] {
  take(scanner, /\*?(?:\[[^\]\n]{1,30}\])?/y)
  return [{ mark: 'line' }]
}

function item({ scanner, parse }: Context): Piece[] {
  const option = rawOption(scanner)
  return [{ mark: 'item', label: option === undefined ? undefined : toContent(parse(option)) }]
}

function verbatim({ scanner }: Context): Piece[] {
  takeText(scanner, '*')
  const opener = takeToken(scanner)
  return [element('code', [rawUntil(scanner, opener === '{' ? '}' : opener)])]
}

function characterByCode({ scanner }: Context): Piece[] {
  const code = take(scanner, /`\\?.|\d{2,3}/y) ?? ''
  return [/^\d/.test(code) ? String.fromCharCode(Math.max(32, Number(code))) : code.slice(-1)]
}

function address(source: string): string {
  return source.trim().replace(/\\([%#&_~$])/g, '$1')
}

function url({ scanner, document }: Context): Piece[] {
  const target = address(rawArgument(scanner))
  return [link(target, [target], document.assetUrl)]
}

function picture({ scanner, document }: Context, width?: Attributes['width']): Html {
  return image(address(rawArgument(scanner)).replace(/["{}]/g, ''), '', document.assetUrl, width)
}

function graphics(context: Context): Piece[] {
  const fraction = /width\s*=\s*([\d.]*)\s*\\(?:text|line|column)width/.exec(rawOption(context.scanner) ?? '')?.[1]
  const percent = fraction === undefined ? 0 : Math.round(Number(fraction || 1) * 100)
  return [picture(context, percent > 0 && percent <= 100 ? `${percent}%` : undefined)]
}

function illustration(context: Context): Piece[] {
  rawArgument(context.scanner)
  const content = picture(context)
  const text = toContent(context.argument())
  const captions = text.length > 0 ? [element('figcaption', text)] : []
  return [element('figure', [content, ...captions], { class: 'illustration' })]
}

/** Only the number is added: the word before it would have to be in the statement's language. */
function caption({ document, scanner, argument }: Context): Piece[] {
  rawOption(scanner)
  const number = ++document.captions[document.float]
  document.captions.last = number
  const text = toContent(argument())
  return [element('figcaption', text.some(isBlock) ? text : [element('strong', [`${number}.`]), ' ', ...text])]
}

function footnote({ document, argument }: Context): Piece[] {
  return [element('sup', [String(document.footnotes.push(toContent(argument())))])]
}

function label({ document, scanner }: Context): Piece[] {
  document.labels.set(rawArgument(scanner), document.captions.last)
  return []
}

function reference({ document, scanner }: Context): Element[] {
  const node = element('span')
  document.references.push({ label: rawArgument(scanner), content: node.children })
  return [node]
}

function spanCount(source: string): number {
  return Math.min(Math.max(Number.parseInt(source, 10) || 1, 1), MAX_SPAN)
}

function multicolumn({ scanner, argument }: Context): Piece[] {
  return [{ mark: 'span', columns: spanCount(rawArgument(scanner)), alignment: rawArgument(scanner) }, ...argument()]
}

function multirow({ scanner, argument }: Context): Piece[] {
  const rows = spanCount(rawArgument(scanner))
  skipArguments(scanner, 'omo')
  return [{ mark: 'span', rows }, ...argument()]
}
