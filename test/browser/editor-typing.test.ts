import { expect } from 'vitest'
import { kitchen } from './editor-support.ts'
import { browserTest } from './support/browser.ts'

/** Each line's classes, and each of its characters with the classes around it. */
function looksOf(content) {
  return content.evaluate(({ children }) =>
    [...children].map((line) => {
      const looks = [line.className]
      for (const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT); texts.nextNode(); ) {
        const around = []
        for (let node = texts.currentNode.parentElement; node !== line; node = node.parentElement)
          around.push(node.className)
        looks.push(...[...texts.currentNode.data].map((character) => `${character} ${around.sort()}`))
      }
      return looks
    }),
  )
}

browserTest.each([
  ['note', 'a.md', `${'Some words. '.repeat(12)}\n\nOne\n\n**Two** [[a]]\n\n> Three`, ['**b** [[a]] x', '```', '```']],
  ['long note', 'a.md', `${'Some words. '.repeat(12)}\n\nOne\n\n**Two** [[a]]\n\n> Three`, ['*b* x', '```', '```']],
  ['recipe', 'a.cook', 'Boil.\n\nOne\n\nFry @oil{1%tbsp}.\n\nAdd @salt.', ['@rice{1%cup} x', '[- a', '[- b -] #pan']],
])('a %s that was typed in looks as it does when it is opened', async (kind, path, text, lines) => {
  const rest = kind === 'long note' ? `\n\n${'More words. '.repeat(100)}`.repeat(200) : ''
  const { open } = await kitchen({ [path]: text + rest })
  const ana = await open('Ana')
  await ana.says('Saved')
  for (const line of lines) {
    await ana.content.getByText('One').click()
    await ana.press('End', 'Enter')
    await ana.type(line)
    await ana.press('Control+Home')
    await ana.says('Saved')
    const ben = await open(`Ben ${crypto.randomUUID()}`)
    await ben.says('Saved')
    await ben.press('Control+Home')
    const top = async ({ content }) => (await looksOf(content)).slice(0, 10)
    await expect.poll(() => top(ana)).toEqual(await top(ben))
    await ben.page.close()
  }
})

browserTest('a card catches up with the words typed into its suggestion before it can be decided', async () => {
  const { open, stored } = await kitchen({ 'a.md': 'Add ' })
  const ana = await open('Ana')
  await ana.says('Saved')
  await ana.press('Control+End', 'Control+e')
  await ana.type('salt')
  await ana.card.getByText('salt').waitFor()
  await ana.type(' and pepper')
  await ana.card.getByRole('button', { name: 'Accept' }).click()
  await expect.poll(stored).toBe('Add salt and pepper')
})

browserTest("a card shows someone else's words while its reader types elsewhere", async () => {
  const { open, suggest } = await kitchen({ 'a.md': 'Start.\n\nAdd nine' })
  const [ana, ben] = [await open('Ana'), await open('Ben')]
  await suggest('nine', 'ninety')
  for (const { card } of [ana, ben]) await card.getByText('ninety').waitFor()
  await ana.press('Control+Home')
  let isTyping = true
  const typing = (async () => {
    while (isTyping) await ana.page.keyboard.type('a', { delay: 50 })
  })()
  await ben.press('Control+End', 'ArrowLeft')
  await ben.type('ish')
  await expect.poll(() => ana.card.innerText()).toContain('ninetyish')
  isTyping = false
  await typing
})
