import { expect, test } from 'vitest'
import { CLASSROOM_HOST, enterCredentials, openBrowser } from '../harness/browser.ts'
import { startServeProcess } from '../harness/cli.ts'
import { PASSWORD } from '../harness/client.ts'
import { needs } from '../harness/needs.ts'
import { tempDir } from '../harness/temp-dir.ts'

const SUM =
  "const [a, b] = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(BigInt)\nconsole.log(String(a + b))"

const button = (page, name) => page.getByRole('button', { name, exact: true })
const goTo = (page, name) => page.getByRole('navigation').getByRole('link', { name, exact: true }).click()

test.for([undefined, CLASSROOM_HOST])(
  'from an empty folder and the printed link to an accepted solution, a short link and a post (host %s)',
  { timeout: 300_000 },
  async (host, { skip }) => {
    needs(skip, 'gcc', 'chromium')
    const server = await startServeProcess({ cwd: tempDir() })
    const browser = await openBrowser(skip, server.url, { host })
    const admin = await browser.newPage()

    await admin.goto((await server.setupLink()).replace(server.url, ''))
    expect(await admin.evaluate(() => [isSecureContext, 'clipboard' in navigator])).toEqual([!host, !host])
    await enterCredentials(admin, 'teacher', PASSWORD)
    await button(admin, 'Add sample content').click()
    await admin.getByText('Sample content added').waitFor()

    await goTo(admin, 'Problems')
    // The home page, which shows until then, names the problem too.
    await admin.getByRole('heading', { name: 'Problems', exact: true, level: 1 }).waitFor()
    await admin.getByRole('link', { name: 'Sum of Two' }).click()
    await admin.getByLabel('Programming language').selectOption('javascript')
    await admin.getByRole('textbox', { name: 'Source code' }).click()
    await admin.keyboard.press('ControlOrMeta+a')
    await admin.keyboard.insertText(SUM)
    await button(admin, 'Submit').click()
    await admin.getByRole('status').filter({ hasText: 'Accepted' }).waitFor()

    // Tests reach no other site, so the link leads to one of this server's own pages.
    const target = `${browser.origin}/app/problems`
    await goTo(admin, 'Links')
    await admin.getByLabel('Destination URL').fill(target)
    await button(admin, 'Shorten').click()
    await button(admin, 'Copy').click()
    await button(admin, 'Copied').waitFor()
    await admin.getByLabel('Destination URL').press('ControlOrMeta+v')
    const student = await browser.newPage()
    await student.goto(await admin.getByLabel('Destination URL').inputValue())
    await student.getByRole('link', { name: 'Sum of Two' }).waitFor()
    expect(student.url()).toBe(target)

    await student.goto('/app/register')
    await enterCredentials(student, 'student', PASSWORD)
    await goTo(student, 'Feed')
    await student.getByRole('textbox', { name: 'Text of your post' }).fill('はじめまして, hello')
    await button(student, 'Post').click()
    await student.getByRole('article').getByText('はじめまして, hello').waitFor()

    await admin.reload()
    await goTo(admin, 'Feed')
    await goTo(admin, 'People')
    const suggested = admin.getByRole('region', { name: 'Suggested for you' })
    await button(suggested, 'Follow @student').click()
    await button(admin, 'Unfollow @student').first().waitFor()
    await goTo(admin, 'Timeline')
    await admin.getByRole('article').getByText('はじめまして, hello').waitFor()
  },
)
