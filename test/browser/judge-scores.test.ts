import { expect } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { importProblem, submitAndWait } from '../harness/judge.ts'
import { doublerUpTo, SCORED_DOUBLING } from '../harness/jury.ts'
import { needs } from '../harness/needs.ts'
import { startTestServer, test } from '../harness/server.ts'

test('pages say that a problem is scored or interactive, and show the score of each group', async ({ skip }) => {
  needs(skip, 'gcc')
  const server = await startTestServer()
  const browser = await openBrowser(skip, server.url)
  const ann = await server.signUp('ann')
  const { id } = await submitAndWait(ann, await importProblem(server, SCORED_DOUBLING), doublerUpTo(2))
  const yaml = SCORED_DOUBLING['problem.yaml'].replace('scoring', '[scoring, interactive]')
  await importProblem(server, { ...SCORED_DOUBLING, 'problem.yaml': yaml }, { name: 'talking' })

  const page = await browser.newPage()
  await logIn(page, ann, '/problems/talking')
  expect(await page.getByRole('note').innerText()).toMatch(/is interactive.*part of its 100 points/s)
  await expectAccessible(page)
  await page.goto(`/app/submissions/${id}`)
  expect(await page.getByRole('table', { name: 'Groups' }).innerText()).toMatch(
    /easy\s+Wrong answer\s+0 \/ 30\s+hard\s+Not run\s+0 \/ 70/,
  )
  await expectAccessible(page)

  const phone = await browser.newPage({ locale: 'ja-JP', viewport: PHONE })
  await logIn(phone, ann, `/submissions/${id}`)
  await phone.getByRole('table', { name: 'グループ' }).getByText('未実行').waitFor()
  await phone.getByText('チェッカーが出力を不正解と判定しました').waitFor()
  await expectNoSideScroll(phone)
})
