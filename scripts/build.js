// Builds dist/: the command, the library and the CodeMirror extension with their types, the web app, and the card for MCP hosts.
import { copyFileSync, readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { install, manifest, root, run, unlessCurrent } from './workspace.js'

function filesUnder(folder) {
  return readdirSync(join(root, folder))
    .filter((name) => name !== 'node_modules' && name !== 'test')
    .sort()
    .map((name) => `${folder}/${name}`)
    .flatMap((path) => (statSync(join(root, path)).isDirectory() ? filesUnder(path) : [path]))
}

async function bundle() {
  // Rolldown splits by what each entry uses, so an index.ts costs nothing unless it is itself imported dynamically.
  const { build } = await import('rolldown')
  // The root manifest lists what stays outside: native code, and what a host program shares with us.
  const outside = [...Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }), 'pg-native']
  await build({
    cwd: root,
    input: {
      cli: 'packages/cli/src/main.ts',
      worker: 'packages/library/src/workers/main.ts',
      index: 'packages/server/src/package-entry.ts',
    },
    platform: 'node',
    transform: { target: 'node20.19' },
    external: outside.map((name) => new RegExp(`^${name}(/|$)`)),
    output: { dir: 'dist', comments: { legal: true, annotation: false, jsdoc: false } },
    logLevel: 'warn',
  })
  copyFileSync(join(root, 'packages/server/src/public-types.ts'), join(root, 'dist/index.d.ts'))
}

async function bundleExtension() {
  const { build } = await import('rolldown')
  await build({
    cwd: root,
    input: 'packages/editor/src/embedded/package-entry.ts',
    platform: 'browser',
    // A page must hold one copy of each of these.
    external: Object.keys(manifest.peerDependencies),
    treeshake: { moduleSideEffects: [{ test: /node_modules[\\/]/, sideEffects: false }] },
    output: { file: 'dist/codemirror.js', comments: { legal: true, jsdoc: false } },
    logLevel: 'warn',
  })
  copyFileSync(join(root, 'packages/editor/src/embedded/public-types.ts'), join(root, 'dist/codemirror.d.ts'))
}

await install()
await unlessCurrent(
  'dist/.built',
  ['package.json', 'pnpm-lock.yaml', 'scripts/build.js', ...filesUnder('packages')],
  async () => {
    console.error('Building Stockpot…')
    rmSync(join(root, 'dist'), { recursive: true, force: true })
    await bundle()
    await bundleExtension()
    const vite = join(root, 'packages/web/node_modules/vite/bin/vite.js')
    for (const config of ['vite.config.js', 'vite.cards.config.js'])
      run('node', [vite, 'build', '--config', config, '--logLevel', 'warn'], {
        cwd: join(root, 'packages/web'),
        stdout: 2,
      })
  },
)
