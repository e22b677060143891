import { type Attributes, type Element, element, type Html } from './html.ts'

/** The address of a file that lies beside the statement, or undefined when there is no such file. */
export type AssetUrl = (name: string) => string | undefined

const OUTSIDE_ADDRESS = /^(https?:\/\/|mailto:)/i
/** LaTeX lets an image's name leave out its extension. */
const IMPLIED_EXTENSIONS = ['', '.png', '.jpg', '.jpeg', '.svg', '.pdf']

export function isPicture(name: string): boolean {
  return /\.(png|jpe?g|gif|webp|svg)$/i.test(name)
}

/** A link to another site or to an asset. With any other target, only the label is left. */
export function link(target: string, label: Html[], assetUrl: AssetUrl): Element {
  if (OUTSIDE_ADDRESS.test(target)) return element('a', label, { href: target, rel: 'nofollow noreferrer' })
  const href = assetUrl(assetName(target))
  return href === undefined ? element('span', label) : element('a', label, { href })
}

/** Only a picture among the assets is shown in the page. Another file, or an image on another site, becomes a link. */
export function image(target: string, alt: string, assetUrl: AssetUrl, width?: Attributes['width']): Html {
  if (OUTSIDE_ADDRESS.test(target)) return link(target, [alt || target], assetUrl)
  for (const extension of IMPLIED_EXTENSIONS) {
    const name = assetName(target) + extension
    const url = assetUrl(name)
    if (url === undefined) continue
    return isPicture(name) ? element('img', [], { src: url, alt, width }) : element('a', [alt || name], { href: url })
  }
  return element('span', [alt || target.slice(0, 100)], { class: 'missing-image' })
}

function assetName(target: string): string {
  const name = target.replace(/^\.\//, '')
  try {
    return decodeURIComponent(name).normalize('NFC')
  } catch {
    return name
  }
}
