import { type Expression, type SqlBool, sql } from 'kysely'

/** Folds case and width, so that `ＡＢＣ` finds `abc`. Engines fold differently, so searched columns are stored folded. */
export function foldForSearch(text: string): string {
  return text.normalize('NFKC').toLowerCase()
}

/** True where a folded column contains the text. `%` and `_` in it are plain characters. */
export function contains(column: string, text: string): Expression<SqlBool> {
  const pattern = `%${foldForSearch(text).replace(/[!%_]/g, '!$&')}%`
  return sql<SqlBool>`${sql.ref(column)} like ${pattern} escape '!'`
}
