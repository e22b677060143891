/** As much of a language as it takes to tell its words from its comments and texts. */
export interface Syntax {
  /** Sources are compared within one family. */
  family: string
  /** Sticky. Its groups are `skipped`, `text`, `number` and `word`; any other match is a sign. */
  pattern: RegExp
  /** Words that cannot be renamed. */
  keywords: Set<string>
  types: Set<string>
  /** What can be added or left out with little effect. */
  noise: Set<string>
  nestsComments?: boolean
  ignoresCase?: boolean
}

// Whatever opens also matches without its end, so that no source is scanned twice.
const SLASH_COMMENTS = [/\/\/.*/, /\/\*[\s\S]*?(?:\*\/|$)/]
const NESTING_COMMENTS = [/\/\/.*/, /\/\*/]
const DOUBLE_QUOTED = /"(?:[^"\\\n]|\\[\s\S])*"?/
const SINGLE_QUOTED = /'(?:[^'\\\n]|\\[\s\S])*'?/
const TRIPLE_QUOTED = /"""[\s\S]*?(?:"""|$)/
const PYTHON_LONG = /(?:"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$))/
const NUMBER = /\d(?:[\w]|['.](?=\d))*/
const WORD = /[\p{L}_$][\p{L}\p{N}\p{M}_$]*/u
const SIGN = /\+\+|--|&&|\|\||<<|->|=>|::|[=!]==|[-+*/%&|^<>=!:]=|\S/

function patternOf(skipped: RegExp[], texts: RegExp[]): RegExp {
  const any = (patterns: RegExp[]): string => patterns.map(({ source }) => source).join('|')
  const groups = Object.entries({ skipped: [/\s+/, ...skipped], text: texts, number: [NUMBER], word: [WORD] })
  return new RegExp([...groups.map(([name, patterns]) => `(?<${name}>${any(patterns)})`), SIGN.source].join('|'), 'uy')
}

const words = (list: string): Set<string> => new Set(list.split(' '))
const keywords = (own: string): Set<string> => words(`if else for while break continue return ${own}`)
const noise = (own: string): Set<string> => words(`; { } ${own}`)

const C: Syntax = {
  family: 'c',
  pattern: patternOf(
    [...SLASH_COMMENTS, /#[ \t]*(?:include|pragma).*/, /using\s+namespace\s+\w+/, /std\s*::/],
    [/R"\([\s\S]*?(?:\)"|$)/, DOUBLE_QUOTED, SINGLE_QUOTED],
  ),
  keywords: keywords(
    'do switch case default goto struct class enum union typedef using template typename operator new delete this ' +
      'sizeof try catch throw true false define',
  ),
  types: words('void bool char short int long signed unsigned float double auto size_t int32_t int64_t uint64_t'),
  noise: noise('const constexpr static inline register volatile'),
}

const JAVA: Syntax = {
  family: 'java',
  pattern: patternOf(
    [...SLASH_COMMENTS, /(?:import|package)\s[\w\s.*]*/],
    [TRIPLE_QUOTED, DOUBLE_QUOTED, SINGLE_QUOTED],
  ),
  keywords: keywords(
    'do switch case default class interface enum extends implements new this super instanceof try catch finally ' +
      'throw throws true false null',
  ),
  types: words('void boolean byte char short int long float double var Integer Long Double'),
  noise: noise('public private protected static final'),
}

const KOTLIN: Syntax = {
  family: 'kotlin',
  pattern: patternOf(
    [...NESTING_COMMENTS, /(?:import|package)\s+[\w.*]*/],
    [TRIPLE_QUOTED, DOUBLE_QUOTED, SINGLE_QUOTED],
  ),
  keywords: keywords('do when fun class object in is as until downTo this try catch finally throw true false null'),
  types: words('Unit Boolean Byte Char Short Int Long Float Double'),
  noise: noise('val var const public private internal inline'),
  nestsComments: true,
}

const SCRIPT: Syntax = {
  family: 'javascript',
  pattern: patternOf(
    [...SLASH_COMMENTS, /:\s*(?:number|string|boolean|bigint|void|any)\b(?:\[\])*/],
    [/`(?:[^`\\]|\\[\s\S])*`?/, DOUBLE_QUOTED, SINGLE_QUOTED],
  ),
  keywords: keywords(
    'do switch case default function class extends new this of in typeof instanceof async await yield try catch ' +
      'finally throw true false null undefined',
  ),
  types: new Set(),
  noise: noise('const let var export readonly'),
}

const GO: Syntax = {
  family: 'go',
  pattern: patternOf([...SLASH_COMMENTS, /import\s*\([^)]*\)?/], [/`[^`]*`?/, DOUBLE_QUOTED, SINGLE_QUOTED]),
  keywords: keywords('switch case default func type struct interface map chan range go defer select true false nil'),
  types: words('bool byte rune int int32 int64 uint uint32 uint64 float32 float64'),
  noise: noise('var const'),
}

const RUST: Syntax = {
  family: 'rust',
  pattern: patternOf(
    [...NESTING_COMMENTS, /use\s[\w\s:{},*]*/, /#!?\[[^\]\n]*\]?/],
    // A lone quote begins a lifetime.
    [/r#+"[\s\S]*?(?:"#+|$)/, /b?"(?:[^"\\]|\\[\s\S])*"?/, /b?'(?:[^'\\\n]|\\.[^'\n]{0,8})'/],
  ),
  keywords: keywords('loop match fn let struct enum impl trait in as self move where true false'),
  types: words('bool char i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64'),
  noise: noise('mut pub'),
  nestsComments: true,
}

const PYTHON: Syntax = {
  family: 'python',
  pattern: patternOf(
    // A long text that stands alone on its lines serves as a comment.
    [/#.*/, new RegExp(`(?=["'])(?<=(?:^|\\n)[ \\t]*)${PYTHON_LONG.source}`), /(?:from\s+[\w.]+\s+)?import\s[\w.,* ]*/],
    [PYTHON_LONG, DOUBLE_QUOTED, SINGLE_QUOTED].map(({ source }) => new RegExp(`[rbfuRBFU]{0,2}${source}`)),
  ),
  keywords: keywords(
    'elif def class lambda in is not and or with as yield global nonlocal del try except finally raise True False None',
  ),
  types: new Set(),
  noise: words('; \\ pass'),
}

const PASCAL: Syntax = {
  family: 'pascal',
  pattern: patternOf([/\/\/.*/, /\{[^}]*\}?/, /\(\*[\s\S]*?(?:\*\)|$)/], [/'(?:[^'\n]|'')*'?/]),
  keywords: keywords(
    'then do to downto repeat until case of function procedure var const type array record and or not xor div mod ' +
      'shl shr in true false nil',
  ),
  types: words('boolean byte char word shortint smallint integer longint cardinal int64 qword real double extended'),
  noise: words('; begin end'),
  ignoresCase: true,
}

const SYNTAXES = new Map(
  Object.entries({
    ...{ c: C, cpp: C, java: JAVA, kotlin: KOTLIN, javascript: SCRIPT, typescript: SCRIPT },
    ...{ go: GO, rust: RUST, python: PYTHON, pascal: PASCAL },
  }),
)

/** A language that the operator added is read like C, and compared only with itself. */
export function syntaxOf(language: string): Syntax {
  return SYNTAXES.get(language) ?? { ...C, family: `other:${language}` }
}
