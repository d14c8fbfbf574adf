import { common, createLowlight } from 'lowlight'
import { type ComponentChild, h } from 'preact'

const lowlight = createLowlight(common)

/** The grammars are regular expressions, some of them quadratic, so longer code stays plain. */
const LONGEST = 10_000
const LONGEST_LINE = 400

type Token = ReturnType<typeof lowlight.highlight>['children'][number]

function spanOf(token: Token): ComponentChild {
  if (token.type !== 'element') return token.type === 'text' ? token.value : ''
  return h('span', { class: [token.properties.className].flat().join(' ') }, token.children.map(spanOf))
}

export function colored(code: string, language: string): ComponentChild {
  const bounded = code.length <= LONGEST && code.split('\n').every(({ length }) => length <= LONGEST_LINE)
  try {
    return bounded && lowlight.registered(language) ? lowlight.highlight(language, code).children.map(spanOf) : code
  } catch {
    // Brackets can nest deeper than the stack.
    return code
  }
}
