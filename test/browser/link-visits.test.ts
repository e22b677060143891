import { expect } from 'vitest'
import { CLASSROOM_HOST, expectAccessible, expectNoSideScroll, openBrowser, PHONE } from '../harness/browser.ts'
import { shorten } from '../harness/links.ts'
import { test } from '../harness/server.ts'

const HEADINGS = {
  'en-US': ['does not exist', 'has been withdrawn', 'Where this link leads', 'needs a password', 'has been used up'],
  'ja-JP': ['存在しません', '無効になりました', 'このリンクの移動先', 'パスワードが必要です', '上限に達しました'],
}

test.for(Object.keys(HEADINGS))(
  'on a phone in %s, a visitor meets dead ends, a preview and a password, and gets through by keyboard',
  async (locale, { server, skip }) => {
    const [unknown, withdrawn, preview, locked, usedUp] = HEADINGS[locale]
    const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
    // The same server under another name, so the form leads to another site.
    const url = `${server.url}/robots.txt?${'long'.repeat(60)}`
    browser.allow(/status of (401|404|410)/, /^Requested .*\/(robots\.txt|favicon\.ico)/)
    const ann = await server.signUp('ann')
    await shorten(ann, { url, custom_alias: 'gone', is_active: false })
    await shorten(ann, { url, custom_alias: '勉強会場' })
    await shorten(ann, { url, custom_alias: 'exam', password: '開けごま', max_clicks: 1 })
    const page = await browser.newPage({ locale, viewport: PHONE })
    async function expectPage(heading) {
      await page.getByRole('heading', { name: heading }).waitFor()
      await expectAccessible(page)
      await expectNoSideScroll(page)
    }

    await page.goto('/nothing')
    await expectPage(unknown)
    await page.goto('/gone')
    await expectPage(withdrawn)
    await page.goto('/勉強会場+')
    await expectPage(preview)
    await page.getByRole('button').press('Enter')
    await page.waitForURL(url)

    await page.goto('/exam')
    await page.locator('[name=password]:focus').fill('wrong')
    await page.keyboard.press('Enter')
    await page.getByRole('alert').waitFor()
    await expectPage(locked)
    await page.locator('[name=password]:focus').fill('開けごま')
    await page.keyboard.press('Enter')
    await page.waitForURL(url)
    expect((await page.goto('/exam')).status()).toBe(410)
    await expectPage(usedUp)
  },
)
