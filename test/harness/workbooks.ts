import { buffer } from 'node:stream/consumers'
import yazl from 'yazl'

/**
 * An xlsx file. Each sheet is `{name, state?, xml}`, with the XML inside its `worksheet`. `strings` are the shared
 * strings' XML, and `formats` the number formats of the styles from 1 on. `folder` holds the parts.
 */
export function workbook(sheets, { strings = [], formats = [], folder = 'xl', date1904 = false } = {}) {
  const each = (items, draw) => items.map((item, at) => draw(item, at + 1)).join('')
  const link = (kind, path) => `<Relationship Id="${kind}" Type="relationships/${kind}" Target="${path}"/>`
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="r"><workbookPr date1904="${date1904}"/><sheets>${each(sheets, ({ name, state = 'visible' }, n) => `<sheet name="${name}" state="${state}" r:id="r${n}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${link('sharedStrings', 'sharedStrings.xml')}${link('styles', 'styles.xml')}${each(sheets, (_, n) => `<Relationship Id="r${n}" Target="worksheets/s${n}.xml"/>`)}</Relationships>`,
    'xl/sharedStrings.xml': `<sst>${each(strings, (xml) => `<si>${xml}</si>`)}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${each(formats, (code, n) => `<numFmt numFmtId="${163 + n}" formatCode='${code}'/>`)}</numFmts>
      <cellXfs><xf numFmtId="0"/>${each(formats, (_, n) => `<xf numFmtId="${163 + n}"/>`)}</cellXfs></styleSheet>`,
  }
  for (const [at, { xml }] of sheets.entries()) parts[`xl/worksheets/s${at + 1}.xml`] = `<worksheet>${xml}</worksheet>`
  const zip = new yazl.ZipFile()
  parts['_rels/.rels'] = `<Relationships>${link('officeDocument', `${folder}/workbook.xml`)}</Relationships>`
  for (const [path, xml] of Object.entries(parts)) zip.addBuffer(Buffer.from(xml), path.replace(/^xl/, folder))
  zip.end()
  return buffer(zip.outputStream)
}

/** A row of a sheet. A cell is text, null for none, or `[attributes, value]`. */
export function sheetRow(number, ...cells) {
  const drawn = cells.map((cell, at) => {
    const place = `r="${String.fromCharCode(65 + at)}${number}"`
    if (Array.isArray(cell)) return `<c ${place} ${cell[0]}><v>${cell[1]}</v></c>`
    return cell === null ? '' : `<c ${place} t="inlineStr"><is><t>${cell}</t></is></c>`
  })
  return `<row r="${number}">${drawn.join('')}</row>`
}
