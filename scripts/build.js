// Builds dist/: the command, the library with its types, and the web app.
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
  const { build } = await import('esbuild')
  await build({
    absWorkingDir: root,
    entryPoints: {
      cli: 'packages/cli/src/main.ts',
      worker: 'packages/library/src/workers/main.ts',
      index: 'packages/server/src/package-entry.ts',
    },
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    // The root manifest lists what stays outside: native code, and what a host program shares with us.
    external: [...Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }), 'pg-native'],
    // Bundled CommonJS dependencies still call require() for Node's own modules.
    banner: {
      js: "import { createRequire as __require_from } from 'node:module'\nconst require = __require_from(import.meta.url)",
    },
    logLevel: 'warning',
  })
  copyFileSync(join(root, 'packages/server/src/public-types.ts'), join(root, 'dist/index.d.ts'))
}

await install()
await unlessCurrent(
  'dist/.built',
  ['package.json', 'pnpm-lock.yaml', 'scripts/build.js', ...filesUnder('packages')],
  async () => {
    console.error('Building Stockpot…')
    rmSync(join(root, 'dist'), { recursive: true, force: true })
    await bundle()
    const vite = join(root, 'packages/web/node_modules/vite/bin/vite.js')
    run('node', [vite, 'build', '--logLevel', 'warn'], { cwd: join(root, 'packages/web'), stdout: 2 })
  },
)
