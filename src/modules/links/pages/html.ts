const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' }

/** Markup that is safe to send. */
export interface Html {
  markup: string
}

type Piece = Html | string | number | false | null | undefined | Piece[]

function toMarkup(piece: Piece): string {
  if (piece === false || piece === null || piece === undefined) return ''
  if (Array.isArray(piece)) return piece.map(toMarkup).join('')
  return typeof piece === 'object' ? piece.markup : String(piece).replace(/[&<>"']/g, (mark) => ESCAPES[mark] ?? '')
}

/** A template in which every text stays text. Quote each attribute. */
export function html(markup: TemplateStringsArray, ...pieces: Piece[]): Html {
  return { markup: markup.map((part, index) => part + toMarkup(pieces[index])).join('') }
}
