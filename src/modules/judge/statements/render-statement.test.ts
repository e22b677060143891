import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Refusal } from '../../../contracts/errors.ts'
import { inspectStatement, MAX_STATEMENT_CHARACTERS, renderStatement } from './index.ts'

const assetUrl = (name) => (['map.png', 'plan.pdf'].includes(name) ? `/assets/${name}` : undefined)
const render = (format, source) => renderStatement({ format, source, assetUrl }).replaceAll('>\n', '>')
const math = (tex) => `<span class="math">${tex}</span>`
const display = (tex) => `<span class="math math-display">${tex}</span>`
const outside = (href, label) => `<a href="${href}" rel="nofollow noreferrer">${label}</a>`
const tex = String.raw

describe('LaTeX', () => {
  test.each([
    [tex`$a<b$, \(c\) and \$5`, `${math('a&lt;b')}, ${math('c')} and $5`],
    [tex`$$x$$ \[y\]`, `${display('x')} ${display('y')}`],
    [tex`$\mbox{if $x$}$`, math(tex`\text{if $x$}`)],
    [tex`\begin{align*}a&=b\label{e}\end{align*}`, display(tex`\begin{aligned}a&amp;=b\end{aligned}`)],
    ["``a'' -- b --- `c'~d\\ldots", '“a” – b — ‘c’\u00a0d…'],
    [tex`G\"odel, \c{c}a, \'{\i}, \AA ngstr\"{o}m, \^{}`, 'Gödel, ça, í, Ångström, ^'],
    [tex`\textbf{a \emph{b}} {\it c} d`, '<strong>a <em>b</em></strong> <em>c</em> d'],
    [tex`\texttt{--a'\_} {\tt <<} \verb|\x{%|`, "<code>--a'_</code> <code>&lt;&lt;</code> <code>\\x{%</code>"],
    ['only `a-z`.', 'only <code>a-z</code>.'],
    ['50\\% a% hidden\n  b\\\\[2mm]c', '50% ab<br>c'],
    [tex`a\iffalse hidden\fi{} b\vspace*{2cm}`, 'a b'],
    [tex`\unknown{kept} \textcolor{red}{too} \begin{odd}and this\end{odd}`, 'kept too and this'],
    [tex`\newcommand{\p}[2][x]{#1+#2}\def\n{9}\p{\n} $\p[a]{b}$`, `x+9 ${math('a+b')}`],
    [tex`\url{https://example.com/a_b%20c}`, outside('https://example.com/a_b%20c', 'https://example.com/a_b%20c')],
    [tex`\href{javascript:alert(1)}{<b>}`, '<span>&lt;b&gt;</span>'],
    [tex`\includegraphics[width=.5\textwidth]{map}`, '<img src="/assets/map.png" alt="" width="50%">'],
    [tex`\includegraphics{plan.pdf}`, '<a href="/assets/plan.pdf">plan.pdf</a>'],
    [tex`\begin{tikzpicture}\draw (0,0);\end{tikzpicture}`, '<span class="missing-image">tikzpicture</span>'],
  ])('the text %s', (source, html) => {
    expect(render('latex', source)).toBe(`<p>${html}</p>`)
  })

  test.each([
    ['\\problemname{Name}\na\nb\n\n\\section*{In}c\\subsection{Sub}', '<p>a b</p><h2>In</h2><p>c</p><h3>Sub</h3>'],
    ['a %c\n\nb \\\\\n\nc', '<p>a</p><p>b</p><p>c</p>'],
    ['$open\n\nnext', `<p>${math('open')}</p><p>next</p>`],
    [tex`\begin{Input}a\end{Input}`, '<h2>Input</h2><p>a</p>'],
    [
      tex`\begin{itemize}\item a \begin{enumerate}\item b\end{enumerate}\item c\end{itemize}`,
      '<ul><li><p>a</p><ol><li>b</li></ol></li><li>c</li></ul>',
    ],
    [tex`\begin{description}\item[A] b\end{description}`, '<dl><dt>A</dt><dd>b</dd></dl>'],
    ['\\begin{verbatim}\n a % $ <\n\\end{verbatim}', '<pre><code> a % $ &lt;</code></pre>'],
    [
      tex`\begin{tabular}{|p{2cm}|r|}\hline \bf a & b \\ \multicolumn{2}{c}{c} \\ \hline\end{tabular}`,
      '<table><tbody><tr><td><strong>a </strong></td><td class="align-right">b</td></tr>' +
        '<tr><td class="align-center" colspan="2">c</td></tr></tbody></table>',
    ],
    [
      tex`\begin{tabular}{*{2}{l}}\multirow{2}{*}{a} & b \\ & c\end{tabular}`,
      '<table><tbody><tr><td rowspan="2">a</td><td>b</td></tr><tr><td>c</td></tr></tbody></table>',
    ],
    [
      tex`\illustration{0.3}{map.png}{A map}`,
      '<figure class="illustration"><img src="/assets/map.png" alt=""><figcaption>A map</figcaption></figure>',
    ],
    [
      tex`See \ref{f}.\begin{figure}[h]\centering\caption{Map}\label{f}\end{figure}`,
      '<p>See <span>1</span>.</p><figure><figcaption><strong>1.</strong> Map</figcaption></figure>',
    ],
    [tex`a\footnote{b}`, '<p>a<sup>1</sup></p><ol class="footnotes"><li>b</li></ol>'],
  ])('the blocks %s', (source, html) => {
    expect(render('latex', source)).toBe(html)
  })
})

