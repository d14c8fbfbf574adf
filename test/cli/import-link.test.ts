import { expect, test } from 'vitest'
import { jpeg } from '../../packages/cooklang/test/support/exports.ts'
import { recipePage, site } from '../../packages/library/test/support/site.ts'
import { startServer } from '../support/server.ts'

test('import takes links: a doubt is told, and only a failure changes the exit code', async () => {
  const web = await site({ '/soup': recipePage({ recipeInstructions: [] }), '/soup.jpg': jpeg })
  const server = await startServer({ env: { STOCKPOT_FETCH_ALLOW: web.host } })
  expect(await server.run(['import', `${web.url}/soup`, '--into', 'soups'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Added soups/leek-soup.cook.\nAdded soups/leek-soup.jpg.\nImported 2 files'),
    stderr: expect.stringContaining('Leek Soup: No steps were found.'),
  })
  expect(await server.run(['import', `${web.url}/gone`, `${web.url}/soup`, '--into', 'soups'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('1 already there, 1 skipped'),
    stderr: expect.stringContaining('no such page'),
  })
})
