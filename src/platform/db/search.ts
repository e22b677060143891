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

/** True where a folded column contains the text. `%` and `_` in it are plain characters. */
export function contains(column: string, text: string): Expression<SqlBool> {
  const pattern = `%${foldForSearch(text).replace(/[!%_]/g, '!$&')}%`
  return sql<SqlBool>`${sql.ref(column)} like ${pattern} escape '!'`
}