describe('Markdown', () => {
  test.each([
    [tex`$a_1 * b_2 * \{c\}$ and $ x<y $`, `<p>${math(tex`a_1 * b_2 * \{c\}`)} and ${math('x&lt;y')}</p>`],
    ['$5 or $6, `$x$`', '<p>$5 or $6, <code>$x$</code></p>'],
    ['so\n$$\na\n- b\n$$\nend', `<p>so</p><p>${display('a\n- b')}</p><p>end</p>`],
    ['# Name\n\n### Input\n\n#### More', '<h2>Input</h2><h3>More</h3>'],
    ['# Input\n\n# Output', '<h2>Input</h2><h2>Output</h2>'],
    ['3. a\n   - b', '<ol start="3"><li>a<ul><li>b</li></ul></li></ol>'],
    ['| a |\n|--:|', '<table><thead><tr><th class="align-right">a</th></tr></thead></table>'],
    ['a[^n]\n\n[^n]: b', '<p>a<sup>1</sup></p><ol class="footnotes"><li><p>b</p></li></ol>'],
    [
      '![A](./map.png) ![](plan.pdf)',
      '<p><img src="/assets/map.png" alt="A"> <a href="/assets/plan.pdf">plan.pdf</a></p>',
    ],
    ['![far](https://example.com/a.png)', `<p>${outside('https://example.com/a.png', 'far')}</p>`],
    ['![far](//example.com/a.png) [in](/api/v1/me)', '<p><span class="missing-image">far</span> <span>in</span></p>'],
    ['x<sup onclick="f()">2</sup><br><b>open *a*', '<p>x<sup>2</sup><br><strong>open <em>a</em></strong></p>'],
    ['<center><img src="map.png" onerror="f()"></center>', '<p><img src="/assets/map.png" alt=""></p>'],
    ['<script>f()</script>\n\n<name>', '<p>&lt;script&gt;f()&lt;/script&gt;</p><p>&lt;name&gt;</p>'],
    ['<!-- the answer\n\nis 42 -->\na<!-- b -->{{nextsample}}', '<p>a</p>'],
  ])('%s', (source, html) => {
    expect(render('markdown', source)).toBe(html)
  })

  test.each([
    ['。**「重要」**です', '。<strong>「重要」</strong>です'],
    ['**注意：**这是*（一）*个~~「旧」~~的', '<strong>注意：</strong>这是<em>（一）</em>个<s>「旧」</s>的'],
    ['整数**$N$**が', `整数<strong>${math('N')}</strong>が`],
    ['a**"b"**c, 2 * 3 * 4', 'a**&quot;b&quot;**c, 2 * 3 * 4'],
  ])('emphasis beside punctuation: %s', (source, html) => {
    expect(render('markdown', source)).toBe(`<p>${html}</p>`)
  })

  test.each([
    [tex`\(a_i \le b_i\), \(n\), 数\(1\)つ`, `${math(tex`a_i \le b_i`)}, ${math('n')}, 数${math('1')}つ`],
    [tex`so \[ x \], \[a^2\] and\[\sum a\]`, `so ${display('x')}, ${display('a^2')} and${display(tex`\sum a`)}`],
    [tex`\(a\)\(b\)`, math('a') + math('b')],
    [tex`\[f(a,b)=1\]`, display('f(a,b)=1')],
    [tex`\[n - 1\]`, display('n - 1')],
    ['\\[\na \\\\[2mm]\n- b\n=\nc\n\\]', display('a \\\\[2mm]\n- b\n=\nc')],
    [tex`a\[i\], d\[i+1\]\[j_2\], see \[1\] or \[1, 10^9\]`, 'a[i], d[i+1][j_2], see [1] or [1, 10^9]'],
    [tex`file\(s\) \(see below\) \(注\) \[a\_b\] \[ \]`, 'file(s) (see below) (注) [a_b] [ ]'],
    ['\\[1\\]\n\\[Input\\]\n\\[l, r\\]', '[1]\n[Input]\n[l, r]'],
    [tex`\\(a\\) \( open \(b\)`, tex`\(a\) ( open ${math('b')}`],
    ['`\\(a\\)`', tex`<code>\(a\)</code>`],
  ])('brackets after a backslash: %s', (source, html) => {
    expect(render('markdown', source)).toBe(`<p>${html}</p>`)
  })

  const row = (tag, cells) => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`
  const table = (header, cells) =>
    `<table><thead>${row('th', header)}</thead><tbody>${row('td', cells)}</tbody></table>`
  const twoCells = [
    ['| $|x|$ | 2 |', [math('|x|'), '2']],
    ['|$|x|$|$2|y|$|', [math('|x|'), math('2|y|')]],
    ['$|x|$ | $a | b$', [math('|x|'), math('a | b')]],
    ['| $ |x| $ | $$|y|$$ |', [math('|x|'), display('|y|')]],
    [tex`| $\|x\|$ | \(|y| + 1\) |`, [math(tex`\|x\|`), math('|y| + 1')]],
    ['| $5 | $6 |', ['$5', '$6']],
    ['|5$|6$|', ['5$', '6$']],
    ['| Price ($) | Tax ($) |', ['Price ($)', 'Tax ($)']],
    ['| $5 | $|x|$ |', ['$5', math('|x|')]],
    ['| a \\| b | `$c\\|d$` |', ['a | b', '<code>$c|d$</code>']],
    ['| `a || b` | \\[x\\] |', ['<code>a || b</code>', '[x]']],
  ]

  test.each(twoCells)('the header and the row %s', (source, cells) => {
    expect(render('markdown', `${source}\n|-|-|\n${source}`)).toBe(table(cells, cells))
  })

  test.each([
    ['| 1 | 2 | 3 | $|x|$ | |', ['1', '2', '3', math('|x|')]],
    ['| $|x|$ |', [math('|x|'), '', '']],
  ])('the row %s, longer or shorter than the header, keeps its text', (source, cells) => {
    expect(render('markdown', `a|b|c\n-|-|-\n${source}`)).toBe(table(['a', 'b', 'c'], cells))
  })

  test('a table is told from the blocks around it', () => {
    const html = table(['a', 'b'], ['1', '2'])
    expect(render('markdown', 'so\na|b\n-|-\n1|2\n- c')).toBe(`<p>so</p>${html}<ul><li>c</li></ul>`)
    expect(render('markdown', '> a|b\n> -|-\n> 1|2\nc')).toBe(`<blockquote>${html}</blockquote><p>c</p>`)
    expect(render('markdown', '$|x|$\n---')).toBe(`<h2>${math('|x|')}</h2>`)
  })

  test('no row loses text', () => {
    const parts = fc.array(fc.constantFrom(...'7 7 | | $ $$ ` \\ \\| \\( \\) \\[ \\]'.split(' '), ' '), {
      size: 'medium',
    })
    const property = fc.property(parts, (words) => {
      const source = `a|b\n-|-\n|${words.join('')}`
      expect(render('markdown', source).split('7').length).toBe(source.split('7').length)
    })
    fc.assert(property, { seed: 1, numRuns: 200 })
  })
})

