import { element, type Html, isBlock, type Tag } from '../html.ts'

/** What only the enclosing group or environment can give a meaning. */
export type Mark =
  | { mark: 'paragraph' | 'line' | 'cell' }
  | { mark: 'item'; label: Html[] | undefined }
  | { mark: 'style'; tag: Tag | null }
  | { mark: 'span'; columns?: number; rows?: number; alignment?: string }

export type Piece = Html | Mark

export function isMark(piece: Piece): piece is Mark {
  return typeof piece !== 'string' && 'mark' in piece
}

/** Applies declarations such as `\bf` to the text after them, up to the end of the pieces or of a table cell. */
export function applyStyles(pieces: Piece[]): Piece[] {
  const result: Piece[] = []
  const tags = new Set<Tag>()
  let target: Piece[] | undefined
  for (const piece of pieces) {
    if (!isMark(piece) && !isBlock(piece)) {
      target ??= [...tags].reduce<Piece[]>((parent, tag) => {
        const wrapper = element(tag)
        parent.push(wrapper)
        return wrapper.children
      }, result)
      target.push(piece)
      continue
    }
    target = undefined
    if (!isMark(piece) || piece.mark !== 'style') result.push(piece)
    else if (piece.tag) tags.add(piece.tag)
    else tags.clear()
  }
  return result
}

/** The runs between marks of one kind. The first run has no mark before it. */
export function splitAt(pieces: Piece[], kind: Mark['mark']): { mark?: Mark; pieces: Piece[] }[] {
  const runs: { mark?: Mark; pieces: Piece[] }[] = [{ pieces: [] }]
  for (const piece of pieces) {
    if (isMark(piece) && piece.mark === kind) runs.push({ mark: piece, pieces: [] })
    else runs.at(-1)?.pieces.push(piece)
  }
  return runs
}

/** Blocks, with the text between them in paragraphs. */
export function toBlocks(pieces: Piece[]): Html[] {
  const blocks: Html[] = []
  let line: Html[] = []
  const endParagraph = (): void => {
    const content = trim(line)
    if (content.length > 0) blocks.push(element('p', content))
    line = []
  }
  for (const piece of applyStyles(pieces)) {
    if (isMark(piece)) {
      if (piece.mark === 'line') line.push(element('br'))
      else if (piece.mark === 'cell') line.push('&')
      else if (piece.mark !== 'span') endParagraph()
    } else if (isBlock(piece)) {
      endParagraph()
      blocks.push(piece)
    } else line.push(piece)
  }
  endParagraph()
  return blocks
}

/** Like `toBlocks`, but a lone paragraph is not wrapped, as suits a cell, a list item or a heading. */
export function toContent(pieces: Piece[]): Html[] {
  const blocks = toBlocks(pieces)
  const [first] = blocks
  return blocks.length === 1 && typeof first === 'object' && first.tag === 'p' ? first.children : blocks
}

function trim(nodes: Html[]): Html[] {
  const isVisible = (node: Html): boolean => (typeof node === 'string' ? node.trim() !== '' : node.tag !== 'br')
  return nodes.slice(Math.max(0, nodes.findIndex(isVisible)), nodes.findLastIndex(isVisible) + 1)
}
