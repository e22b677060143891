import type { NewLink } from '../../../../src/contracts/links/links.ts'
import { completeUrl } from '../../addresses.ts'

export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/).filter((line) => line.trim() !== '')
}

/** Only tabs part the cells, as a spreadsheet pastes them: an address may hold spaces and commas. */
export function readLine(line: string): Pick<NewLink, 'url' | 'custom_alias' | 'title'> {
  const [url = '', alias, title] = line.trim().split('\t')
  return { url: completeUrl(url), custom_alias: alias?.trim() || undefined, title }
}
