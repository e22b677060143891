import katex from 'katex'
import 'katex/dist/katex.min.css'

const MAX_SIZE_EM = 50

/** Typesets each `span.math` in place. A formula that KaTeX cannot read stays as its TeX. */
export function typesetMaths(root: HTMLElement): void {
  for (const span of root.querySelectorAll<HTMLElement>('span.math:not([data-typeset])')) {
    const tex = span.textContent
    const displayMode = span.classList.contains('math-display')
    try {
      // The security policy refuses style attributes, and allows the same styles through the DOM. KaTeX escapes quotes
      // in text, so only its own attributes match.
      const html = katex.renderToString(tex, { displayMode, strict: 'ignore', maxSize: MAX_SIZE_EM })
      span.innerHTML = html.replaceAll(' style="', ' data-style="')
      for (const part of span.querySelectorAll<HTMLElement>('[data-style]'))
        part.style.cssText = part.dataset.style ?? ''
      span.dataset.typeset = 'yes'
    } catch {
      span.textContent = tex
      span.dataset.typeset = 'no'
    }
  }
}
