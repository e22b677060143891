import { expect } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { addVerifiedDomain, HOST, share } from '../harness/domains.ts'
import { button, choose, expectErrorAt, rowOf, unfold } from '../harness/link-pages.ts'
import { shorten, TARGET } from '../harness/links.ts'
import { test } from '../harness/server.ts'

async function pick(page, label, choice) {
  await page.getByRole('group', { name: 'Rule 1' }).getByLabel(label, { exact: true }).first().fill(choice)
  await page.getByRole('option', { name: choice, exact: true }).click()
  await page.keyboard.press('Tab')
}

test('every option of a link is set on a phone, and taken off again', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of 400/)
  const ann = await server.signUp('ann')
  const page = await browser.newPage({ viewport: PHONE, timezoneId: 'Asia/Tokyo' })
  await logIn(page, ann, '/links')
  const field = (label) => page.getByLabel(label, { exact: true })

  await field('Destination URL').fill('example.org/a?flag#top')
  await button(page, 'Alias and more').click()
  await page.keyboard.type('every')
  await page.getByPlaceholder('Type, then press Enter').pressSequentially('spring,2030,')
  await unfold(page, 'Start and expiry')
  await field('Starts').selectOption('At a set time')
  await button(page, 'Shorten').click()
  await expectErrorAt(page, 'Start time', 'Choose a date and a time')
  await field('Start time').fill('2130-01-01T09:00')
  await unfold(page, 'Click limit')
  await field('Stop after this many visits').fill('5')
  await field('Ask visitors for a password').check()
  await field('Password').fill('open sesame')
  await unfold(page, 'A/B test')
  await button(page, 'Split the visitors').click()
  await field('Destination B').fill('ftp://example.org/b')
  await field('Weight B').fill('150')
  await page.getByText('75%').waitFor()
  await unfold(page, 'Rules by')
  await button(page, 'Add a rule').click()
  await pick(page, 'Devices', 'iOS')
  await pick(page, 'Languages', 'Japanese')
  await pick(page, 'Countries', 'Japan')
  await page.getByText('This site cannot tell visitors’ countries').waitFor()
  await field('Send them to').fill('example.org/ja')
  await unfold(page, 'Counting')
  await field('Count clicks').uncheck()
  await field('Show a preview first').check()

  await unfold(page, 'A/B test')
  await button(page, 'Shorten').click()
  await expectErrorAt(page, /^Destination B/, 'Use an address that begins with')
  await field('Destination B').fill('example.org/b')
  await unfold(page, 'UTM')
  await field('Source').fill('news & more')
  await button(page, 'Add them to A/B and rule URLs').click()
  expect(await page.evaluate(() => JSON.stringify(localStorage))).toMatch(/^(?!.*sesame).*example\.org\/ja/)
  await expectNoSideScroll(page)
  await expectAccessible(page)
  await button(page, 'Shorten').click()
  await rowOf(page, 'every').getByText('Scheduled').waitFor()
  const utm = 'utm_source=news+%26+more'
  const first = `https://example.org/a?flag&${utm}#top`
  expect((await ann.get('/links/every')).body).toMatchObject({
    original_url: first,
    tags: ['spring', '2030'],
    starts_at: '2130-01-01T00:00:00.000Z',
    max_clicks: 5,
    has_password: true,
    count_clicks: false,
    force_preview: true,
    variants: [
      { url: first, weight: 50 },
      { url: `https://example.org/b?${utm}`, weight: 150 },
    ],
    rules: [{ url: `https://example.org/ja?${utm}`, devices: ['ios'], languages: ['ja'], countries: ['JP'] }],
  })

  await choose(page, 'every', 'Edit')
  for (const title of ['Start and expiry', 'Click limit', 'A/B test', 'Rules by']) await unfold(page, title)
  await field('Starts').selectOption('At once')
  await field('Stop after this many visits').fill('')
  await field('Ask visitors for a password').uncheck()
  for (const name of ['Remove destination B', 'Remove destination A', 'Remove this rule', 'Save']) {
    await button(page, name).click()
  }
  await page.getByText('Link saved').waitFor()
  expect((await ann.get('/links/every')).body).toMatchObject({
    status: 'active',
    max_clicks: null,
    has_password: false,
    force_preview: true,
    variants: [],
    rules: [],
  })
})

test("on a shared domain, a link is made and reused, and a colleague's is edited", async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  await share(ann, await addVerifiedDomain(ann, await server.signUp('eve', 'admin')), ben)
  await shorten(ann, { domain: HOST, custom_alias: 'anns' })
  await shorten(ben, { custom_alias: 'anns', title: 'On the default domain' })
  const page = await browser.newPage()
  await logIn(page, ben, '/links')

  await page.getByLabel('Domain', { exact: true }).selectOption(HOST)
  await page.getByLabel('Destination URL').fill(TARGET)
  await button(page, 'Shorten').click()
  await page.getByText('Your short link is ready').waitFor()
  await page.getByLabel('Destination URL').fill(TARGET)
  await button(page, 'Alias and more').click()
  await unfold(page, 'Counting')
  await page.getByLabel('Reuse an equal link').check()
  await button(page, 'Shorten').click()
  await page.getByText('You already have this link').waitFor()
  expect((await ann.get(`/links?domain=${HOST}`)).body.items).toHaveLength(2)

  await page.getByLabel('Filter by domain').selectOption(HOST)
  await page.getByRole('link', { name: `${HOST}/anns` }).waitFor()
  await choose(page, 'anns', 'Edit')
  await page.getByLabel('Title').fill('Seen by Ben')
  await page.keyboard.press('Enter')
  await rowOf(page, 'anns').getByText('Seen by Ben').waitFor()
  expect((await ben.get('/links/anns')).body.title).toBe('On the default domain')
})
