import type { Range } from '@stockpot/core'
import { frontMatterEnd } from '@stockpot/core'

export interface Token extends Range {
  kind: 'ingredient' | 'cookware' | 'timer' | 'amount' | 'comment' | 'key' | 'sign' | 'heading' | 'quote'
}

const components = { '@': 'ingredient', '#': 'cookware', '~': 'timer' } as const

function metadataTokens(text: string): Token[] {
  return [...text.matchAll(/^(?:---|\.\.\.)|^[ \t]*[^\s:#-][^\n:]*:/gm)].map(({ 0: found, index }) => ({
    kind: found.endsWith(':') ? 'key' : 'sign',
    from: index,
    to: index + found.length,
  }))
}

/** What to colour in a recipe with no marks. It forgives half-typed text, which the real parser refuses whole. */
export function cooklangTokens(text: string): Token[] {
  const body = frontMatterEnd(text)
  const tokens = metadataTokens(text.slice(0, body))
  const signs = /\\.|--.*|\[-|^>>[^\n:]*:?|^>.*|^=.*|[@#~]/gm
  const component = /[@&?+-]{0,4}(?:((?:(?!--)[^\n@#~{}])*)(\{[^\n{}]*\})|[^\s\p{P}@#~]+)/uy
  signs.lastIndex = body
  for (let match = signs.exec(text); match; match = signs.exec(text)) {
    const { 0: found, index: from } = match
    const add = (kind: Token['kind'], start = from, to = signs.lastIndex): unknown =>
      tokens.push({ kind, from: start, to })
    if (found === '[-') {
      const end = text.indexOf('-]', signs.lastIndex)
      signs.lastIndex = end === -1 ? text.length : end + 2
    }
    if (found === '[-' || found.startsWith('--')) add('comment')
    else if (found.startsWith('>')) add(found.startsWith('>>') ? 'key' : 'quote')
    else if (found.startsWith('=')) add('heading')
    else if (found === '@' || found === '#' || found === '~') {
      component.lastIndex = signs.lastIndex
      const parts = component.exec(text)
      if (!parts) continue
      signs.lastIndex = component.lastIndex
      const amount = signs.lastIndex - (found === '~' ? 0 : (parts[2]?.length ?? 0))
      add(components[found], from, amount)
      if (amount < signs.lastIndex) add('amount', amount)
    }
  }
  return tokens
}
