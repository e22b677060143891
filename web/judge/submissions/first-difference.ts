/** From `start` up to `end` in a text. */
export type Span = [start: number, end: number]

/**
 * Where two texts first have different words, in each of them. It only guides the eye: the verdict is the checker's,
 * which may allow another case or a close number. A text that ends first has no span.
 */
export function firstDifference(answer: string, output: string): { answer?: Span; output?: Span } {
  const words = (text: string): RegExpExecArray[] => [...text.matchAll(/[^ \t\n\v\f\r]+/g)]
  const spanOf = (word: RegExpExecArray | undefined): Span | undefined =>
    word && [word.index, word.index + word[0].length]
  const [expected, printed] = [words(answer), words(output)]
  for (let at = 0; at < Math.max(expected.length, printed.length); at++) {
    if (expected[at]?.[0] !== printed[at]?.[0]) return { answer: spanOf(expected[at]), output: spanOf(printed[at]) }
  }
  return {}
}
