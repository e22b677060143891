const NAME = /^[\p{L}\p{Sc}_][\p{L}\p{Sc}\p{N}\p{M}_]*$/u
/** A comment or literal that is not closed runs to the end of its line or of the source, so no text is read twice. */
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""(?:\\[\s\S]|[^\\])*?(?:"""|\\?$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|[\p{L}\p{Sc}\p{N}\p{M}_]+|\S/gu
const TYPE_WORDS = ['class', 'interface', 'enum', 'record']
/** With `.class`, a longer name fits no file system. The compiler then says what is wrong. */
const MAX_NAME_BYTES = 240
const MAX_PACKAGE_TOKENS = 200

interface Outline {
  packageName?: string
  publicType?: string
  /** The types that declare `main`, by their binary names. */
  mains: string[]
  firstType?: string
}

/**
 * The file that javac wants the source in, and the class to start. Of several with a `main`, the public one comes
 * first, then `Main`. Both names consist of identifiers, so neither can be a path or an option.
 */
export function inspectJava(source: string): { sourceName: string; entry: string } {
  const { packageName, publicType, mains, firstType } = outline(source)
  const fileType = publicType ?? 'Main'
  const main = [fileType, 'Main'].find((name) => mains.includes(name)) ?? mains[0] ?? publicType ?? firstType ?? 'Main'
  return { sourceName: `${fileType}.java`, entry: packageName ? `${packageName}.${main}` : main }
}

function outline(source: string): Outline {
  const tokens = (source.match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token))
  const found: Outline = { mains: [] }
  // For each open brace, the type whose body it begins, if that is a member or at the top.
  const scopes: (string | undefined)[] = []
  let declared: string | undefined
  let isPublic = false
  for (const [index, token] of tokens.entries()) {
    const next = tokens[index + 1] ?? ''
    const owner = scopes.at(-1)
    const isTop = scopes.length === 0
    if (token === '{') {
      scopes.push(declared)
      declared = undefined
    } else if (token === '}') scopes.pop()
    else if (token === 'public' && isTop) isPublic = true
    else if (token === 'package' && isTop) found.packageName ??= packageAt(tokens, index + 1)
    else if (token === 'void' && next === 'main') {
      // A `main` outside any class makes the file a class of its own, as from Java 25.
      if (isTop) return { mains: [] }
      if (owner && takesArguments(tokens, index + 2)) found.mains.push(owner)
    } else if (TYPE_WORDS.includes(token) && tokens[index - 1] !== '.' && (isTop || owner)) {
      const name = isTop ? next : `${owner}$${next}`
      if (!NAME.test(next) || Buffer.byteLength(name) > MAX_NAME_BYTES) continue
      declared = name
      found.firstType ??= name
      if (isTop && isPublic) found.publicType ??= name
    }
  }
  return found
}

/** False for a method such as `main(int n)` or a plain `main()`, which only shares the name. */
function takesArguments(tokens: string[], open: number): boolean {
  return /^\((final)?(java\.lang\.)?String(\[\]|\.\.\.|[^,)]+\[\])/.test(tokens.slice(open, open + 12).join(''))
}

function packageAt(tokens: string[], start: number): string {
  const [name = ''] = tokens
    .slice(start, start + MAX_PACKAGE_TOKENS)
    .join('')
    .split(';')
  return name.split('.').every((part) => NAME.test(part)) ? name : ''
}
