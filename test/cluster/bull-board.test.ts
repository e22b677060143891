import { expect } from 'vitest'
import { logIn, openBrowser } from '../harness/browser.ts'
import { addFlakyJob, enqueue } from '../harness/jobs-admin.ts'
import { test } from '../harness/server.ts'

test('bull-board opens from the jobs page, under its policy and with nothing from another site', async ({
  server,
  skip,
}) => {
  await enqueue(server, addFlakyJob(server, 'test.flaky', 'feed').job, 'a private note')
  await server.drain()
  const outbox = server.app.platform.db.primary.selectFrom('outbox').select('id')
  const { id } = await outbox.where('name', '=', 'test.flaky').executeTakeFirstOrThrow()
  const page = await (await openBrowser(skip, server.url)).newPage()
  await logIn(page, await server.signUp('root', 'admin'), '/admin/jobs')
  const [board] = await Promise.all([
    page.context().waitForEvent('page'),
    page.getByRole('link', { name: 'Open bull-board' }).click(),
  ])
  await board.getByRole('link', { name: 'feed' }).first().waitFor()
  await board.getByRole('link', { name: 'feed' }).first().click()
  await board.getByText('test.flaky').waitFor()
  await board.getByRole('link', { name: `j${id}` }).click()
  await board.waitForURL(/queue\/feed\/j/)
  await board.reload()
  // A web worker colours the error and the data.
  await board.getByRole('tabpanel').getByText('the disk is full').waitFor()
  await board.getByRole('tab', { name: 'Data' }).click()
  await board.getByRole('tabpanel').getByText('row').waitFor()
  expect(await board.locator('body').innerText()).not.toContain('a private note')
  expect(await board.getByRole('button', { name: /retry|clean|promote|add job/i }).count()).toBe(0)
  await board.getByRole('button', { name: 'Queue info' }).click()
  await board.getByRole('dialog').waitFor()
  await board.keyboard.press('Escape')
  await board.getByRole('dialog').waitFor({ state: 'detached' })
  // The settings, whose button has no name. Their lists add the one inline style.
  await board.getByRole('banner').getByRole('button').last().click()
  await board.getByRole('dialog').getByRole('combobox').first().click()
  await board.getByRole('option').first().waitFor()
})
