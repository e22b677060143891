import { readFile, writeFile } from 'node:fs/promises'
import { PACKAGE_LIMITS } from '../limits.ts'
import { localContent } from '../list-folder.ts'
import { invalid } from '../refusals.ts'
import type { Scratch } from '../scratch.ts'
import { guessLanguage, headingsIn, type StatementDraft } from '../statement-drafts.ts'
import { checkSize, type PackageFile } from '../tree.ts'
import { type Field, fieldsOf, type Item } from './items.ts'

const SECTIONS = [
  ['description', undefined],
  ['input', 'input'],
  ['output', 'output'],
  ['hint', 'notes'],
] as const
/** An address says little: many have no extension, or the wrong one. */
const SIGNATURES = [
  ['png', /^\x89PNG/],
  ['jpg', /^\xff\xd8\xff/],
  ['gif', /^GIF8/],
  ['webp', /^RIFF.{4}WEBP/s],
  ['svg', /<svg[\s>]/],
] as const
/** In an attribute, quoted or not, or in a Markdown link. The address ends the match. */
const ADDRESS = /\b(?:src|href) ?= ?(?:"([^"]+)|'([^']+)|([^\s"'>]+))|\]\(([^\s)]+)/gi
const DATA_ADDRESS = /^data:image\/[\w+.-]+;base64,/i

/** Joins the item's sections, and turns its pictures, listed or inline, into files. */
export async function draftStatement(item: Item, title: string, scratch: Scratch): Promise<StatementDraft[]> {
  const images = new Map<string, PackageFile>()
  const add = async (base64: string): Promise<string | undefined> => {
    const bytes = Buffer.from(base64, 'base64')
    const extension = SIGNATURES.find(([, pattern]) => pattern.test(bytes.toString('latin1', 0, 1024)))?.[0]
    if (!extension) return undefined
    if (images.size === PACKAGE_LIMITS.assets)
      throw invalid(item.path, `it has more than ${PACKAGE_LIMITS.assets} images`)
    const name = `image-${images.size + 1}.${extension}`
    const localPath = scratch.newPath(name)
    await writeFile(localPath, bytes)
    images.set(name, { name, path: `${item.path}, ${name}`, content: localContent(localPath, bytes.length) })
    return name
  }

  const names = new Map<string, string | undefined>()
  const contents = fieldsOf(item, 'img/base64')
  for (const [index, field] of fieldsOf(item, 'img/src').entries()) {
    const address = (await textOf(field, PACKAGE_LIMITS.settingsBytes)).trim().replaceAll('&amp;', '&')
    if (!names.has(address)) names.set(address, await add(await textOf(contents[index])))
  }
  const nameOf = async (address: string): Promise<string | undefined> =>
    DATA_ADDRESS.test(address) ? add(address.replace(DATA_ADDRESS, '')) : names.get(address.replaceAll('&amp;', '&'))

  const sections = []
  for (const [name, heading] of SECTIONS) {
    const written = (await textOf(fieldsOf(item, name)[0])).replace(/\r\n?/g, '\n')
    const html = await withAddresses(written, nameOf)
    if (html.replace(/<\/?(p|br|div|span)\b[^<>]*>|&nbsp;/gi, '').trim()) sections.push({ heading, html })
  }
  if (sections.length === 0) return []
  const language = guessLanguage(title + sections.map(({ html }) => html.replace(/<[^<>]*>/g, '')).join(''))
  const source = sections
    .map(
      ({ heading, html }) =>
        `${heading ? `<h2>${headingsIn(language)[heading]}</h2>` : ''}<section>${withLines(html)}</section>\n`,
    )
    .join('')
  return [{ language, title, path: item.path, format: 'html', source, images }]
}

export async function textOf(field: Field | undefined, maxBytes: number = PACKAGE_LIMITS.assetBytes): Promise<string> {
  if (!field) return ''
  checkSize(field, maxBytes)
  return readFile(await field.content.localPath(), 'utf8')
}

async function withAddresses(html: string, nameOf: (address: string) => Promise<string | undefined>): Promise<string> {
  let result = ''
  let copiedTo = 0
  for (const match of html.matchAll(ADDRESS)) {
    const address = match.slice(1).find(Boolean) ?? ''
    const name = await nameOf(address.trim())
    if (!name) continue
    const end = match.index + match[0].length
    result += html.slice(copiedTo, end - address.length) + name
    copiedTo = end
  }
  return result + html.slice(copiedTo)
}

/** Some judges export plain text, whose lines would run together. */
function withLines(html: string): string {
  return /<(p|br|div|span|pre|table|[uo]l)\b/i.test(html) ? html : html.trim().replace(/\n/g, '<br>')
}
