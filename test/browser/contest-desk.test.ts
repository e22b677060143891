import { expect } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { storeContest, storeRun } from '../harness/contests.ts'
import { test } from '../harness/server.ts'

async function expectUsable(page) {
  await expectAccessible(page)
  await expectNoSideScroll(page)
}

const press = (page, name) => page.getByRole('button', { name, exact: true }).click()

test('a team comes by an invitation link, asks the jury, hears back and gets its balloon', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  const [olga, ann] = [await server.signUp('olga', 'setter'), await server.signUp('ann')]
  const contest = await storeContest(server, olga, { entry: 'invitation', max_team_size: 3 })
  const base = `/contests/${contest.id}`
  const [desk, phone] = [await browser.newPage(), await browser.newPage({ viewport: PHONE })]

  await logIn(desk, olga, `${base}/entrants`)
  await press(desk, 'Import CLICS files')
  const buffer = Buffer.from('teams\t1\n7\t\t\tLarks\tThe Guild\n')
  await desk.locator('input[type=file]').setInputFiles({ name: 'teams.tsv', mimeType: 'text/plain', buffer })
  await press(desk, 'Check')
  await press(desk, 'Import')
  await press(desk, 'Make a link')
  const link = new URL(await desk.getByRole('textbox', { name: 'Invitation link' }).inputValue())

  await logIn(phone, ann, `${base}/join${link.hash}`)
  await phone.getByLabel('Team name').fill('Owls')
  await press(phone, 'Register')
  await phone.getByText('Team code').waitFor()
  await press(desk, 'Actions for Owls')
  await desk.getByRole('menuitem', { name: 'Edit' }).click()
  await desk.getByLabel('Seat', { exact: true }).fill('07')
  await press(desk, 'Save')
  await phone.getByText('Seat 07').waitFor()
  await expectUsable(desk)

  await phone.goto(`/app${base}/clarifications`)
  await phone.getByLabel('Subject', { exact: true }).selectOption({ label: 'A · Puzzle 1' })
  await phone.getByLabel('Question', { exact: true }).fill('May <b>n</b> be zero?')
  await press(phone, 'Send the question')
  await phone.getByText('Unanswered (1)').waitFor()
  await expectUsable(phone)
  await phone.goto(`/app${base}`)
  await desk.getByRole('link', { name: 'Go to the questions' }).click()
  await press(desk, 'Answer')
  await press(desk, 'Yes.')
  await press(desk, 'Send privately')
  await phone.getByText('Q: May <b>n</b> be zero?').waitFor()
  await press(phone, 'Mark as read')
  await phone.getByText('New message from the jury').waitFor({ state: 'detached' })

  const { items } = (await olga.get(`${base}/entrants`)).body
  expect(items.map(({ name }) => name)).toEqual(['Larks', 'Owls'])
  await desk.setViewportSize(PHONE)
  await desk.goto(`/app${base}/balloons`)
  await storeRun(server, contest, items[1], 'A', 0.5, 'AC')
  await press(desk, 'Take')
  await desk.getByText('On its way with olga').waitFor()
  await expectUsable(desk)
  await press(desk, 'Delivered')
  await desk.getByText('No balloon is waiting').waitFor()
})
