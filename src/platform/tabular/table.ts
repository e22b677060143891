import { invalidFields, type Refusal } from '../../contracts/errors.ts'

export interface TableRow {
  /** As a spreadsheet shows it, from 1. In JSON, the item's place in its list. */
  number: number
  cells: string[]
}

export function unreadable(code: string, message: string, limit?: number): Refusal {
  return invalidFields({ field: 'file', code, message, ...(limit !== undefined && { limit }) })
}

/** Makes `Long URL`, `long_url` and `longUrl` one name. */
export function foldName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
}
