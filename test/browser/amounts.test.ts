import { expect } from 'vitest'
import { browserTest, expectAccessible, PHONE } from './support/browser.ts'
import { household } from './support/household.ts'

const files = {
  'pie.cook': `---\nservings: 2\n---
Rub @butter{4%oz} into @flour{2%cups} with @cold water{2%tbsp} and @salt{1%tsp per 500 g}.

Fill with @./Custard{250%ml} and @./Jam{}, and bake at 350°F.`,
  'Custard.cook': '---\nservings: 4\nyield: 1%l\n---\nWarm @milk{800%ml} with @eggs{5 large}.',
  'Jam.cook': 'Boil @plums{300%g}.',
}

browserTest('a recipe and its list change their measures, and flag what does not scale', async () => {
  const home = await household(files)
  const page = await home.browse(`/r/${home.ids['pie.cook']}`, { viewport: PHONE })
  await page.getByRole('button', { name: 'Metric' }).click()
  await page.getByRole('checkbox', { name: 'flour 250 g' }).check()
  await page.getByText('bake at 175°C').waitFor()
  await page.getByRole('button', { name: 'More servings' }).click()
  await page.getByRole('checkbox', { name: 'flour 375 g', checked: true }).waitFor()
  await page.getByRole('checkbox', { name: 'salt not scaled 1 tsp per 500 g' }).waitFor()
  await expectAccessible(page)

  await page.getByRole('button', { name: 'Shop' }).click()
  await page.goto('/shopping')
  await page.getByRole('checkbox', { name: 'eggs 2 large' }).waitFor()
  await page.getByRole('checkbox', { name: /^salt not scaled/ }).waitFor()
  await page.getByRole('checkbox', { name: 'butter 175 g' }).waitFor()
  expect(await page.getByRole('checkbox', { name: /water/ }).count()).toBe(0)
  await page.getByRole('button', { name: 'US', exact: true }).click()
  await page.getByRole('checkbox', { name: 'plums 1 lb' }).waitFor()
  await expectAccessible(page)
})

browserTest('a sub-recipe opens at the scale that its link shows, and can then be scaled by hand', async () => {
  const home = await household(files)
  const page = await home.browse(`/r/${home.ids['pie.cook']}`)
  await page.getByRole('button', { name: 'More servings' }).click()
  await page.getByRole('checkbox', { name: 'Custard 375 ml' }).waitFor()
  await page.getByRole('link', { name: 'Custard' }).click()
  await page.getByRole('checkbox', { name: 'milk 300 ml' }).waitFor()
  await page.getByRole('button', { name: 'More servings' }).click()
  await page.getByRole('checkbox', { name: 'milk 400 ml' }).waitFor()
  await page.reload()
  await page.getByRole('checkbox', { name: 'milk 400 ml' }).waitFor()

  await page.goBack()
  await page.getByRole('checkbox', { name: 'Jam × 1½' }).waitFor()
  await page.getByRole('link', { name: 'Jam' }).click()
  await page.getByRole('checkbox', { name: 'plums 450 g' }).waitFor()
})