describe('HTML', () => {
  test.each([
    [
      '<P style="color:red" onclick="f()">a&hellip;<B>b</B><br/>x<sub>1',
      '<p>a…<strong>b</strong><br>x<sub>1</sub></p>',
    ],
    ['<font size=3><span lang=EN>a<o:p></o:p></span></font><!-- b -->', 'a'],
    ['<html><head><title>t</title><style>p{}</style><script>f()</script></head><body>a', 'a'],
    ['<iframe src="https://example.com/">b</iframe><svg><text>c</text></svg><link href="x.css">', ''],
    ['1 < 2 &amp;&amp; a<=b', '1 &lt; 2 &amp;&amp; a&lt;=b'],
    [
      '<img src="map.png" alt="A" onerror="f()" srcset="https://example.com/a 2x">',
      '<img src="/assets/map.png" alt="A">',
    ],
    ['<img src="https://example.com/a.png" alt="far">', outside('https://example.com/a.png', 'far')],
    ['<img src="//example.com/a.png" alt="far">', '<span class="missing-image">far</span>'],
    ['<a href="java&#115;cript:f()">a</a><a href="/api/v1/me">b</a>', '<span>a</span><span>b</span>'],
    ['<td>a</td><table><tr><td colspan=999 width=5>b', 'a<table><tr><td colspan="50">b</td></tr></table>'],
    ['<center class="math">a</center><h1>b</h1>', '<div class="center">a</div><h2>b</h2>'],
    [tex`$a&lt;b$ $$$c$$$ \(d\) [math]e[/math]`, ['a&lt;b', 'c', 'd', 'e'].map(math).join(' ')],
    [tex`$$a$$ $$$$$$b$$$$$$ \[c\]`, ['a', 'b', 'c'].map(display).join(' ')],
    ['$5 or $6 <pre>$a$</pre>', '$5 or $6 <pre>$a$</pre>'],
    ['<div class="section-title">In</div><span class="tex-font-style-tt">NO</span>', '<h2>In</h2><code>NO</code>'],
    ['<span class="md">**a** $b_1$</span>', `<p><strong>a</strong> ${math('b_1')}</p>`],
  ])('%s', (source, html) => {
    expect(render('html', source)).toBe(html)
  })
})

