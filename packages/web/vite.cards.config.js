// The card that MCP hosts show. A host gets it as one text and lets it load nothing, so its script and style are inside.
import { defineConfig } from 'vite'

const onePage = {
  name: 'one-page',
  enforce: 'post',
  generateBundle(_options, bundle) {
    const files = Object.values(bundle)
    const script = files.find(({ type }) => type === 'chunk').code.replace(/<(?=\/script|!--)/gi, '\\x3C')
    const style = files.find(({ fileName }) => fileName.endsWith('.css')).source
    for (const { fileName } of files) delete bundle[fileName]
    const head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    this.emitFile({
      type: 'asset',
      fileName: 'card.html',
      source: `<!doctype html><html lang="en"><head>${head}<title>Stockpot</title><style>${style}</style></head><body><main></main><script>${script}</script></body></html>`,
    })
  },
}

export default defineConfig({
  plugins: [onePage],
  build: {
    outDir: '../../dist/cards',
    emptyOutDir: true,
    cssCodeSplit: false,
    assetsInlineLimit: Infinity,
    modulePreload: false,
    rolldownOptions: {
      input: 'src/cards/main.tsx',
      output: { format: 'iife' },
      treeshake: { moduleSideEffects: [{ test: /node_modules[\\/]mime[\\/]/, sideEffects: false }] },
    },
    chunkSizeWarningLimit: 1000,
  },
})
