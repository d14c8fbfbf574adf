// The page that draws diagrams. Mermaid's own minified build goes into it as it is, which costs the build no time.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'

const MODULE = 'virtual:diagram-frame'

export const diagramFrame = {
  name: 'diagram-frame',
  resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
  load(id) {
    if (id !== `\0${MODULE}`) return undefined
    const { resolve } = createRequire(import.meta.url)
    const scripts = ['@mermaid-js/tiny/dist/mermaid.tiny.js', './src/markdown/renderers/diagram-frame.js']
      .map((name) => readFileSync(resolve(name), 'utf8').replace(/<(?=\/script|!--)/gi, '\\x3C'))
      .map((code) => `<script>${code}</script>`)
    const source = `<!doctype html><meta charset="utf-8"><title>Diagrams</title><body>${scripts.join('')}`
    const file = this.emitFile({ type: 'asset', name: 'diagram-frame.html', source })
    return `export default import.meta.ROLLUP_FILE_URL_${file}`
  },
}