test("the problem's name is given apart from the body", () => {
  expect(inspectStatement({ format: 'markdown', source: '# A *b*\n\nc', assetUrl }).title).toBe('A b')
  expect(inspectStatement({ format: 'latex', source: tex`\problemname{Caf\'e}`, assetUrl }).title).toBe('Café')
})

test.each([
  ['markdown', 'a'.repeat(MAX_STATEMENT_CHARACTERS + 1), 'longer than'],
  ['markdown', '<b>a'.repeat(1000), 'nested'],
  ['markdown', `${'|a'.repeat(250)}\n${'|-'.repeat(250)}\n${'a\n'.repeat(250)}`, 'parts'],
  ['markdown', `[a]: https://example.com/${'x'.repeat(10_000)}\n\n${'[a] '.repeat(5000)}`, 'HTML is longer'],
  ['latex', '{\\bf '.repeat(60) + 'a&'.repeat(10_000), 'parts'],
  ['html', '<b>'.repeat(50_000), 'nested'],
  ['html', 'a'.repeat(250_001), 'longer than'],
  ['latex', '{'.repeat(10_000), 'nested'],
  ['latex', tex`\def\a{\a}$\a$`, 'nested'],
  ['latex', tex`\def\a#1{#1#1#1#1#1#1#1#1}\a{\a{\a{\a{\a{\a{\a{x}}}}}}}`, 'macros expand'],
])('%s past a limit is refused (%#)', (format, source, cause) => {
  expect(() => render(format, source)).toThrow(
    expect.objectContaining({ code: 'too_large', message: expect.stringContaining(cause) }),
  )
})

