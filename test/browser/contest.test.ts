import { readFile } from 'node:fs/promises'
import { expect } from 'vitest'
import { CLASSROOM_HOST, expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { expectStatus } from '../harness/client.ts'
import { MINUTE } from '../harness/contests.ts'
import { importProblem, RIGHT, WRONG } from '../harness/judge.ts'
import { needs } from '../harness/needs.ts'
import { test } from '../harness/server.ts'
import { verdictOf, writeCode } from '../harness/workspace.ts'

const ROSTER = 'username,name,team,room,seat\n001,Ada,Larks,101,1\n002,Emmy,Owls,101,2\n'

const press = (within, name) => within.getByRole('button', { name, exact: true }).click()
const rowOf = (page, name) => page.getByRole('row').filter({ hasText: name })
const orderOn = (page) => page.getByRole('rowheader').locator('bdi').allTextContents()

async function confirm(page, name) {
  await press(page, name)
  await press(page.getByRole('dialog'), name)
}

/** It starts in two minutes, freezes five later, and ends after ten. */
async function setUp(server, organiser) {
  const at = (minutes) => new Date(server.clock.now() + minutes * MINUTE).toISOString()
  const times = { starts_at: at(2), freezes_at: at(7), ends_at: at(12) }
  const rules = { entry: 'invitation', languages: ['javascript'], medals: { gold: 1, silver: 1, bronze: 0 } }
  const { id } = expectStatus(await organiser.post('/contests', { title: 'Cup', ...times, ...rules }), 201)
  const problems = []
  for (const name of ['first', 'second']) {
    const problem = await importProblem(server, { 'problem.yaml': `name: ${name}\n` }, { name, visibility: 'hidden' })
    problems.push({ problem_id: problem.id })
  }
  expectStatus(await organiser.put(`/contests/${id}/problems`, { problems }), 200)
  expectStatus(await organiser.patch(`/contests/${id}`, { is_published: true }), 200)
  return `/contests/${id}`
}

test('a whole contest, from the roster to the reveal', async ({ server, skip }) => {
  needs(skip, 'gcc')
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  const olga = await server.signUp('olga', 'admin')
  const base = await setUp(server, olga)
  const open = (page, path) => page.goto(`/app${base}${path}`)
  async function submit(page, label, source, verdict) {
    await open(page, `/problems/${label}`)
    await writeCode(page, source)
    await press(page, 'Submit')
    await verdictOf(page, verdict).waitFor()
  }

  const stage = await browser.newPage()
  await logIn(stage, olga, `${base}/accounts`)
  await press(stage, 'Add from a roster')
  const roster = { name: 'roster.csv', mimeType: 'text/csv', buffer: Buffer.from(ROSTER) }
  await stage.locator('input[type=file]').setInputFiles(roster)
  await press(stage, 'Make accounts')
  await stage.getByRole('link', { name: 'Login slips' }).click()
  const seats = []
  for (const [username, team] of Object.entries({ '001': 'Larks', '002': 'Owls' })) {
    const password = await stage.getByRole('listitem').filter({ hasText: team }).locator('dd').last().innerText()
    seats.push(await browser.newPage())
    await logIn(seats.at(-1), { username, password }, `${base}/scoreboard`)
  }
  const [larks, owls] = seats
  await rowOf(owls, 'Larks').waitFor()
  expect(await owls.getByRole('columnheader').allTextContents()).toEqual(['Rank', 'Name', 'Solved', 'Penalty'])

  await server.clock.advance(2 * MINUTE)
  await open(stage, '/projector')
  await stage.getByRole('timer').getByText('Time left').waitFor()
  await submit(larks, 'A', RIGHT, 'Accepted')
  await rowOf(stage, 'Larks')
    .getByRole('img', { name: /^A: solved .* 1 try, first to solve$/ })
    .waitFor()
  await submit(owls, 'A', RIGHT, 'Accepted')

  await server.clock.advance(5 * MINUTE)
  await submit(larks, 'B', WRONG, 'Wrong answer')
  await submit(owls, 'B', RIGHT, 'Accepted')
  await larks.setViewportSize(PHONE)
  await open(larks, '/scoreboard')
  for (const page of [stage, larks]) {
    for (const team of ['Larks', 'Owls']) await rowOf(page, team).getByRole('img', { name: 'B: 1 pending' }).waitFor()
    expect(await orderOn(page)).toEqual(['Larks', 'Owls'])
  }
  await larks.getByText('The scoreboard is frozen').waitFor()
  await larks.getByRole('cell', { name: 'B: 0 solves, 2 tries' }).waitFor()
  await expectAccessible(larks)
  await expectNoSideScroll(larks)

  await server.clock.advance(5 * MINUTE)
  await open(owls, '/results')
  await owls.getByText('They appear when the scoreboard is thawed').waitFor()
  await open(stage, '/results')
  await confirm(stage, 'Finalise')
  await stage.getByText('Finalised on').waitFor()
  await expectAccessible(stage)
  await press(stage, 'Download the results')
  const [download] = await Promise.all([
    stage.waitForEvent('download'),
    stage.getByRole('menuitem', { name: 'World Finals' }).click(),
  ])
  expect(await readFile(await download.path(), 'utf8')).toMatch(/^results\t1\n.+\t1\tGold Medal\t2\t.+\n.+\t2\tSilver/)

  await stage.getByRole('link', { name: 'Open the reveal' }).click()
  await press(stage, 'Start')
  await rowOf(stage, 'Owls').getByRole('img', { name: 'B: 1 pending' }).waitFor()
  await stage.keyboard.press('Space')
  await expect.poll(() => orderOn(stage)).toEqual(['Owls', 'Larks'])
  await stage.keyboard.press('ArrowLeft')
  await expect.poll(() => orderOn(stage)).toEqual(['Larks', 'Owls'])
  for (const key of ['ArrowRight', 'PageDown', 'Space']) await stage.keyboard.press(key)
  await stage.reload()
  await stage.getByRole('region', { name: 'Larks' }).getByText('Silver medal').waitFor()
  await stage.keyboard.press('p')
  await stage.getByRole('region', { name: 'Owls' }).getByText('Champion').waitFor()
  await stage.keyboard.press('Space')
  await stage.getByText('Final results').waitFor()
  await expectAccessible(stage)

  await larks.reload()
  await rowOf(larks, 'Owls').getByRole('img', { name: 'B: 1 pending' }).waitFor()
  await confirm(stage, 'Thaw for everyone')
  await rowOf(larks, 'Owls')
    .getByRole('img', { name: /^B: solved/ })
    .waitFor()
  expect(await orderOn(larks)).toEqual(['Owls', 'Larks'])
  await larks.getByRole('cell', { name: 'B: 1 solve, 2 tries' }).waitFor()
  await owls.getByRole('region', { name: 'Gold medal' }).getByText('Owls').waitFor()
  await expectAccessible(owls)
})
