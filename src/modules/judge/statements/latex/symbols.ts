function table(pairs: string): [string, string][] {
  return pairs
    .trim()
    .split(/\s+/)
    .map((pair) => [pair.slice(0, pair.indexOf(':')), pair.slice(pair.indexOf(':') + 1)])
}

/** Commands that stand for text. */
export const SYMBOLS: ReadonlyMap<string, string> = new Map([
  ...table(`
    ldots:… dots:… textellipsis:… textendash:– textemdash:— textbackslash:\\ textasciitilde:~ textasciicircum:^
    textunderscore:_ textbar:| textless:< textgreater:> textbraceleft:{ textbraceright:} textdollar:$ slash:/
    textquotesingle:' textquotedbl:" textquoteleft:‘ textquoteright:’ textquotedblleft:“ textquotedblright:” lq:‘ rq:’
    guillemotleft:« guillemotright:» textbullet:• textperiodcentered:· textdegree:° degree:° texttimes:× textpm:±
    textmu:µ textvisiblespace:␣ checkmark:✓ copyright:© textcopyright:© textregistered:® texttrademark:™ S:§ P:¶ dag:†
    pounds:£ textsterling:£ euro:€ texteuro:€ EUR:€ textyen:¥ textcent:¢ LaTeX:LaTeX TeX:TeX
    aa:å AA:Å ae:æ AE:Æ oe:œ OE:Œ o:ø O:Ø ss:ß l:ł L:Ł i:ı j:ȷ th:þ TH:Þ dh:ð DH:Ð dj:đ DJ:Đ`),
  ...[' ', '\n', '\t', 'space', 'hfill', 'xspace'].map((name): [string, string] => [name, ' ']),
  ...['-', '/', '@', '!'].map((name): [string, string] => [name, '']),
  ...[',', ';', ':', 'thinspace'].map((name): [string, string] => [name, '\u202f']),
  ['enspace', '\u2002'],
  ['quad', '\u2003'],
  ['qquad', '\u2003\u2003'],
])

/** The combining character that each accent command adds. */
export const ACCENTS: ReadonlyMap<string, string> = new Map(
  table(`\`:\u0300 ':\u0301 ^:\u0302 ~:\u0303 =:\u0304 u:\u0306 .:\u0307 ":\u0308 r:\u030a H:\u030b v:\u030c
    d:\u0323 c:\u0327 k:\u0328 b:\u0331`),
)

/** What TeX's text fonts make of punctuation. Typewriter fonts leave it alone. */
export const LIGATURES: ReadonlyMap<string, string> = new Map(table("---:— --:– ``:“ '':” `:‘ ':’ <<:« >>:»"))
