import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, realpathSync, statfsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { StockpotError } from '@stockpot/core'

/** By the number that Linux's statfs gives. 9P is not here, since sandboxes report it for local disks. */
const SHARES = new Map([
  [0x6969, 'NFS'],
  [0x517b, 'SMB'],
  [0xfe534d42, 'SMB'],
  [0xff534d42, 'CIFS'],
  [0x5346414f, 'AFS'],
  [0x6b414653, 'AFS'],
  [0x00c36400, 'CephFS'],
  [0x73757245, 'Coda'],
  [0x0bd00bd0, 'Lustre'],
])
const FUSE = 0x65735546
/** By the name in a table of mounts. */
const SHARE_NAMES = /^(nfs|smbfs|afpfs|webdav|fuse\.(sshfs|rclone|s3fs|gcsfuse|glusterfs|ceph-fuse|gvfsd-fuse))$/
const LINUX_MOUNT = /^\S+ (\S+) (\S+) /gm
const MACOS_MOUNT = /^.+? on (\/.*) \((\w+)[,)]/gm

/** SQLite's write-ahead log needs shared memory and locks that a network file system does not keep. */
export function refuseNetworkShare(folder: string): void {
  const kind = shareKindOf(folder)
  if (!kind) return
  throw new StockpotError(
    'unavailable',
    `The data folder ${folder} is on a network share (${kind}), where SQLite can lose or damage data. Move it to a local disk and give that with --data, or use PostgreSQL.`,
    { unwritable: true },
  )
}

function shareKindOf(folder: string): string | undefined {
  let existing = resolve(folder)
  while (!existsSync(existing) && dirname(existing) !== existing) existing = dirname(existing)
  try {
    // On Windows this also turns a mapped drive into the share's own name.
    const path = realpathSync.native(existing)
    if (process.platform === 'win32') return path.startsWith('\\\\') ? 'SMB' : undefined
    if (process.platform === 'darwin')
      return shareAmong(execFileSync('/sbin/mount', { encoding: 'utf8' }), path, 'darwin')
    const type = Number(BigInt.asUintN(32, BigInt(statfsSync(path, { bigint: true }).type)))
    return type === FUSE ? shareAmong(readFileSync('/proc/self/mounts', 'utf8'), path, 'linux') : SHARES.get(type)
  } catch {
    // The system does not tell.
    return undefined
  }
}

/** The kind of share that holds a path, by the system's table of mounts. */
export function shareAmong(table: string, path: string, platform: 'linux' | 'darwin'): string | undefined {
  const mounts = [...table.matchAll(platform === 'linux' ? LINUX_MOUNT : MACOS_MOUNT)].map(([, at = '', type = '']) => {
    return { at: at.replace(/\\([0-7]{3})/g, (_, octal) => String.fromCharCode(Number.parseInt(octal, 8))), type }
  })
  const holding = mounts.filter(({ at }) => at === '/' || `${path}/`.startsWith(`${at}/`))
  const type = holding.sort((a, b) => a.at.length - b.at.length).at(-1)?.type ?? ''
  return SHARE_NAMES.test(type) ? type : undefined
}
