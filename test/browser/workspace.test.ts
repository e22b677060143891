import { expect } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { importProblem, RIGHT } from '../harness/judge.ts'
import { doublerUpTo, SCORED_DOUBLING } from '../harness/jury.ts'
import { needs } from '../harness/needs.ts'
import { THREE_SAMPLES } from '../harness/runs.ts'
import { startTestServer, test } from '../harness/server.ts'
import { editorOf, verdictOf, writeCode } from '../harness/workspace.ts'

async function openWorkspace(server, skip, options = {}) {
  needs(skip, 'gcc')
  const browser = await openBrowser(skip, server.url)
  await importProblem(server, THREE_SAMPLES)
  const page = await browser.newPage(options)
  await logIn(page, await server.signUp('ann'), '/problems/doubling')
  await page.getByLabel(/^(Programming language|プログラミング言語)$/).selectOption('javascript')
  return page
}

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer()
      transfer.items.add(new File([new Uint8Array(bytes)], name))
      return transfer
    },
    [name, [...bytes]],
  )
  await editorOf(page).dispatchEvent('drop', { dataTransfer })
}

test("a program is tried on the samples and on one's own input, by keyboard", async ({ server, skip }) => {
  const page = await openWorkspace(server, skip)
  await writeCode(page, doublerUpTo(10, "'60\\u3000x'"))
  await page.keyboard.press('Control+Shift+Enter')
  await page.getByText('2 of 3 samples passed').waitFor()
  await page.getByRole('tab', { name: 'Sample 2 Wrong answer', selected: true }).waitFor()
  expect(await page.locator('mark').allTextContents()).toEqual(['60', '60□x'])
  await expectAccessible(page)

  await writeCode(page, `${RIGHT}console.error('thinking')`)
  await page.getByRole('button', { name: 'Run on samples' }).click()
  await verdictOf(page, 'Samples passed').waitFor()

  await page.getByRole('tab', { name: 'My input' }).click()
  const input = page.getByLabel('Standard input')
  expect(await input.inputValue()).toBe('2\n')
  await input.fill('21')
  await input.press('Control+Enter')
  await verdictOf(page, 'Finished').waitFor()
  const printed = (name) => page.getByRole('group', { name }).textContent()
  expect([await printed('Your output'), await printed('Standard error')]).toEqual(['42\n', 'thinking\n'])
  await expectAccessible(page)

  await page.reload()
  await page.getByRole('tab', { name: 'My input' }).click()
  expect(await input.inputValue()).toBe('21')
})

test('on a phone and in Japanese, a file in Shift_JIS is opened, mended and run', async ({ server, skip }) => {
  const page = await openWorkspace(server, skip, { locale: 'ja-JP', viewport: PHONE, hasTouch: true })
  await page.getByRole('button', { name: 'エディターへ移動' }).click()
  await drop(page, 'a.out', Buffer.from('\x7fELF\x02\x01\x01\0\0'))
  await page.getByText('a.out はテキストファイルではありません').waitFor()
  await drop(page, 'main.rs', Buffer.from('fn main() {}'))
  await page.getByText('main.rs は Rust のファイルですが').waitFor()

  const source = '#include <stdio.h>\r\n// \x95\x5c\x81\x40\r\nint main() {\r\n\x81\x40puts("4");\r\n}\r\n'
  const choosing = page.waitForEvent('filechooser')
  await page.getByRole('button', { name: /ソースファイルを開く/ }).click()
  await (await choosing).setFiles({ name: 'four.c', mimeType: 'text/plain', buffer: Buffer.from(source, 'latin1') })
  await editorOf(page).getByText('// 表').waitFor()
  expect(await page.getByLabel('プログラミング言語').inputValue()).toBe('c')
  await page.getByText('見えない空白が 1 個あります (最初は 4 行目)').waitFor()
  expect(await page.getByTitle('U+3000').count()).toBe(2)
  await page.getByRole('button', { name: 'すべて置換' }).click()
  await expect.poll(() => page.getByTitle('U+3000').count()).toBe(1)

  await page.getByRole('button', { name: '入力例で実行' }).click()
  await page.getByText('3 件中 1 件の入力例に合格').waitFor()
  await page.evaluate(() => scrollTo(0, 0))
  await expectNoSideScroll(page)
  await expectAccessible(page)
})

test('with no compiler, JavaScript is ready to use, and a score is explained by the test that cost it', async ({
  skip,
}) => {
  const server = await startTestServer({ TOKIBA_SANDBOX: 'portable' })
  const browser = await openBrowser(skip, server.url)
  await importProblem(server, { ...SCORED_DOUBLING, 'output_validator/check.c': null })
  const page = await browser.newPage()
  await logIn(page, await server.signUp('ann'), '/problems/doubling')
  await page
    .getByRole('note')
    .getByText(/practice/)
    .waitFor()
  expect(await page.getByLabel('Programming language').inputValue()).toBe('javascript')

  await editorOf(page).press('ControlOrMeta+End')
  await page.keyboard.insertText('const n = nextNumber(); if (n > 9) process.exit(7); console.log(6)')
  await page.keyboard.press('Control+Enter')
  await verdictOf(page, 'Runtime error').waitFor()
  expect(await page.getByRole('tabpanel', { name: 'Last submission' }).innerText()).toMatch(
    /Test 3 \(its data is secret\): Exit code 7.*A sample that failed.*Sample 1: Line 1/s,
  )
})
