import { expect, test } from 'vitest'
import { linkIn, sharedIn } from '../src/importing/links.ts'

test.each([
  [' https://a.example/dal\n', 'https://a.example/dal'],
  ['Try this one (https://a.example/dal)', 'https://a.example/dal'],
  ['a.example/dal', 'https://a.example/dal'],
  ['Dal\n200 g lentils\nSimmer.\nhttps://a.example/dal', undefined],
  ['https://a.example/dal https://a.example/rice', undefined],
])('the link in %j is %s', (text, link) => expect(linkIn(text)?.href).toBe(link))

test('a share gives its link, or else its title and text', () => {
  const shared = (fields) => sharedIn(new URLSearchParams(fields))
  expect(shared({ title: 'Dal', text: 'So good', url: 'https://a.example/dal' })).toBe('https://a.example/dal')
  expect(shared({ title: 'Dal', text: '200 g lentils\nSimmer.' })).toBe('Dal\n200 g lentils\nSimmer.')
})
