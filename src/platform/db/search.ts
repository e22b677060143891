import { type Expression, type SqlBool, sql } from 'kysely'

const KATAKANA_OFFSET = 0x60

/**
 * Folds case, width and kana, so that `ＡＢＣ` finds `abc` and `ｿｰﾄ` finds `そーと`. Engines fold differently, so searched
 * columns are stored folded.
 */
export function foldForSearch(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[ァ-ヶヽヾ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - KATAKANA_OFFSET))
}

/**
 * True where a folded column contains the text, which is not empty. Not LIKE: SQLite's needs over a millisecond a row
 * where both repeat one letter, and it blocks the event loop meanwhile.
 */
export function contains(column: string, text: string): Expression<SqlBool> {
  return sql<SqlBool>`replace(${sql.ref(column)}, ${foldForSearch(text)}, '') <> ${sql.ref(column)}`
}
