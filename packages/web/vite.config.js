import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { defineConfig } from 'vite'
import { diagramFrame } from './vite.diagrams.js'

/** The heavy renderers, which a browser fetches and keeps only once a note needs them. */
const ON_DEMAND = /^assets\/(?:colors|maths|Temml|stix-two-math|diagram-frame)-/

/** Writes sw.js with the names of this build's files, so that each build installs itself afresh. */
const serviceWorker = {
  name: 'service-worker',
  generateBundle(_options, bundle) {
    const assets = Object.keys(bundle).filter((name) => name.startsWith('assets/'))
    const files = [
      '/',
      ...assets
        .sort()
        .filter((name) => !ON_DEMAND.test(name))
        .map((name) => `/${name}`),
    ]
    const name = createHash('sha256').update(assets.join()).digest('hex').slice(0, 16)
    const code = readFileSync(new URL('src/offline/service-worker.js', import.meta.url), 'utf8')
    this.emitFile({
      type: 'asset',
      fileName: 'sw.js',
      source: `self.build = ${JSON.stringify({ name, files })}\n${code}`,
    })
  },
}

/** Lets a phone install the app, and then offer it in its share sheet. */
const manifest = {
  name: 'manifest',
  transformIndexHtml: {
    order: 'post',
    handler: () => [{ tag: 'link', attrs: { rel: 'manifest', href: '/stockpot.webmanifest' }, injectTo: 'head' }],
  },
  generateBundle(_options, bundle) {
    const icon = Object.keys(bundle).find((name) => /^assets\/icon-.*\.svg$/.test(name))
    const source = JSON.stringify({
      name: 'Stockpot',
      start_url: '/',
      display: 'standalone',
      background_color: '#faf6ef',
      icons: [{ src: `/${icon}`, sizes: 'any', type: 'image/svg+xml' }],
      share_target: {
        action: '/import',
        method: 'GET',
        enctype: 'application/x-www-form-urlencoded',
        params: { title: 'title', text: 'text', url: 'url' },
      },
    })
    this.emitFile({ type: 'asset', fileName: 'stockpot.webmanifest', source })
  },
}

export default defineConfig({
  plugins: [diagramFrame, manifest, serviceWorker],
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The content security policy allows no font or script from a data: URL.
    assetsInlineLimit: 0,
    // The app asks only which names are pictures, so the table of media types can be left out.
    rolldownOptions: { treeshake: { moduleSideEffects: [{ test: /node_modules[\\/]mime[\\/]/, sideEffects: false }] } },
    chunkSizeWarningLimit: 1000,
  },
})
