import katex from 'katex'
import 'katex/dist/katex.min.css'

const MAX_SIZE_EM = 50

/** Typesets each `span.math` in place. A formula that KaTeX cannot read stays as its TeX. */
export function typesetMaths(root: HTMLElement): void {
  for (const span of root.querySelectorAll<HTMLElement>('span.math:not([data-typeset])')) {
    const tex = span.textContent
    const displayMode = span.classList.contains('math-display')
    try {
      katex.render(tex, span, { displayMode, strict: 'ignore', maxSize: MAX_SIZE_EM })
      // KaTeX sizes a few drawings, such as the arrow of \vec, with an attribute that the security policy ignores.
      for (const drawing of span.querySelectorAll<SVGElement>('svg[style]')) {
        drawing.style.width = drawing.getAttribute('width') ?? ''
      }
      span.dataset.typeset = 'yes'
    } catch {
      span.textContent = tex
      span.dataset.typeset = 'no'
    }
  }
}
