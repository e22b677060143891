import { chromium } from 'playwright-core'
import { findProgram, onStop } from '../harness/processes.js'

const LOCALES = ['en-US', 'ja-JP']
const WAIT_MS = 120_000
/** No name resolves, so Chromium reaches nothing but loopback. */
const FLAGS = ['--no-proxy-server', '--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1']

async function scriptBytesIn(browser, port, locale) {
  const page = await browser.newPage({ locale })
  page.setDefaultTimeout(WAIT_MS)
  await page.goto(`http://127.0.0.1:${port}/app/`, { waitUntil: 'networkidle' })
  // An error page has a heading too, but not with the site's name.
  await page.getByRole('heading', { level: 1, name: 'Tokiba' }).waitFor()
  const sizes = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .flatMap((entry) => (entry.name.endsWith('.js') ? entry.encodedBodySize : [])),
  )
  await page.close()
  if (sizes.length === 0 || sizes.includes(0)) throw new Error(`The first page's scripts had the sizes [${sizes}]`)
  return sizes.reduce((sum, size) => sum + size)
}

/** For each language, the bytes of script that a new visitor's browser is sent. Only a browser finds the lazy parts. */
export async function measureFirstPage(port) {
  const names = [process.env.CHROMIUM, 'chromium', 'chromium-browser', 'google-chrome'].filter(Boolean)
  const signals = { handleSIGINT: false, handleSIGTERM: false }
  const browser = await chromium.launch({ executablePath: findProgram(...names), args: FLAGS, ...signals })
  onStop(() => browser.close())
  const bytes = {}
  for (const locale of LOCALES) bytes[locale] = await scriptBytesIn(browser, port, locale)
  await browser.close()
  return bytes
}