describe('any input gives safe HTML or a refusal', () => {
  const TAGS =
    /^(p|h[234]|div|blockquote|pre|hr|figure|figcaption|[uod]l|li|d[td]|table|thead|tbody|t[rhd]|a|br|code|em|img|kbd|s|small|span|strong|su[bp]|u)$/
  const ATTRIBUTES =
    /^( (class="[a-z -]+"|href="(https?:\/\/|mailto:|\/assets\/)[^"]*"|src="\/assets\/[^"]*"|(alt|rel)="[^"]*"|(width|start|colspan|rowspan)="\d+%?"))*$/i

  function expectSafe(html) {
    const open = []
    const text = html.replace(/<(\/?)(\w+)([^<>]*)>/g, (_, slash, tag, attributes) => {
      expect(tag).toMatch(TAGS)
      expect(attributes).toMatch(ATTRIBUTES)
      if (slash) expect(open.pop()).toBe(tag)
      else if (!['br', 'hr', 'img'].includes(tag)) open.push(tag)
      return ''
    })
    expect(open).toEqual([])
    expect(text).not.toMatch(/[<>"]/)
  }

  const common = [
    ' ',
    '\n',
    '\n\n',
    ...'a 1 $ $$ " \' ` < > & [ ] \\ map.png https://example.com/"x javascript:f() <script> 日本'.split(' '),
  ]
  const words = {
    latex: tex`{ } { } % \\ \[ \item \bf \texttt{ \href{ \url{ \includegraphics{ \illustration{1}{ \verb \" \char \ref{
      \def\a \newcommand{\a}[1]{ \a #1 \section{ \caption{ \footnote{ \multicolumn{ \multirow{ \constructor \end{x}
      \begin{ \begin{tabular}{ \begin{itemize} \begin{figure} \begin{verbatim} \begin{align}`,
    html: `<p> </p> <b> </b> <table> <td </td> <pre> <a href= <img src= onerror= style= class=md class=math <span > <svg>
      <math> <style> </script> <textarea> <!-- --> <![CDATA[ &lt; &#x6a; &quot; $$$ [math] [/math] <ol start= <constructor>`,
    markdown: `* ** _ # - | |-| ( ) ![ ]( ![a](map.png) [a]( [^1] [^1]: [a]: ~~~ <b> </b> <img src= onerror= <!-- -->
      ( ) [ ] | 「 」 <div> <a href= <svg> &lt; &#x6a; data:image/png;base64,AA`,
  }

  test.each(['latex', 'markdown', 'html'])('in %s', (format) => {
    const word = fc.constantFrom(...common, ...words[format].split(/\s+/))
    const source = fc.array(fc.oneof(word, word, word, fc.string({ unit: 'binary', maxLength: 2 })), {
      maxLength: 60,
      size: 'max',
    })
    const property = fc.property(source, (parts) => {
      try {
        expectSafe(render(format, parts.join('')))
      } catch (error) {
        if (!(error instanceof Refusal)) throw error
      }
    })
    fc.assert(property, { seed: 1, numRuns: 500 })
  })
})

test('a top heading is left out only if it repeats a title of the problem', () => {
  const render = (source) =>
    renderStatement({ format: 'markdown', source, assetUrl, titles: ['Doubling', '二倍'] }).replaceAll('\n', '')
  expect(render('# 二倍\n\nText')).toBe('<p>Text</p>')
  expect(render('# Task\n\nText')).toBe('<h2>Task</h2><p>Text</p>')
})
